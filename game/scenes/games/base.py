"""Opening a game's screens. Those that a window does not start with are imported when first needed."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec import UNSET, Struct
from msgspec.structs import replace

from game.core.record import Record
from game.core.rng import Rng
from game.rules.catalogue import AnyMatch
from game.scenes.network import entry
from game.scenes.play.opponent import RivalSetup
from game.scenes.play.setup import Setup, SetupScene
from game.scenes.shell.kind import GameKind, RoomPurpose, Suggestion
from game.scenes.shell.loading import after_replay
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Scene, SceneStack
from game.table.table import Table

if TYPE_CHECKING:
    from game.scenes.library.commentary import Commentary
    from game.scenes.library.reel import Reel
    from game.scenes.play.game_scene import GameScene


class BaseKind(GameKind):
    """A game gives its `setup` and its `scene`, and gets the rest."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    @abstractmethod
    def setup(self) -> Setup[Any]: ...

    @abstractmethod
    def scene(self, table: Table) -> GameScene[Any]: ...

    def table(self, record: Record, save: Callable[[Record, AnyMatch], None]) -> Table:
        """For playing on this machine."""
        from game.table.local import LocalTable

        shell = self.shell
        return LocalTable(
            record,
            shell.workers,
            Rng(shell.next_seed()),
            save,
            self.past_games,
            engines=lambda: shell.settings.engines,
        )

    def past_games(self) -> list[Record]:
        """The finished games, newest first, that are shown to a computer player that remembers."""
        from game.ai.contract import REMEMBERED_GAMES

        return self.shell.store.library.finished(self.name, REMEMBERED_GAMES)

    def commentary(self, shell: SceneStack, reel: Reel) -> Commentary:
        from game.scenes.library.commentary import Commentary

        return Commentary(shell, self, reel)

    def suggestion(self) -> Suggestion | None:
        setup = self.setup()
        return setup.suggestion() if isinstance(setup, RivalSetup) else None

    def play(self) -> None:
        self.setup().play()

    def set_up(self) -> None:
        self.shell.push(SetupScene(self.setup()))

    def start(self, record: Record, game_id: str | None = None, keep: bool = False) -> None:
        from game.scenes.play.local_game import LocalGame

        local = LocalGame(self.shell.progress, self, record, game_id)
        if keep:
            local.enter_unfinished()
        self.shell.go_home()  # The game before gives up its computer player first.
        scene = self.scene(self.table(local.record, local.save))
        scene.local = local
        self.shell.push(scene)

    def rematch(self, record: Record, level: str | None = None) -> None:
        from game.table.host import Host

        setup = self.setup()
        swap = setup.alternates and any(player.level for player in record.players)
        record = Host(record).rematch(self.shell.next_seed(), swap)
        if level:
            players = tuple(replace(p, level=level) if p.level else p for p in record.players)
            record = replace(record, players=players, series=(), draws=UNSET)
            if isinstance(setup, RivalSetup):
                setup.choose_level(level)
        self.start(record)

    def replay(self, record: Record, autoplay: bool = True) -> None:
        from game.scenes.library.replay import ReplayScene

        after_replay(self.shell, record, lambda: self.shell.push(ReplayScene(self.shell, record, autoplay)))

    def usual_options(self) -> Struct:
        setup = self.setup()
        setup.networked = True
        return setup.options()

    def set_up_room(self, purpose: RoomPurpose | None = None) -> None:
        from game.scenes.network.new_room import NewRoomScene
        from game.scenes.network.visit import Visit

        kinds = [kind for kind in self.shell.games.values() if isinstance(kind, BaseKind) and kind.networked]
        if isinstance(visit := self.shell.session, Visit):  # An older server lacks some games.
            kinds = [kind for kind in kinds if kind.name in visit.client.server.games] or kinds
        setups: dict[GameKind, Callable[[], Setup[Any]]] = {
            kind: kind.setup for kind in kinds if kind.networked_for_two or not purpose
        }
        self.shell.push(NewRoomScene(setups, self if self in setups else next(iter(setups)), purpose))

    def create_room(self, options: Struct) -> None:
        entry.open_room(self.shell, self, options)

    def room_scene(self, table: Table) -> Scene:
        from game.scenes.network.duel import DuelScene
        from game.scenes.network.visit import Visit

        return DuelScene(Visit.of(self.shell), self.scene(table))
