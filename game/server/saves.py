"""The server's SQLite file: its rooms, each player's last finished game, and the archive's tables."""

import sqlite3
import threading
import time
from collections.abc import Mapping
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from game.server.log import CannotStart, Log
from game.storage.files import set_aside
from game.storage.lock import locked
from game.storage.problems import cause_of
from game.storage.sqlite_file import Foreign, is_damage, read_header

VERSION = 1
APPLICATION_ID = int.from_bytes(b"Qsrv")
_KEEP_SECONDS = 30 * 24 * 3600
_MOST_RESULTS = 20_000
_WRITES_A_CHECKPOINT = 1000
_MOST_LOG_PAGES = 12_000
_SCHEMA = f"""
    CREATE TABLE rooms (
        number INTEGER PRIMARY KEY, saved REAL NOT NULL, game TEXT NOT NULL, room BLOB NOT NULL);
    CREATE TABLE results (serial INTEGER PRIMARY KEY, player TEXT NOT NULL UNIQUE, message BLOB NOT NULL);
    CREATE TABLE moves (
        room INTEGER, first INTEGER, moves BLOB NOT NULL, PRIMARY KEY (room, first)) WITHOUT ROWID;
    CREATE TABLE kept (
        serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, about BLOB NOT NULL, record BLOB NOT NULL);
    CREATE TABLE teams (
        serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, variant TEXT NOT NULL,
        points INTEGER NOT NULL, entry BLOB NOT NULL);
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {VERSION};
"""

SavedRoom = tuple[str, bytes]
"""A room's game, and whatever its kind needs to bring it back."""


class Saves:
    """A disk that fails does not stop the games: it is logged, and each later write tries again."""

    def __init__(self, path: Path, log: Log) -> None:
        self._path, self._log = path, log
        self._stack = ExitStack()
        self._connection: sqlite3.Connection | None = None
        self._rooms: dict[int, SavedRoom | None] = {}
        self._results: dict[str, bytes] = {}
        self._statements: list[tuple[str, tuple[object, ...]]] = []
        self.failing = False
        self._writes = 0
        self._checkpointer: threading.Thread | None = None

    def load(self) -> list[tuple[int, str, bytes]]:
        """Take the file for this server, and read its rooms. Raises `CannotStart`."""
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._stack.enter_context(locked(self._path.with_suffix(".lock"), 1))
        except TimeoutError:
            raise CannotStart("data_in_use", path=self._path) from None
        try:
            try:
                return self._read()
            except sqlite3.DatabaseError as error:
                if not is_damage(error):
                    raise
                self._disconnect()
                self._log("data_damaged", path=set_aside(self._path, ("-wal", "-shm")))
                return self._read()
        except (OSError, sqlite3.Error) as error:
            self._fail(error)
            return []

    @property
    def has_statements(self) -> bool:
        return bool(self._statements)

    def later(self, statement: str, *values: object) -> None:
        """A change for the next `write`."""
        self._statements.append((statement, values))

    def read(self, query: str, *values: object) -> list[Any]:
        """No rows while the disk fails."""
        with suppress(sqlite3.Error):
            return self._connection.execute(query, values).fetchall() if self._connection else []
        return []

    def write(self, rooms: Mapping[int, SavedRoom | None], results: Mapping[str, bytes]) -> None:
        """One transaction, which outlives the process once this returns. None deletes a room."""
        self._rooms.update(rooms)
        self._results.update(results)
        if not (self._rooms or self._results or self._statements):
            return
        try:
            with self._open() as connection:
                connection.execute("BEGIN IMMEDIATE")
                for statement in self._statements:
                    connection.execute(*statement)
                for number, room in self._rooms.items():
                    if room is None:
                        connection.execute("DELETE FROM rooms WHERE number = ?", (number,))
                        connection.execute("DELETE FROM moves WHERE room = ?", (number,))
                    else:
                        connection.execute(
                            "REPLACE INTO rooms VALUES (?, ?, ?, ?)", (number, time.time(), *room)
                        )
                for result in self._results.items():
                    serial = connection.execute("REPLACE INTO results VALUES (NULL, ?, ?)", result).lastrowid
                    connection.execute("DELETE FROM results WHERE serial <= ? - ?", (serial, _MOST_RESULTS))
        except (OSError, sqlite3.Error) as error:
            self._fail(error)
            return
        self._rooms, self._results, self._statements = {}, {}, []
        self._writes += 1
        if self._writes >= _WRITES_A_CHECKPOINT and not (
            self._checkpointer and self._checkpointer.is_alive()
        ):
            self._writes, self._checkpointer = 0, threading.Thread(target=self._checkpoint)
            self._checkpointer.start()
        if self.failing:
            self.failing = False
            self._log("saving_again", path=self._path)

    def result(self, player: str) -> bytes | None:
        if player in self._results:
            return self._results[player]
        rows = self.read("SELECT CAST(message AS BLOB) FROM results WHERE player = ?", player)
        return bytes(rows[0][0]) if rows else None

    def close(self) -> None:
        self._disconnect()
        self._stack.close()

    def _read(self) -> list[tuple[int, str, bytes]]:
        connection = self._open()
        connection.execute("SELECT player, message FROM results LIMIT 1").fetchall()
        connection.execute("DELETE FROM rooms WHERE saved < ?", (time.time() - _KEEP_SECONDS,))
        connection.execute("DELETE FROM moves WHERE room NOT IN (SELECT number FROM rooms)")
        return connection.execute("SELECT number, game, CAST(room AS BLOB) FROM rooms").fetchall()

    def _open(self) -> sqlite3.Connection:
        if self._connection is None:
            connection = self._connection = sqlite3.connect(self._path, timeout=0, isolation_level=None)
            owner, version, tables = read_header(connection)
            if owner == APPLICATION_ID and version > VERSION:
                self._disconnect()
                raise CannotStart("data_newer", path=self._path)
            if tables and (owner != APPLICATION_ID or version < 1):
                raise Foreign
            with suppress(OSError):
                self._path.chmod(0o600)  # It holds hidden fleets.
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute(f"PRAGMA wal_autocheckpoint = {_MOST_LOG_PAGES}")
            if not tables:
                connection.executescript(f"BEGIN; {_SCHEMA} COMMIT;")
        return self._connection

    def _checkpoint(self) -> None:
        """Waiting for the disk takes tens of milliseconds, so it is done beside the games."""
        with suppress(sqlite3.Error), closing(sqlite3.connect(self._path, timeout=0)) as connection:
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _disconnect(self) -> None:
        if self._checkpointer:
            self._checkpointer.join()
        if self._connection:
            self._connection.close()
        self._connection = None

    def _fail(self, error: OSError | sqlite3.Error) -> None:
        self._disconnect()
        if not self.failing:
            self.failing = True
            self._log("cannot_save", path=self._path, cause=cause_of(error))
