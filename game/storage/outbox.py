"""Writes on their way to the library. What the disk cannot take yet waits here, and reads see it."""

import os
import sqlite3
from typing import Any

from game import __version__
from game.storage.database import TABLES

Row = dict[str, Any]

_AFTER_ALL_STORED = 1 << 62


def new_id() -> str:
    return os.urandom(8).hex()


class Outbox:
    def __init__(self) -> None:
        self.games: dict[str, Row] = {}
        self.scores: dict[str, Row] = {}
        self.unreadable: set[str] = set()
        self.binned: dict[str, float] = {}
        """Games that are deleted unless the player undoes it, and when each was last played."""
        self._deleted: dict[str, float] = {}
        self._seen: dict[str, int] = {}
        """A hash of each game's record as this window last found it on disk."""
        self._last: dict[str, Row] = {}
        self._forks: dict[str, str] = {}
        self._forks_in_flight: dict[str, str] = {}

    def __bool__(self) -> bool:
        return bool(self.games or self.scores or self.unreadable or self._deleted)

    def current_id(self, game_id: str) -> str:
        """Where this window's line of a game went, if another window took the game elsewhere."""
        while game_id in self._forks:
            game_id = self._forks[game_id]
        return game_id

    def loaded(self, game_id: str, record: bytes) -> None:
        if game_id not in self.games:
            self._seen[game_id] = hash(record)
            self._forks.pop(game_id, None)

    def empty_bin(self) -> None:
        for game_id in self.binned:
            self.games.pop(game_id, None)
            self._last.pop(game_id, None)
        self._deleted |= self.binned
        self.binned = {}

    def show(self, connection: sqlite3.Connection) -> None:
        """Make the views that reads use: the stored rows, with the waiting ones laid over them."""
        hidden = {*self.unreadable, *self.binned, *self._deleted}
        connection.execute("CREATE TEMP TABLE IF NOT EXISTS hidden (id TEXT PRIMARY KEY)")
        connection.execute("DELETE FROM hidden")
        connection.executemany("INSERT INTO hidden VALUES (?)", [(id_,) for id_ in hidden])
        readable = f"AND unreadable_by IS NOT '{__version__}' AND id NOT IN hidden"
        games = {game_id: row for game_id, row in self.games.items() if game_id not in self.binned}
        for table, rows, shown in (("games", games, readable), ("scores", self.scores, "")):
            waiting = f"waiting_{table}"
            connection.execute(f"CREATE TEMP TABLE IF NOT EXISTS {waiting} ({TABLES[table]})")
            connection.execute(f"DELETE FROM {waiting}")
            for place, row in enumerate(rows.values()):
                _put(connection, waiting, {"serial": _AFTER_ALL_STORED + place} | row)
            columns = ", ".join(column.split()[0] for column in TABLES[table].split(","))
            connection.execute(
                f"""CREATE TEMP VIEW IF NOT EXISTS all_{table} AS SELECT {columns} FROM {waiting} UNION ALL
                SELECT {columns} FROM main.{table} WHERE id NOT IN (SELECT id FROM {waiting}) {shown}"""
            )
        # Only the columns of one index, so that counting and listing never read the records.
        connection.execute(
            f"""CREATE TEMP VIEW IF NOT EXISTS listing AS
            SELECT id, game, finished, serial FROM waiting_games UNION ALL
            SELECT id, game, finished, serial FROM main.games INDEXED BY games_by_result
            WHERE id NOT IN (SELECT id FROM waiting_games) {readable}"""
        )
        connection.execute(
            f"""CREATE TEMP VIEW IF NOT EXISTS results AS
            SELECT game, level, won, score FROM waiting_games WHERE finished UNION ALL
            SELECT game, level, won, score FROM main.games
            WHERE finished = 1 AND id NOT IN (SELECT id FROM waiting_games) {readable}"""
        )

    def send(self, connection: sqlite3.Connection) -> None:
        """Write everything, inside the caller's transaction. Call `sent` once that is committed."""
        forks = self._forks_in_flight = {}
        for game_id in self.unreadable:
            connection.execute("UPDATE games SET unreadable_by = ? WHERE id = ?", (__version__, game_id))
        # A game that another window has played on since is spared.
        connection.executemany("DELETE FROM games WHERE id = ? AND updated <= ?", self._deleted.items())
        for game_id, row in self.games.items():
            stored = connection.execute("SELECT record FROM games WHERE id = ?", (game_id,)).fetchone()
            if stored and hash(stored[0]) not in (self._seen.get(game_id), hash(row["record"])):
                forks[game_id] = new_id()
            _put(connection, "games", row | {"id": forks.get(game_id, game_id)})
        for game_id, row in self.scores.items():
            row = row | {"id": forks.get(game_id, game_id)}
            connection.execute("UPDATE scores SET name = :name WHERE id = :id AND points = :points", row)
            as_good = "SELECT 1 FROM scores WHERE id = :id AND points >= :points"
            if not connection.execute(as_good, row).fetchone():
                _put(connection, "scores", row | {"serial": None})

    def sent(self) -> None:
        self._forks |= self._forks_in_flight
        for game_id, row in self.games.items():
            game_id = self.current_id(game_id)
            self._seen[game_id] = hash(row["record"])
            self._last = {game_id: row | {"id": game_id}}
        self.games, self.scores, self.unreadable, self._deleted = {}, {}, set(), {}

    def resend_last(self) -> None:
        """The file is lost, but the game in progress need not be."""
        self.games = self._last | self.games


def _put(connection: sqlite3.Connection, table: str, row: Row) -> None:
    marks = ", ".join("?" * len(row))
    connection.execute(f"REPLACE INTO {table} ({', '.join(row)}) VALUES ({marks})", tuple(row.values()))
