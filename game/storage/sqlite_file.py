"""Opening, migrating and salvaging an SQLite file. For the library and the server alike.

The caller holds a lock that keeps other processes from doing the same at once.
"""

import errno
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from game.storage.files import set_aside
from game.storage.schema import Foreign, Header, Schema, read_header

__all__ = [
    "Foreign",
    "Header",
    "Salvage",
    "connect",
    "is_damage",
    "open_file",
    "read_header",
    "salvage",
    "verify",
]

_COMPANIONS = ("-wal", "-shm", "-journal")


class Salvage(NamedTuple):
    kept: Path
    """Where the damaged file is now."""
    rows: dict[str, int]
    """How many rows of each table were saved."""
    had: dict[str, int]
    """How many there were, for the tables of which that is known."""


def is_damage(error: Exception) -> bool:
    """A full disk, a lock and a mistake in our own SQL are not."""
    name = getattr(error, "sqlite_errorname", "")
    return isinstance(error, Foreign) or name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def connect(path: Path, way: str, wait: float) -> sqlite3.Connection:
    # An empty authority keeps a Windows network path, file://server/share, acceptable to SQLite.
    uri = path.absolute().as_uri()
    uri = uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
    connection = sqlite3.connect(f"{uri}?{way}", uri=True, timeout=wait, isolation_level=None)
    connection.text_factory = lambda data: data.decode("utf-8", "replace")
    connection.execute("PRAGMA temp_store = MEMORY")
    return connection


def open_file(path: Path, schema: Schema, wait: float = 0, private: bool = False) -> sqlite3.Connection:
    """A connection in WAL mode to the latest version, created or migrated if need be.

    Other accounts cannot read a private file. Raises `Newer`, `OSError` and `sqlite3.Error`.
    """
    if not path.exists():
        if not _successor(path).exists():
            with closing(schema.in_memory()) as empty:
                _write_copy(empty, _successor(path), 0o600 if private else 0o666)
        _install_successor(path)
    # A file is only ever put in place whole. SQLite would take an empty one as new, and delete its log.
    if path.stat().st_size == 0:
        raise Foreign("the file is empty")
    # Look before opening to write: even closing such a connection can change the file.
    with suppress(sqlite3.OperationalError), closing(connect(path, "mode=ro", wait)) as probe:
        schema.check(probe)
    if private:
        with suppress(OSError):
            path.chmod(0o600)
    connection = connect(path, "mode=rw", wait)
    try:
        version = schema.check(connection)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        if version < schema.version:
            _need_room_for_copy(path)
            verify(connection)
            _write_copy(connection, path.with_stem(f"{path.stem}.version-{version}"), path.stat().st_mode)
            schema.migrate(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def verify(connection: sqlite3.Connection) -> None:
    """Read every page, and raise if one is damaged."""
    if (verdict := connection.execute("PRAGMA main.quick_check(1)").fetchone()[0]) != "ok":
        raise Foreign(verdict)


def salvage(
    path: Path,
    schema: Schema,
    close: Callable[[], None] = lambda: None,
    mend: Callable[[sqlite3.Connection], None] = lambda _: None,
) -> Salvage:
    """Set a damaged file aside, and put all that can be read of it in its place.

    `close` closes the caller's connection to it, and `mend` sees to the rows that depend on
    the lost ones. With no room for the new file, this raises `OSError` or `sqlite3.Error` and moves nothing.
    """
    _need_room_for_copy(path)
    from game.storage.salvage import Remains

    remains = Remains(path)
    with closing(remains.database(schema)) as saved:
        mend(saved)
        tables = schema.tables(schema.version)
        rows = {table: saved.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables}
        _write_copy(saved, _successor(path), path.stat().st_mode)
    try:
        # Moved while open, the file is spared the checkpoint that closing would write into it.
        try:
            kept = set_aside(path, _COMPANIONS)
        except PermissionError:  # Windows moves no open file.
            close()
            kept = set_aside(path, _COMPANIONS)
    except OSError:
        if path.exists():
            _successor(path).unlink()
        raise
    close()
    _install_successor(path)
    return Salvage(kept, rows, remains.counts)


def _need_room_for_copy(path: Path) -> None:
    """On a full disk every save tries again, and must not read the whole file only to fail."""
    import shutil

    if shutil.disk_usage(path.parent).free < path.stat().st_size:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(path))


def _successor(path: Path) -> Path:
    """A whole file that waits to take the path. After a kill, the next `open_file` finds it."""
    return Path(f"{path}.next")


def _install_successor(path: Path) -> None:
    for ending in _COMPANIONS:
        Path(f"{path}{ending}").unlink(missing_ok=True)
    _successor(path).rename(path)


def _write_copy(source: sqlite3.Connection, path: Path, mode: int) -> None:
    """Leave either no copy or a whole one."""
    draft = Path(f"{path}.tmp")
    try:
        draft.unlink(missing_ok=True)
        os.close(os.open(draft, os.O_CREAT | os.O_WRONLY, mode & 0o666 | 0o600))
        with closing(connect(draft, "mode=rw", 0)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
