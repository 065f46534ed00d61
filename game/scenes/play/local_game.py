"""A game on this machine, from its start to its rematch, saved move by move."""

from msgspec.structs import replace

from game.ai.roster import levels_of
from game.core.record import Record
from game.core.rng import Rng
from game.rules.catalogue import AnyMatch, replay
from game.scenes.shell.shell import Shell
from game.table.host import Host
from game.table.local import LocalTable

_REMEMBERED_GAMES = 20


class LocalGame:
    def __init__(self, shell: Shell, record: Record, game_id: str | None = None) -> None:
        self._shell = shell
        # Whoever played from afar, the game goes on at this screen.
        self._record = replace(record, players=tuple(replace(p, remote=False) for p in record.players))
        self._kind = shell.games[record.game]
        self.id = game_id
        """Its place in the library; a game gets one with a person's first move."""

    @classmethod
    def resume(cls, shell: Shell, game_id: str) -> None:
        if record := shell.store.library.load(game_id):
            cls(shell, record, game_id).start()
        else:
            shell.go_home()  # The library reports why, and Home stops offering the game.

    def start(self, keep: bool = False) -> None:
        """With `keep`, an unfinished game enters the library at once."""
        shell, record = self._shell, self._record
        if keep and not (match := replay(record)).outcome:
            self._save(record, match)
        shell.go_home()  # The game before gives up its computer player first.
        table = self._kind.own_table(shell, record, self._save) or LocalTable(
            record, shell.workers, Rng(shell.next_seed()), self._save, self._earlier_games
        )
        scene = self._kind.scene(shell, table)
        scene.local = self
        shell.push(scene)

    def keep(self) -> None:
        """Enter the library now, even before a first move."""
        self.id = self._shell.store.library.save(self.id, self._record, replay(self._record))

    @property
    def next_level(self) -> str | None:
        levels = levels_of(self._record.game)
        above = [levels.index(player.level) + 1 for player in self._record.players if player.level]
        return levels[above[0]] if above and above[0] < len(levels) else None

    def rematch(self, level: str | None = None) -> None:
        """The same game again; against another level, it starts a new series."""
        setup = self._kind.setup(self._shell)
        swap = setup.alternates and any(player.level for player in self._record.players)
        record = Host(self._record).rematch(self._shell.next_seed(), swap)
        if level:
            players = tuple(replace(p, level=level) if p.level else p for p in record.players)
            record = replace(record, players=players, series=())
            setup.set(level=level)
        LocalGame(self._shell, record).start()

    def _earlier_games(self) -> list[Record]:
        return self._shell.store.library.finished(self._record.game, _REMEMBERED_GAMES)

    def _save(self, record: Record, match: AnyMatch) -> None:
        self._record = record
        if self.id or any(record.players[move.seat].level is None for move in record.moves):
            self.id = self._shell.store.library.save(self.id, record, match)
            self._kind.saved(self._shell, self.id, record, match)
