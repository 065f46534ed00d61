"""Writes on their way to the library. What the disk cannot take yet waits here, and reads see it."""

import os
import sqlite3
import time
from typing import Any

from game import __version__
from game.storage.library_schema import FIRST_PLAYER, TABLES
from game.storage.parts import SHORTENED, Part, write_parts

Row = dict[str, Any]

BIN_SECONDS = 30 * 24 * 3600
"""How long a deleted game can be brought back."""
_AFTER_ALL_STORED = 1 << 62


def _names(table: str) -> str:
    return ", ".join(column.split()[0] for column in TABLES[table].split(","))


def _games_view(name: str, columns: str, condition: str, index: str = "") -> str:
    condition += " AND instr(owners, (SELECT id FROM reader))"
    return f"""CREATE TEMP VIEW IF NOT EXISTS {name} AS
        SELECT {columns} FROM waiting_games AS g WHERE {condition} UNION ALL
        SELECT {columns} FROM main.games AS g {index} WHERE {condition} AND id NOT IN hidden
        AND id NOT IN (SELECT id FROM waiting_games) AND unreadable_by IS NOT '{__version__}'"""


_DELETED = """CASE WHEN id IN (SELECT id FROM marks)
    THEN (SELECT deleted FROM marks WHERE id = g.id) ELSE deleted END"""
_BY_RESULT = "INDEXED BY games_by_result"
_VIEWS = (
    _games_view("all_games", _names("games"), f"{_DELETED} IS NULL"),
    _games_view("with_deleted", _names("games"), "1"),
    # Only the columns of one index, so that counting and listing never read the records.
    _games_view("listing", "id, game, finished, serial", f"{_DELETED} IS NULL", _BY_RESULT),
    _games_view("bin", f"id, game, {_DELETED} AS since", f"{_DELETED} IS NOT NULL", _BY_RESULT),
    _games_view("results", "game, level, won, score", f"finished = 1 AND {_DELETED} IS NULL"),
    f"""CREATE TEMP VIEW IF NOT EXISTS all_scores AS SELECT {_names("scores")} FROM waiting_scores UNION ALL
    SELECT {_names("scores")} FROM main.scores WHERE id NOT IN (SELECT id FROM waiting_scores)""",
)


def new_id() -> str:
    return os.urandom(8).hex()


