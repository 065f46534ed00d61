"""The server's SQLite file, and the changes that wait for it."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from game.net.messages import LAST_ROOM
from game.server import tables
from game.server.log import CannotStart, Log
from game.server.move_log import MoveLog
from game.server.tables import COLUMNS, SCHEMA
from game.storage.lock import locked
from game.storage.pages import Pages
from game.storage.problems import cause_of
from game.storage.salvage import readable_rows
from game.storage.schema import Newer
from game.storage.sqlite_file import connect, is_damage, open_file, salvage, verify

T = TypeVar("T")
Row = tuple[Any, ...]

_PAGE_BYTES = 4096
_PAGES_A_CHECKPOINT = 1000
_MOST_LOG_PAGES = 12_000
_PAUSE_FACTOR = 50
"""The pause after a failed write is at least this many times as long as the attempt."""


class Saves:
    """A disk that fails does not stop the games. Their changes wait, only the newest for each row."""

    def __init__(self, path: Path, log: Log, retry_seconds: float) -> None:
        self.failing = False
        self.on_salvage: Callable[[], None] = lambda: None
        """Must put again whatever is known in memory, since the file may have lost any row."""
        self._path, self._log, self._retry_seconds = path, log, retry_seconds
        self._stack = ExitStack()
        self._connection: sqlite3.Connection | None = None
        self._stand_in: sqlite3.Connection | None = None
        """The file's rows in memory, from a start at which it could not be opened until it can."""
        self._rows: dict[tuple[str, object], Row | None] = {}
        self._moves: dict[int, tuple[MoveLog, int]] = {}
        self._unread: set[int] = set()
        """The numbers of stored rooms that this server does not have, and must not overwrite."""
        self._unseen = self._damaged = self._reopen = False
        self._retry_at = 0.0
        self._pages = 0
        self._checkpointer: threading.Thread | None = None

    def load(self) -> None:
        """Take the file for this server. Raises `CannotStart`."""
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._stack.enter_context(locked(self._path.with_suffix(".lock"), 1))
        except TimeoutError:
            raise CannotStart("data_in_use", path=self._path) from None
        try:
            self._with_salvage(verify)
        except Newer:
            raise CannotStart("data_newer", path=self._path) from None
        except (OSError, sqlite3.Error) as error:
            self._disconnect()
            self._stand_in = self._read_without_opening()
            self._fail(error, time.monotonic())

    def close(self) -> None:
        self.write(now=True)
        self._disconnect()
        if self._stand_in:
            self._stand_in.close()
        self._stack.close()

    # Reading. What the disk does not give is missing.

    def rows(self, table: str, *columns: str) -> list[Row]:
        """As they are in the file, oldest first. For the start: raises `CannotStart`."""
        query = f"SELECT {', '.join(columns or COLUMNS[table])} FROM {table} ORDER BY rowid"
        if (rows := self._read(lambda connection: connection.execute(query).fetchall())) is None:
            raise CannotStart("data_unreadable", path=self._path)
        return rows

    def get(self, table: str, key: object) -> Row | None:
        """The row as it was last put, on disk or not."""
        if (table, key) in self._rows:
            return self._rows[table, key]
        query = f"SELECT {', '.join(COLUMNS[table])} FROM {table} WHERE {COLUMNS[table][0]} = ?"
        return self._read(lambda connection: connection.execute(query, (key,)).fetchone())

    def has(self, table: str, key: object) -> bool:
        if (table, key) in self._rows:
            return self._rows[table, key] is not None
        query = f"SELECT 1 FROM {table} WHERE {COLUMNS[table][0]} = ?"
        return bool(self._read(lambda connection: connection.execute(query, (key,)).fetchone()))

    def moves(self, room: int) -> MoveLog:
        return self._read(lambda connection: tables.read_moves(connection, room)) or MoveLog()

    # Changes for the next `write`.

    def put(self, table: str, *row: object) -> None:
        self._rows.pop((table, row[0]), None)  # So that the rows are written in the order of their changes.
        self._rows[table, row[0]] = row

    def delete(self, table: str, key: object) -> None:
        self._rows[table, key] = None

    def put_moves(self, room: int, log: MoveLog, first: int) -> None:
        """Those from `first` on are new. Only they are written, however long the game is."""
        if first == 0 or room not in self._moves:
            self._moves[room] = (log, first)

    def leave_unread(self, room: int) -> None:
        self._unread.add(room)

    def write(self, now: bool = False) -> None:
        """One transaction, which outlives the process. After a failure it rests a while, unless `now`."""
        began = time.monotonic()
        if not (began >= self._retry_at or now if self.failing else self._rows or self._moves):
            return
        try:
            if self._reopen:
                self._disconnect()
            self._with_salvage(self._write)
        except (OSError, sqlite3.Error) as error:
            self._fail(error, began)
            return
        self._rows, self._moves = {}, {}
        if self._pages >= _PAGES_A_CHECKPOINT:
            self._checkpoint_soon()
        if self.failing:
            self.failing = False
            self._log("saving_again", path=self._path)

    def _write(self, connection: sqlite3.Connection) -> None:
        size = 0
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            unread = self._make_way(connection) if self._unread else self._unread
            for (table, key), row in self._rows.items():
                if row is None:
                    connection.execute(f"DELETE FROM {table} WHERE {COLUMNS[table][0]} = ?", (key,))
                    continue
                connection.execute(tables.PUT[table], row)
                size += sum([len(value) for value in row if isinstance(value, bytes)])
                if table == "results":
                    tables.trim_results(connection)
            for room, (log, first) in self._moves.items():
                size += tables.write_moves(connection, room, log, first)
        self._unread = unread
        self._pages += 1 + size // _PAGE_BYTES

    def _make_way(self, connection: sqlite3.Connection) -> set[int]:
        """An unread room whose number is wanted gets another, where the next start tries it again."""
        wanted = {key for table, key in self._rows if table == "rooms"} | self._moves.keys()
        unread = self._unread - wanted
        if in_the_way := self._unread & wanted:
            taken = wanted | {number for (number,) in connection.execute("SELECT number FROM rooms")}
            free = (number for number in range(LAST_ROOM, 0, -1) if number not in taken)
            for room, new in zip(in_the_way, free, strict=False):
                tables.renumber(connection, room, new)
                unread.add(new)
        return unread

    def _read(self, query: Callable[[sqlite3.Connection], T]) -> T | None:
        connection = self._stand_in or self._connection
        try:
            return query(connection) if connection else None
        except sqlite3.Error as error:
            if is_damage(error) and not self.failing:
                with suppress(OSError, sqlite3.Error):
                    return self._with_salvage(query)
        return None

    def _with_salvage(self, work: Callable[[sqlite3.Connection], T]) -> T:
        if not self._damaged:
            try:
                return work(self._open())
            except sqlite3.Error as error:
                if not is_damage(error):
                    raise
        self._damaged = True  # Until there is room to salvage it, nothing more is written into it.
        self._join_checkpointer()
        saved = salvage(self._path, SCHEMA, self._disconnect)
        self._damaged = False
        rooms, games, scores = (saved.rows[table] for table in ("rooms", "kept", "teams"))
        self._log("data_damaged", path=saved.kept)
        self._log("salvaged", rooms=rooms, games=games, scores=scores)
        try:
            connection = self._open()
        finally:
            self.on_salvage()
        return work(connection)

    def _open(self) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = open_file(self._path, SCHEMA, private=True)  # It holds hidden fleets.
            self._connection.execute(f"PRAGMA wal_autocheckpoint = {_MOST_LOG_PAGES}")
        if self._unseen:
            self._unread |= {number for (number,) in self._connection.execute("SELECT number FROM rooms")}
            self._unseen = False
        if self._stand_in:
            self._stand_in.close()
            self._stand_in = None
        return self._connection

    def _read_without_opening(self) -> sqlite3.Connection:
        """On a full disk SQLite opens nothing, since it cannot make its shared-memory file."""
        if not os.path.exists(self._path):  # noqa: PTH110 (Path.exists can raise)
            self._unseen = True  # It may be there all the same, in a folder that cannot be read.
            return SCHEMA.in_memory()
        try:
            pages = Pages(self._path)
            if pages.application_id == SCHEMA.application_id and pages.user_version > SCHEMA.version:
                raise CannotStart("data_newer", path=self._path)
            return readable_rows(self._path, SCHEMA)
        except OSError:
            # Going on without the rooms would give their players new tokens, and so lose their seats.
            raise CannotStart("data_unreadable", path=self._path) from None

    def _fail(self, error: OSError | sqlite3.Error, began: float) -> None:
        now, cause = time.monotonic(), cause_of(error)
        self._retry_at = now + max(self._retry_seconds, _PAUSE_FACTOR * (now - began))
        self._reopen = cause in ("read_only", "other") and not self._damaged
        if cause == "disk_full" and self._connection and not self._damaged:
            self._checkpoint_soon()  # Lets SQLite reuse its log file, which then need not grow.
        if not self.failing:
            self.failing = True
            self._log("cannot_save", path=self._path, cause=cause)

    def _checkpoint_soon(self) -> None:
        """Waiting for the disk takes tens of milliseconds, so it is done beside the games."""

        def checkpoint() -> None:
            with suppress(sqlite3.Error), closing(connect(self._path, "mode=rw", 0)) as connection:
                connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

        if not (self._checkpointer and self._checkpointer.is_alive()):
            self._pages, self._checkpointer = 0, threading.Thread(target=checkpoint)
            self._checkpointer.start()

    def _join_checkpointer(self) -> None:
        if self._checkpointer:
            self._checkpointer.join()

    def _disconnect(self) -> None:
        self._join_checkpointer()
        if self._connection:
            self._connection.close()
        self._connection, self._reopen = None, False
