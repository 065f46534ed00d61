"""A game on this machine, saved move by move."""

from msgspec.structs import replace

from game.ai.roster import levels_of
from game.core.record import Record
from game.progress.tracker import Progress
from game.rules.catalogue import AnyMatch, read_options, replay, rules_for
from game.scenes.shell.kind import GameKind


class LocalGame:
    def __init__(
        self, progress: Progress, kind: GameKind, record: Record, game_id: str | None = None
    ) -> None:
        self._progress, self._kind = progress, kind
        # Whoever played from afar, the game goes on at this screen.
        self.record = replace(record, players=tuple(replace(p, remote=False) for p in record.players))
        self.id = game_id
        """Its place in the library; a game gets one with a person's first move, or a watched game's."""

    def save(self, record: Record, match: AnyMatch) -> None:
        self.record = record
        is_watched = all(player.level for player in record.players)
        if self.id or any(is_watched or record.players[move.seat].level is None for move in record.moves):
            self.id = self._progress.save(self.id, record, match)
            if not self._progress.is_imported(record):
                self._kind.saved(self.id, record, match)

    def enter_unfinished(self) -> None:
        """A game that was opened from a file enters the library at once, unless it is over."""
        if not (match := replay(self.record)).outcome:
            self._progress.note_import(self.record)
            self.save(self.record, match)

    def keep(self) -> None:
        """Enter the library now, even before a first move."""
        self.id = self._progress.save(self.id, self.record, replay(self.record))

    @property
    def next_level(self) -> str | None:
        """The one above this game's computer, if it can be beaten."""
        game = self.record.game
        levels = levels_of(game)
        unbeatable = rules_for(game).unbeatable_levels(read_options(game, self.record.options))
        above = [
            levels[levels.index(player.level) + 1 :]
            for player in self.record.players
            if player.level in levels
        ]
        return next((level for level in above[0] if level not in unbeatable), None) if above else None

    def rematch(self, level: str | None = None) -> None:
        self._kind.rematch(self.record, level)
