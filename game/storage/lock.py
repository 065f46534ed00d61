"""A lock between processes. Standard library only: the first run takes it before anything is installed."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path


@contextmanager
def locked(path: Path, wait: float) -> Iterator[None]:
    """Hold the lock on a file, or raise `TimeoutError` after `wait` seconds.

    SQLite's lock works on every system and dies with its process. Where the file cannot be
    locked at all, the work goes ahead, and fails for its own reason if it must.
    """
    with ExitStack() as stack:
        try:
            holder = stack.enter_context(closing(sqlite3.connect(path, timeout=wait, isolation_level=None)))
            holder.execute("PRAGMA journal_mode = OFF")
            holder.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise TimeoutError(str(path)) from error
        yield