class Outbox:
    def __init__(self) -> None:
        self.games: dict[str, Row] = {}
        self.parts: dict[str, tuple[Part, ...]] = {}
        """The moves of each game in `games`, by its id."""
        self.scores: dict[str, Row] = {}
        self.unreadable: set[str] = set()
        self.binned: dict[str, float] = {}
        """Games that this window has deleted, and when each was last played."""
        self._marks: dict[str, float | None] = {}
        """When each game was deleted, or None if it was brought back."""
        self._erased: dict[str, float] = {}
        self._seen: dict[str, int] = {}
        """A hash of each game's record as this window last found it on disk."""
        self._last: dict[str, tuple[Row, tuple[Part, ...]]] = {}
        self._forks: dict[str, str] = {}
        self._forks_in_flight: dict[str, str] = {}

    def __bool__(self) -> bool:
        return bool(self.games or self.scores or self.unreadable or self._marks or self._erased)

    def current_id(self, game_id: str) -> str:
        """Where this window's line of a game went, if another window took the game elsewhere."""
        while game_id in self._forks:
            game_id = self._forks[game_id]
        return game_id

    def loaded(self, game_id: str, record: bytes) -> None:
        if game_id not in self.games:
            self._seen[game_id] = hash(record)
            self._forks.pop(game_id, None)

    def put(self, row: Row, parts: tuple[Part, ...]) -> None:
        """A game that is played on goes to the end of the queue, and is no longer deleted."""
        for table in (self.games, self.binned, self._marks):
            table.pop(row["id"], None)
        self.games[row["id"]], self.parts[row["id"]] = row, parts

    def discard(self, game_id: str, updated: float) -> None:
        self.binned[game_id], self._marks[game_id] = updated, time.time()
        self._last.pop(game_id, None)

    def restore(self, game_id: str) -> None:
        self.binned.pop(game_id, None)
        self._marks[game_id] = None

    def empty_bin(self) -> None:
        for game_id in self.binned:
            self.games.pop(game_id, None)
        self._erased |= self.binned
        self.binned = {}

    def show(self, connection: sqlite3.Connection, player: str = FIRST_PLAYER) -> None:
        """Make the views that reads use: the player's stored rows, with the waiting ones laid over them."""
        _fill(connection, "reader", "id TEXT", [{"id": player}])
        _fill(
            connection,
            "hidden",
            "id TEXT PRIMARY KEY",
            [{"id": id_} for id_ in {*self.unreadable, *self._erased}],
        )
        marks = [{"id": game_id, "deleted": deleted} for game_id, deleted in self._marks.items()]
        _fill(connection, "marks", "id TEXT PRIMARY KEY, deleted REAL", marks)
        for table, rows in (("games", self.games), ("scores", self.scores)):
            waiting = [{"serial": _AFTER_ALL_STORED + place} | row for place, row in enumerate(rows.values())]
            _fill(connection, f"waiting_{table}", TABLES[table], waiting)
        for view in _VIEWS:
            connection.execute(view)

    def send(self, connection: sqlite3.Connection) -> None:
        """Write everything, inside the caller's transaction. Call `sent` once that is committed."""
        forks = self._forks_in_flight = {}
        for game_id in self.unreadable:
            connection.execute("UPDATE games SET unreadable_by = ? WHERE id = ?", (__version__, game_id))
        # A game that another window has played on since is spared.
        for game_id, updated in self._erased.items():
            _erase(connection, "id = ? AND updated <= ?", game_id, updated)
        for game_id, row in self.games.items():
            query = "SELECT record FROM games WHERE id = ? AND reason IS NOT ?"
            stored = connection.execute(query, (game_id, SHORTENED)).fetchone()
            if stored and hash(stored[0]) not in (self._seen.get(game_id), hash(row["record"])):
                forks[game_id] = new_id()
            _put(connection, "games", row | {"id": forks.get(game_id, game_id)})
            write_parts(connection, forks.get(game_id, game_id), self.parts.get(game_id, ()), row["moves"])
        for game_id, deleted in self._marks.items():
            connection.execute(
                "UPDATE games SET deleted = ? WHERE id = ? AND updated <= ifnull(?, updated)",
                (deleted, forks.get(game_id, game_id), self.binned.get(game_id)),
            )
        _erase(connection, "deleted < ?", time.time() - BIN_SECONDS)
        for game_id, row in self.scores.items():
            row = row | {"id": forks.get(game_id, game_id)}
            connection.execute("UPDATE scores SET name = :name WHERE id = :id AND points = :points", row)
            as_good = "SELECT 1 FROM scores WHERE id = :id AND points >= :points"
            if not connection.execute(as_good, row).fetchone():
                _put(connection, "scores", row | {"serial": None})

    def sent(self) -> None:
        self._forks |= self._forks_in_flight
        for old_id, row in self.games.items():
            game_id = self.current_id(old_id)
            self._seen[game_id] = hash(row["record"])
            if old_id not in self.binned:
                self._last = {game_id: (row | {"id": game_id}, self.parts.get(old_id, ()))}
        self.games, self.parts, self.scores = {}, {}, {}
        self.unreadable, self._marks, self._erased = set(), {}, {}

    def resend_last(self) -> None:
        """The file is damaged, but the game in progress need not be."""
        for game_id, (row, parts) in self._last.items():
            self.games, self.parts = {game_id: row} | self.games, {game_id: parts} | self.parts


def _fill(connection: sqlite3.Connection, table: str, columns: str, rows: list[Row]) -> None:
    connection.execute(f"CREATE TEMP TABLE IF NOT EXISTS {table} ({columns})")
    connection.execute(f"DELETE FROM {table}")
    for row in rows:
        _put(connection, table, row)


def _erase(connection: sqlite3.Connection, condition: str, *values: object) -> None:
    connection.execute(f"DELETE FROM parts WHERE id IN (SELECT id FROM games WHERE {condition})", values)
    connection.execute(f"DELETE FROM games WHERE {condition}", values)


def _put(connection: sqlite3.Connection, table: str, row: Row) -> None:
    marks = ", ".join("?" * len(row))
    connection.execute(f"REPLACE INTO {table} ({', '.join(row)}) VALUES ({marks})", tuple(row.values()))
