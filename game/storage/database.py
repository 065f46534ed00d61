"""The library's SQLite file: opening it, sharing it, and carrying on when it fails."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from game.storage.files import PATIENCE, folder_lock
from game.storage.ledger import mend_ledger
from game.storage.library_schema import SCHEMA, TABLES
from game.storage.parts import shorten_broken_games
from game.storage.problems import Problems, cause_of
from game.storage.schema import Newer
from game.storage.sqlite_file import connect, is_damage, open_file, salvage

__all__ = ["APPLICATION_ID", "TABLES", "VERSION", "Database"]

VERSION, APPLICATION_ID = SCHEMA.version, SCHEMA.application_id
# A read-only or full disk has no room for SQLite's shared-memory file; the later ways do without.
_WAYS_TO_READ = ("mode=ro", "mode=ro&readonly_shm=1", "immutable=1")


class Database:
    """Reads always answer and writes never raise; what goes wrong becomes a problem."""

    def __init__(
        self,
        path: Path,
        problems: Problems,
        before_read: Callable[[sqlite3.Connection], None],
        on_damage: Callable[[], None],
    ) -> None:
        self.path = path
        self._problems = problems
        self._before_read = before_read
        self._on_damage = on_damage
        self._connection: sqlite3.Connection | None = None
        self._stand_in: sqlite3.Connection | None = None
        """A copy in memory, while the file can be neither migrated nor salvaged."""
        self._identity: tuple[int, int] | None = None
        self._wait = PATIENCE
        # Windows that start together queue up here, and none has anything on screen yet.
        self._attempt(lambda: self._writer(wait=8 * PATIENCE))

    def write(self, work: Callable[[sqlite3.Connection], None]) -> bool:
        """Do the work in one transaction. Returns whether it is on disk."""

        def transact() -> None:
            with self._writer(self._wait) as connection:
                connection.execute(f"PRAGMA busy_timeout = {self._wait * 1000:.0f}")
                connection.execute("BEGIN IMMEDIATE")
                SCHEMA.version_of(connection)
                work(connection)

        done = self._attempt(transact)
        if done:
            self._problems.saved(self.path)
        # A lock that outlasted one wait is not waited for on every move.
        self._wait = PATIENCE if done else 0
        return done

    def read(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        def ask(connection: sqlite3.Connection) -> list[Any]:
            self._before_read(connection)
            return connection.execute(query, values).fetchall()

        rows: list[list[Any]] = []
        if self._connection and self._attempt(lambda: rows.append(ask(self._writer(self._wait)))):
            return rows[0]
        if self._stand_in is None:
            # SQLite would delete the log of an empty file.
            for way in _WAYS_TO_READ if _size(self.path) else ():
                with suppress(sqlite3.Error), closing(connect(self.path, way, self._wait)) as connection:
                    return ask(connection)
            from game.storage.salvage import readable_rows

            self._disconnect()
            try:
                self._stand_in = readable_rows(self.path, SCHEMA)
            except OSError:
                self._stand_in = SCHEMA.in_memory()
        return ask(self._stand_in)

    def close(self) -> None:
        self._disconnect()
        if self._stand_in:
            self._stand_in.close()
        self._stand_in = None

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _attempt(self, action: Callable[[], object]) -> bool:
        """Try once, and again on a new connection or on what is salvaged if that may help."""
        for tries_left in (2, 1, 0):
            was_open = self._connection is not None
            try:
                action()
            except Newer:
                self._disconnect()
                self._problems.add("library_newer", self.path)
                break
            except (OSError, sqlite3.Error) as error:
                if is_damage(error) and tries_left:
                    self._on_damage()
                    if self._salvage():
                        continue
                    break
                if (cause := cause_of(error)) != "locked":
                    self._disconnect()
                # Retry on a new connection: opening shows whether the file or our own SQL is at fault.
                if not (cause == "other" and was_open and tries_left):
                    self._problems.cannot_save(self.path, cause)
                    break
            else:
                return True
        return False

    def _writer(self, wait: float) -> sqlite3.Connection:
        """The open connection, unless another window has set its file aside."""
        if self._connection:
            if self._identity == _identity(self.path):
                # Cached pages would hide damage, and moves would go on being saved into a ruin.
                self._connection.execute("PRAGMA shrink_memory")
                return self._connection
            self._on_damage()
        self._disconnect()
        with folder_lock(self.path.parent, wait):
            try:
                connection = open_file(self.path, SCHEMA, self._wait)
            finally:
                self._identity = _identity(self.path)
        self.close()
        self._connection = connection
        return connection

    def _salvage(self) -> bool:
        shortened = 0

        def mend(connection: sqlite3.Connection) -> None:
            nonlocal shortened
            shortened = shorten_broken_games(connection)
            mend_ledger(connection)

        try:
            with folder_lock(self.path.parent):
                if self._identity != _identity(self.path):  # Another window has already salvaged it.
                    return True
                kept, rows, had = salvage(self.path, SCHEMA, self._disconnect, mend)
        except (OSError, sqlite3.Error) as error:
            self._problems.add("library_damaged", self.path)
            self._problems.cannot_save(self.path, cause_of(error))
            return False
        finally:
            self._disconnect()
        if _size(kept) or any(rows.values()):
            self._problems.add("library_damaged", kept, f"{rows['games'] - shortened}/{had.get('games', '')}")
        else:
            self._problems.add("library_empty", self.path)
        return True


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_dev, status.st_ino
