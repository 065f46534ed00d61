"""A table in a server's room. A scene uses it just as it uses a local one."""

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from game.ai.cast import seated_player
from game.core.record import Record
from game.net import messages as wire
from game.net.text import clean
from game.rules.catalogue import rules_for
from game.table.table import Away, Clocks, Refused, Request, Snapshot, Update

_MOVE_LENGTH = 1000
_BACKLOG = 500


class Finished(NamedTuple):
    """A finished game, for the library. It may come again after reconnecting, with the same id."""

    id: str
    record: Record


def clocks_of(clock: wire.ClockState, at: float) -> Clocks:
    placing = None if clock.placing_ms is UNSET else clock.placing_ms / 1000
    waits = None if clock.waits_ms is UNSET else tuple(ms / 1000 for ms in clock.waits_ms)
    return Clocks(tuple(ms / 1000 for ms in clock.left_ms), clock.running, at, placing, clock.paused, waits)


def library_id(game_id: str | None, seat: int | None) -> str:
    """With the seat in it, two players who share a library each get their own entry."""
    return f"{game_id}-{seat}"


def finished_game(game_id: str, own: int | None, record: Record) -> Finished:
    players = tuple(
        seated_player(record.game, player.name, remote=seat != own)
        for seat, player in enumerate(record.players)
    )
    return Finished(library_id(game_id, own), replace(record, players=players))


class RemoteTable:
    """One game and its rematches. Each rematch begins with a "start" snapshot, on the other seat.

    `UNDO`, `DRAW` and `REMATCH` make an offer, which the other player sees as `Snapshot.offer` and
    answers with `ACCEPT` or `DECLINE`; the one who asked then gets `Refused("declined")`.
    Without a connection, everything gets `Refused("offline")`.
    """

    def __init__(
        self,
        room: wire.RoomInfo,
        state: wire.State,
        send: Callable[[wire.FromClient], bool],
        pump: Callable[[], None],
    ) -> None:
        self.game = room.setup.game
        self._identity = (room.number, room.setup, state.sitting, state.seat is None)
        self._send, self._pump = send, pump
        self._updates: deque[tuple[Update, Finished | None]] = deque(maxlen=_BACKLOG)
        self._newest: tuple[Snapshot[Any], Finished | None] | None = None
        self._shown: Snapshot[Any] | None = None
        self._finished: Finished | None = None
        self._open = True
        self._asked: wire.Ask | None = None
        """Until the server's next word, so that a double click asks once."""

    @property
    def waiting(self) -> bool:
        return self._open or bool(self._updates)

    @property
    def game_id(self) -> str | None:
        """The library's id for `record()`."""
        return self._finished.id if self._finished else None

    def record(self) -> Record | None:
        """The game, once a snapshot has shown its end. A version 1 server gives a watcher none."""
        return self._finished.record if self._finished else None

    def submit(self, move: str) -> None:
        self._tell(wire.Play(clean(move, _MOVE_LENGTH), self._revision))

    def request(self, request: Request) -> None:
        if request not in (Request.ACCEPT, Request.DECLINE):
            if (ask := wire.Ask(request, self._revision)) != self._asked:
                self._asked = ask
                self._tell(ask)
        elif self._shown and self._shown.offer:
            self._tell(wire.Answer(self._shown.offer.request, request is Request.ACCEPT, self._revision))
        else:
            self.refuse(Refused("no_offer"))

    def poll(self) -> Update | None:
        self._pump()
        while self._updates:
            update, finished = self._updates.popleft()
            if isinstance(update, Snapshot):
                self._shown, self._finished = update, finished
            if self._shown:
                return update
        return None

    def close(self) -> None:
        """The scene has gone, and the seat stays: `Client.leave` gives that up.

        Another scene may use the table, and gets the newest position first.
        """
        self._updates.clear()
        if self._newest:
            snapshot, finished = self._newest
            self._updates.append((replace(snapshot, cause="start"), finished))

    # Called only by `Client`.

    def continues(self, room: wire.RoomInfo, state: wire.State) -> bool:
        return self._open and self._identity == (room.number, room.setup, state.sitting, state.seat is None)

    def show(self, state: wire.State, view: Any, at: float, finished: Finished | None) -> None:
        before = self._newest[0] if self._newest else None
        cause, self._asked = state.cause, None
        # A rematch may have begun during a drop.
        if before is None or before.seat != state.seat or (before.outcome and not state.outcome):
            cause = "start"
        elif cause in ("move", "undo") and state.revision != before.revision + 1:
            cause = "refresh"
        offered = self._offered() if state.seat is not None else ()
        snapshot: Snapshot[Any] = Snapshot(
            game=self.game,
            revision=state.revision,
            cause=cause,
            view=view,
            seat=state.seat,
            mine=() if state.seat is None else (state.seat,),
            to_act=state.to_act,
            outcome=state.outcome,
            players=tuple(
                seated_player(self.game, name, remote=seat != state.seat)
                for seat, name in enumerate(state.players)
            ),
            series=state.series,
            draws=state.draws or 0,
            allowed=tuple(request for request in offered if request in state.allowed),
            offered=offered,
            clocks=clocks_of(state.clock, at) if state.clock else None,
            offer=state.offer,
            away=tuple(Away(absence.seat, at + absence.claim_in) for absence in state.away),
        )
        self._newest = (snapshot, finished)
        self._updates.append(self._newest)

    def refuse(self, refused: Refused) -> None:
        self._asked = None
        self._updates.append((refused, None))

    def interrupt(self) -> None:
        """Without a connection nobody knows what the clocks do, so they stand."""
        if self._newest and (clocks := self._newest[0].clocks) and not clocks.paused:
            last, finished = self._newest
            self._newest = (replace(last, cause="refresh", clocks=clocks.stopped()), finished)
            self._updates.append(self._newest)

    def end(self) -> None:
        """A player has left the room. The last position stays, and allows no request."""
        if self._open and self._newest:
            last, finished = self._newest
            clocks = last.clocks and last.clocks.stopped()
            mine = last.mine if last.outcome else ()  # In a stopped game it is nobody's turn here.
            still = replace(last, cause="refresh", mine=mine, allowed=(), clocks=clocks, offer=None, away=())
            self._newest = (still, finished)
            self._updates.append(self._newest)
        self._open = False

    @property
    def _revision(self) -> int:
        """Of the position that the player is looking at, so that the server can tell a stale move."""
        return self._shown.revision if self._shown else 0

    def _offered(self) -> tuple[Request, ...]:
        rules = rules_for(self.game)
        undo = (Request.UNDO,) if rules.takes_back else ()
        draw = () if rules.time_limit else (Request.DRAW,)
        answers = (Request.ACCEPT, Request.DECLINE)
        return (*undo, *draw, Request.RESIGN, Request.REMATCH, Request.CLAIM, *answers)

    def _tell(self, message: wire.FromClient) -> None:
        if not self._open:
            self.refuse(Refused("game_over"))
        elif not self._send(message):
            self.refuse(Refused("offline"))
