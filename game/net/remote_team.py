"""Lines Together in a server's room."""

from collections.abc import Callable

from msgspec import UNSET
from msgspec.structs import replace

from game.core.record import Record
from game.net import messages as wire
from game.net.remote import Finished, library_id
from game.rules.lines_together import LINES_TOGETHER, TogetherView
from game.table.table import Cause, Refused, Request, Update
from game.table.team import TeamTable


class RemoteTeamTable(TeamTable):
    """One room's games. Without a connection, everything gets `Refused("offline")`."""

    game = LINES_TOGETHER.game

    def __init__(
        self, world: wire.World, send: Callable[[wire.FromClient], bool], pump: Callable[[], None]
    ) -> None:
        super().__init__()
        self._send, self._pump = send, pump
        self._world, self._view = world, world.view
        self._finished: Finished | None = None
        self._fetching: wire.World | None = None
        self._open = True
        self.show(world, "start")

    @property
    def lineage(self) -> str:
        """The game's id in the server's top ten."""
        return self._world.lineage

    @property
    def view(self) -> TogetherView:
        """The newest, which `poll` may not have given yet."""
        return self._view

    @property
    def game_id(self) -> str | None:
        """The library's id for `record()`."""
        ours = self._finished and self._finished.id == _library_id(self._world)
        return _library_id(self._world) if ours else None

    def record(self) -> Record | None:
        """The game, soon after its end. A watcher gets none."""
        return self._finished.record if self._finished and self.game_id else None

    def request(self, request: Request) -> None:
        if request is Request.REMATCH:
            self._tell(wire.Start())
        else:
            super().request(request)

    def follow(self, seat: int) -> None:
        """Somebody without a living agent sees what this one sees."""
        self._tell(wire.Follow(seat))

    def save(self) -> None:
        """The client reports `Saved`."""
        self._tell(wire.Save())

    def poll(self) -> Update | None:
        self._pump()
        return super().poll()

    def close(self) -> None:
        """The scene has gone, and the seat stays. Another scene gets the newest view first."""
        self._updates.clear()
        self._unconfirmed.clear()
        self._show("refresh", self._view, self._world.seat, self._world.outcome, 0)

    # Called only by `Client`.

    def show(self, world: wire.World, cause: Cause = "move") -> None:
        if world.game_id != self._world.game_id:
            cause = "start"
            self._unconfirmed.clear()  # The server never confirms commands sent after a game's end.
        self._world, self._view, self.away = world, world.view, world.away
        self._show(cause, world.view, world.seat, world.outcome, world.done)
        begun = self._fetching and self._fetching.game_id == world.game_id
        if world.outcome and world.seat is not None and not self.game_id and not begun:
            self._fetching = world
            self._send(wire.Fetch(world.game_id))

    def change(self, change: wire.Change, view: TogetherView) -> None:
        self._view = view
        done = 0 if change.done is UNSET else change.done
        self._show("move", view, self._world.seat, self._world.outcome, done)

    def collect(self, part: wire.Part, record: Record | None) -> Finished | None:
        """`record` comes with the last part."""
        if (world := self._fetching) is None or world.game_id != part.game_id:
            return None
        if record is None:
            self._send(wire.Fetch(part.game_id, part.start + len(part.record.moves)))
            return None
        players = tuple(replace(one, remote=seat != world.seat) for seat, one in enumerate(record.players))
        self._finished, self._fetching = Finished(_library_id(world), replace(record, players=players)), None
        return self._finished

    def interrupt(self) -> None:
        """The connection has dropped, so the unconfirmed commands are lost."""
        self._unconfirmed.clear()
        self._fetching = None

    def end(self) -> None:
        self._open = False
        self.interrupt()

    def _order(self, serial: int, command: str) -> bool:
        return self._tell(wire.Act(command, serial))

    def _tell(self, message: wire.FromClient) -> bool:
        if not (sent := self._open and self._send(message)):
            self.refuse(Refused("offline" if self._open else "game_over"))
        return sent


def _library_id(world: wire.World) -> str:
    return library_id(world.game_id, world.seat)
