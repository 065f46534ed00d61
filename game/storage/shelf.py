"""The library as a list to browse: any part of it, the results by level, and the deleted games."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from game.core.record import Player, Record
from game.core.rules import Outcome
from game.rules.catalogue import read_options, rules_for
from game.storage.database import Database
from game.storage.files import BAD_DATA, from_json
from game.storage.outbox import BIN_SECONDS, Outbox
from game.storage.parts import join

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


class Best(NamedTuple):
    score: int
    used_undo: bool
    used_hint: bool


class Shelf:
    def __init__(self, database: Database, outbox: Outbox, flush: Callable[[], None]) -> None:
        self._database, self._outbox, self._flush = database, outbox, flush

    def ids(self, games: Collection[str], only_unfinished: bool = False) -> list[str]:
        """The one that was played last comes first. Reads an index alone, however long the games are."""
        query = f"""SELECT id, serial FROM listing
            WHERE NOT (finished AND ?) AND game IN ({", ".join("?" * len(games))}) ORDER BY serial DESC"""
        return [game_id for game_id, _ in self._database.read(query, (only_unfinished, *games))]

    def deleted(self, games: Collection[str]) -> dict[str, float]:
        """The games that `restore` can bring back, the last deleted first, and the seconds left for it."""
        query = "SELECT id, game, since - ?1 FROM bin WHERE since >= ?1 ORDER BY 3 DESC"
        rows = self._database.read(query, (time.time() - BIN_SECONDS,))
        return {game_id: min(left, BIN_SECONDS) for game_id, game, left in rows if game in games}

    def entry(self, game_id: str, or_deleted: bool = False) -> Entry | None:
        rows = self._database.read(f"SELECT {_COLUMNS} FROM {_view(or_deleted)} WHERE id = ?", (game_id,))
        return _entry(rows[0]) if rows else None

    def decided(self, games: Collection[str]) -> list[Entry]:
        """The games that somebody won, newest first."""
        query = f"SELECT {_COLUMNS} FROM all_games WHERE winner IS NOT NULL ORDER BY serial DESC"
        return [entry for row in self._database.read(query) if row[1] in games and (entry := _entry(row))]

    def finished_after(self, serial: int, most: int) -> list[tuple[int, str, float]]:
        """The serial, id and time of the next games in the file that are over, deleted ones included."""
        query = """SELECT serial, id, updated FROM main.games NOT INDEXED WHERE serial > ? AND finished = 1
            AND instr(owners, (SELECT id FROM reader)) AND updated BETWEEN 0 AND 1e10
            ORDER BY serial LIMIT ?"""
        return self._database.read(query, (serial, most))

    def help_used(self, game_id: str) -> tuple[bool, bool]:
        """Whether a game used undo, and whether it used hints."""
        rows = self._database.read("SELECT used_undo, used_hint FROM with_deleted WHERE id = ?", (game_id,))
        return (bool(rows[0][0]), bool(rows[0][1])) if rows else (False, False)

    def peek(self, game_id: str, or_deleted: bool = False) -> Record | None:
        """A record whose moves have not been checked, which takes long in a long game."""
        with suppress(*BAD_DATA):
            if stored := self.stored(game_id, or_deleted):
                return join(stored[0], stored[1:])
        return None

    def stored(self, game_id: str, or_deleted: bool = False) -> list[bytes]:
        """A game's own row of JSON and then its parts; nothing if there is no such game."""
        # One query, or another window could save between the two.
        query = f"""SELECT -1, record FROM {_view(or_deleted)} WHERE id = ?1
            UNION ALL SELECT number, moves FROM parts WHERE id = ?1 ORDER BY 1"""
        rows = self._database.read(query, (game_id,))
        if not rows or rows[0][0] != -1:
            return []
        if game_id in self._outbox.games:
            return [rows[0][1], *(part.moves for part in self._outbox.parts.get(game_id, ()))]
        return [data for _, data in rows]

    def copies(self, record: Record) -> Iterator[tuple[str, Record]]:
        """Recent unfinished games that began as this one did, with their ids."""
        for game_id in self.ids([record.game], only_unfinished=True)[:_RECENT]:
            if (stored := self.peek(game_id)) and _start(stored) == _start(record):
                yield game_id, stored

    def id_of(self, record: Record) -> str | None:
        """The stored game with this start and these very moves."""
        query = "SELECT id, serial FROM all_games WHERE game = ? AND moves = ? ORDER BY serial DESC LIMIT ?"
        count = rules_for(record.game).count_moves(read_options(record.game, record.options), record.moves)
        for game_id, _ in self._database.read(query, (record.game, count, _RECENT)):
            stored = self.peek(game_id)
            if stored and _start(stored) == _start(record) and stored.moves == record.moves:
                return str(game_id)
        return None

    def already_kept(self, record: Record) -> str | None:
        """The id of the stored game to go on with, in place of this one from a file.

        A game with secrets goes on from its latest move: giving up a copy would show the other's fleet.
        """
        count = len(record.moves) if rules_for(record.game).secret else None
        copies = self.copies(record)
        return next((game_id for game_id, stored in copies if stored.moves[:count] == record.moves), None)

    def standings(self, game: str) -> dict[str | None, Standing]:
        """By level; None holds the games without a computer."""
        query = "SELECT level, count(*), total(won) FROM results WHERE game = ? GROUP BY level"
        return {
            level: Standing(played, int(won)) for level, played, won in self._database.read(query, (game,))
        }

    def bests(self, game: str, wins: bool = False) -> dict[str, Best]:
        """For each variant, the highest score of a finished game, or the lowest that has beaten a computer.

        Of equal scores, one made without help stands.
        """
        condition, order = ("won", "DESC") if wins else ("score > 0", "ASC")
        query = f"""SELECT DISTINCT variant, score, used_undo, used_hint FROM all_games
            WHERE game = ? AND finished = 1 AND {condition}
            ORDER BY score {order}, used_undo + used_hint DESC"""
        return {
            variant: Best(score, bool(undo), bool(hint))
            for variant, score, undo, hint in self._database.read(query, (game,))
            if isinstance(variant, str) and isinstance(score, int)
        }

    def best_wins(self, game: str) -> dict[str, int]:
        return {variant: best.score for variant, best in self.bests(game, wins=True).items()}

    def best_scores(self, game: str) -> dict[str, int]:
        return {variant: best.score for variant, best in self.bests(game).items()}

    def discard(self, game_id: str) -> None:
        """Hide a game from every reader. For 30 days `restore` brings it back."""
        for (updated,) in self._database.read("SELECT updated FROM all_games WHERE id = ?", (game_id,)):
            self._outbox.discard(game_id, updated)
        self._flush()

    def restore(self, game_id: str) -> None:
        self._outbox.restore(game_id)
        self._flush()

    def empty_bin(self) -> None:
        """Erase for good the games that this window has discarded."""
        self._outbox.empty_bin()
        self._flush()


def _view(or_deleted: bool) -> str:
    return "with_deleted" if or_deleted else "all_games"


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
