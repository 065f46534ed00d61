"""The library's SQLite file: opening it, sharing it, and carrying on when it fails."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from game.storage.files import PATIENCE, folder_lock, set_aside
from game.storage.problems import Problems, cause_of
from game.storage.sqlite_file import Foreign, is_damage, read_header

VERSION = 1
APPLICATION_ID = int.from_bytes(b"Qdrl")

# `serial` is the order of writing, which unlike the clock never goes back.
TABLES = {
    "games": """
        serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, game TEXT NOT NULL, variant TEXT NOT NULL,
        score INTEGER, moves INTEGER NOT NULL, finished INTEGER NOT NULL, winner INTEGER, reason TEXT,
        players BLOB NOT NULL, remote INTEGER NOT NULL, level TEXT, won INTEGER NOT NULL,
        updated REAL NOT NULL, unreadable_by TEXT, record BLOB NOT NULL""",
    "scores": """
        serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, game TEXT NOT NULL, variant TEXT NOT NULL,
        name TEXT NOT NULL, points INTEGER NOT NULL, achieved REAL NOT NULL,
        used_undo INTEGER NOT NULL, used_hint INTEGER NOT NULL""",
}
_INDEXES = (
    "games_in_order ON games (game, serial)",
    "games_by_result ON games (game, finished, level, won, score, unreadable_by, id)",
    "scores_by_rank ON scores (game, variant, points DESC, serial)",
)
# A read-only or full disk has no room for SQLite's shared-memory file; the later ways do without.
_WAYS_TO_READ = ("mode=ro", "mode=ro&readonly_shm=1", "immutable=1")
_COMPANIONS = ("-wal", "-shm", "-journal")


class _Newer(sqlite3.Error):
    """A later version of Quadrille wrote the file."""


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
                _version(connection)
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
        for way in _WAYS_TO_READ:
            with suppress(sqlite3.Error), closing(self._connect(way)) as connection:
                return ask(connection)
        with closing(self._connect("mode=memory")) as connection:
            _create(connection)
            return ask(connection)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _attempt(self, action: Callable[[], object]) -> bool:
        """Try once, and once more on a fresh file if this one proves damaged."""
        for _ in range(2):
            try:
                action()
            except _Newer:
                self.close()
                self._problems.add("library_newer", self.path)
                break
            except (OSError, sqlite3.Error) as error:
                if not is_damage(error) and not str(error).startswith("no such table"):
                    if (cause := cause_of(error)) != "locked":
                        self.close()
                    self._problems.cannot_save(self.path, cause)
                    break
                self._on_damage()
                if not self._set_aside():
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
        self.close()
        with folder_lock(self.path.parent, wait):
            self._identity = _identity(self.path)
            # Look before opening to write: even closing such a connection can change the file.
            with closing(self._connect("mode=rwc" if self._identity is None else "mode=ro")) as probe:
                try:
                    _version(probe)
                except sqlite3.OperationalError as error:
                    if is_damage(error):
                        raise
            self._identity = _identity(self.path)
            connection = self._connect("mode=rwc")
            try:
                is_empty = _version(connection) == 0
                connection.execute("PRAGMA journal_mode = WAL")
                connection.execute("PRAGMA synchronous = NORMAL")
                if is_empty:
                    _create(connection)
            except sqlite3.Error:
                connection.close()
                raise
        self._connection = connection
        return connection

    def _connect(self, way: str) -> sqlite3.Connection:
        # An empty authority keeps a Windows network path, file://server/share, acceptable to SQLite.
        uri = self.path.as_uri()
        uri = uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
        connection = sqlite3.connect(f"{uri}?{way}", uri=True, timeout=self._wait, isolation_level=None)
        connection.text_factory = lambda data: data.decode("utf-8", "replace")
        connection.execute("PRAGMA temp_store = MEMORY")
        return connection

    def _set_aside(self) -> bool:
        try:
            with folder_lock(self.path.parent):
                kept = None
                if self._identity == _identity(self.path):
                    # Moved while open, the file is spared the checkpoint that closing would write into it.
                    try:
                        kept = set_aside(self.path, _COMPANIONS)
                    except PermissionError:  # Windows moves no open file.
                        self.close()
                        kept = set_aside(self.path, _COMPANIONS)
                self.close()
        except OSError as error:
            self.close()
            self._problems.add("library_damaged", self.path)
            self._problems.cannot_save(self.path, cause_of(error))
            return False
        if kept:
            self._problems.add("library_damaged", kept)
        return True


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_dev, status.st_ino


def _version(connection: sqlite3.Connection) -> int:
    """The library's version, or 0 for an empty file. Raises if it is not ours to write."""
    owner, version, tables = read_header(connection)
    if version > VERSION:
        raise _Newer
    if (owner, version) != (APPLICATION_ID, VERSION) and (owner or version or tables):
        raise Foreign
    return version


def _create(connection: sqlite3.Connection) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for table, columns in TABLES.items():
            connection.execute(f"CREATE TABLE {table} ({columns})")
        for index in _INDEXES:
            connection.execute(f"CREATE INDEX {index}")
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {VERSION}")
