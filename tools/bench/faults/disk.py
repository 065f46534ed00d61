"""What a disk can do to a program."""

import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random

if sys.platform == "linux":
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

_PAGE = 4096
_LOG_HEADER, _FRAME_HEADER = 32, 24


def fill_disk(pid: int, size: int) -> None:
    """The process can write no file beyond this size."""
    if sys.platform == "linux":
        prlimit(pid, RLIMIT_FSIZE, (size, RLIM_INFINITY))


def make_room(pid: int) -> None:
    fill_disk(pid, -1)


def zero_page(path: Path, game_columns: dict[str, str], random: Random) -> set[str]:
    """Zero one page, each kind being as likely. Returns the games that had a row on it.

    Those are found by SQLite's own `dbstat`, so that the salvage is not its own judge.
    """
    with tempfile.TemporaryDirectory() as folder:
        for file in path.parent.glob(f"{path.name}*"):
            if file.name in (path.name, f"{path.name}-wal"):
                shutil.copy(file, folder)
        logged = _logged_pages(Path(folder, f"{path.name}-wal"))
        with closing(sqlite3.connect(Path(folder, path.name))) as copy:
            kinds: dict[tuple[str, str], list[int]] = {}
            query = "SELECT name, pagetype, pageno FROM dbstat WHERE pageno <= ?"
            for name, kind, page in copy.execute(query, (path.stat().st_size // _PAGE,)):
                kinds.setdefault((name, kind), []).append(page)
            table, _ = chosen = random.choice(sorted(kinds))
            number, games = random.choice(kinds[chosen]), set()
            if table in game_columns and number not in logged:
                # A scan of the table itself goes in the order of its pages.
                rows = copy.execute(f"SELECT {game_columns[table]}, * FROM {table} NOT INDEXED")
                places = zip(rows, _pages_of_rows(copy, table), strict=True)
                games = {str(row[0]) for row, pages in places if number in pages}
    with path.open("r+b") as damaged:
        damaged.seek((number - 1) * _PAGE)
        damaged.write(bytes(_PAGE))
    return games


def _logged_pages(path: Path) -> set[int]:
    """A page that has a committed copy in the write-ahead log is not lost with the file's."""
    log, step = path.read_bytes() if path.exists() else b"", _FRAME_HEADER + _PAGE
    pages: set[int] = set()
    committed: set[int] = set()
    for start in range(_LOG_HEADER, len(log) - step + 1, step):
        if log[start + 8 : start + 16] == log[16:24]:
            pages.add(int.from_bytes(log[start : start + 4]))
            if any(log[start + 4 : start + 8]):
                committed |= pages
    return committed


def _pages_of_rows(connection: sqlite3.Connection, table: str) -> Iterator[set[int]]:
    query = "SELECT path, pageno, pagetype, ncell FROM dbstat WHERE name = ?"
    pages = {path: rest for path, *rest in connection.execute(query, (table,))}
    [(sql,)] = connection.execute("SELECT sql FROM sqlite_master WHERE name = ?", (table,))

    def walk(path: str) -> Iterator[set[int]]:
        number, kind, cells = pages[path]
        for cell in range(cells + 1):
            if kind == "internal":
                yield from walk(f"{path}{cell:03x}/")
            if cell < cells and (kind == "leaf" or "WITHOUT ROWID" in sql):
                yield {
                    number,
                    *(pages[other][0] for other in pages if other.startswith(f"{path}{cell:03x}+")),
                }

    return walk("/")
