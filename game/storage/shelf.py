"""The library as a list to browse: any part of it, the results by level, and deleting with undo."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from game.core.record import Player, Record
from game.core.rules import Outcome
from game.storage.database import Database
from game.storage.files import BAD_DATA, from_json
from game.storage.outbox import Outbox

_COLUMNS = "id, game, variant, score, moves, finished, winner, reason, players, updated, serial"
_RECENT = 100


class Entry(NamedTuple):
    id: str
    game: str
    variant: str
    score: int | None
    moves: int
    outcome: Outcome | None
    players: tuple[Player, ...]
    updated: float
    """Seconds since the epoch."""


class Standing(NamedTuple):
    """Finished games against one level of the computer."""

    played: int = 0
    won: int = 0


class Shelf:
    def __init__(self, database: Database, outbox: Outbox, flush: Callable[[], None]) -> None:
        self._database, self._outbox, self._flush = database, outbox, flush

    def ids(self, games: Collection[str], only_unfinished: bool = False) -> list[str]:
        """The one that was played last comes first. Reads an index alone, however long the games are."""
        query = f"""SELECT id, serial FROM listing
            WHERE NOT (finished AND ?) AND game IN ({", ".join("?" * len(games))}) ORDER BY serial DESC"""
        return [game_id for game_id, _ in self._database.read(query, (only_unfinished, *games))]

    def entry(self, game_id: str) -> Entry | None:
        rows = self._database.read(f"SELECT {_COLUMNS} FROM all_games WHERE id = ?", (game_id,))
        return _entry(rows[0]) if rows else None

    def decided(self, games: Collection[str]) -> list[Entry]:
        """The games that somebody won, newest first."""
        query = f"SELECT {_COLUMNS} FROM all_games WHERE winner IS NOT NULL ORDER BY serial DESC"
        return [entry for row in self._database.read(query) if row[1] in games and (entry := _entry(row))]

    def peek(self, game_id: str) -> Record | None:
        """A record whose moves have not been checked, which takes long in a long game."""
        for (data,) in self._database.read("SELECT record FROM all_games WHERE id = ?", (game_id,)):
            with suppress(*BAD_DATA):
                return msgspec.convert(from_json(data), Record)
        return None

    def copies(self, record: Record) -> Iterator[tuple[str, Record]]:
        """Recent unfinished games that began as this one did, with their ids."""
        for game_id in self.ids([record.game], only_unfinished=True)[:_RECENT]:
            if (stored := self.peek(game_id)) and _start(stored) == _start(record):
                yield game_id, stored

    def standings(self, game: str) -> dict[str | None, Standing]:
        """By level; None holds the games without a computer."""
        query = "SELECT level, count(*), total(won) FROM results WHERE game = ? GROUP BY level"
        return {
            level: Standing(played, int(won)) for level, played, won in self._database.read(query, (game,))
        }

    def best_wins(self, game: str) -> dict[str, int]:
        """For each variant, the lowest score with which the player has beaten a computer."""
        return self._by_variant("min(score) FROM all_games WHERE game = ? AND finished = 1 AND won", game)

    def best_scores(self, game: str) -> dict[str, int]:
        """For each variant, the highest score of a finished game."""
        return self._by_variant(
            "max(score) FROM all_games WHERE game = ? AND finished = 1 AND score > 0", game
        )

    def discard(self, game_id: str) -> None:
        """Hide a game from every reader. It stays on the disk until `empty_bin`."""
        for (updated,) in self._database.read("SELECT updated FROM all_games WHERE id = ?", (game_id,)):
            self._outbox.binned[game_id] = updated

    def restore(self, game_id: str) -> None:
        self._outbox.binned.pop(game_id, None)

    def empty_bin(self) -> None:
        self._outbox.empty_bin()
        self._flush()

    def _by_variant(self, selection: str, game: str) -> dict[str, int]:
        rows = self._database.read(f"SELECT variant, {selection} GROUP BY variant", (game,))
        return {variant: best for variant, best in rows if isinstance(variant, str) and isinstance(best, int)}


def _start(record: Record) -> tuple[object, ...]:
    return record.seed, record.options, record.players


@lru_cache(maxsize=256)
def _players(data: bytes) -> tuple[Player, ...]:
    return msgspec.convert(from_json(data), tuple[Player, ...])


def _entry(row: tuple[Any, ...]) -> Entry | None:
    *head, finished, winner, reason, stored_players, updated, _ = row
    try:
        players = _players(stored_players)
        outcome = {"winner": winner, "reason": reason} if finished else None
        entry = msgspec.convert([*head, outcome, (), updated], Entry)._replace(players=players)
    except BAD_DATA:
        return None
    return entry if players and winner in (None, *range(len(players))) and 0 <= updated < 2**34 else None
