"""Fills the cache with a kernel. One process compiles it, and any other that needs it follows along."""

import importlib.util
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from game.ai import cache as disk

_PROGRESS = "progress"
"""A file that names the functions compiled so far."""
_POLL_SECONDS = 0.1
_TAKE_OVER_SECONDS = 45
"""The other process may be suspended or starved, so a wait ends after this long without progress."""


@contextmanager
def lock(folder: Path | None) -> Iterator[bool]:
    """False if another process holds the folder's lock. Where no lock can be made, everybody gets True.

    It is a transaction of SQLite, which locks alike on every system and lets go when its process dies.
    """
    with ExitStack() as stack:
        is_free = True
        try:
            if folder:
                connection = stack.enter_context(closing(sqlite3.connect(folder / "lock", timeout=0)))
                connection.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            is_free = error.sqlite_errorcode != sqlite3.SQLITE_BUSY
        yield is_free


def missing(kernels: list[Path]) -> list[Path]:
    """Those that have to be compiled, and can be."""
    return [each for each in kernels if not disk.is_ready(each)] if importlib.util.find_spec("numba") else []


class Build:
    """Of one kernel. Other threads may read `share` while it runs."""

    def __init__(self, kernel: Path) -> None:
        self._kernel = kernel
        self._done: set[str] = set()
        self.share: float | None = 0.0 if missing([kernel]) else None
        """How much of the source has been compiled; None if it all comes from the cache."""
        self.import_error: Exception | None = None
        """Why numba cannot be used."""

    def run(self) -> None:
        from game.ai import jit  # Imports numba, which is slow.

        self.import_error = jit.IMPORT_ERROR
        if not jit.IS_COMPILED:
            self.share = None
            return
        jit.listeners.append(self._note_compiled)
        if self.share is None:
            return
        with self._turn():
            for source in sorted(self._kernel.glob("[!_]*.py")):
                importlib.import_module(".".join(source.with_suffix("").parts[-5:]))  # From `game` on.
            disk.mark_ready(self._kernel)
            _write_progress(self._kernel, [])
        self._advance(list(disk.function_lines(self._kernel)))

    @contextmanager
    def _turn(self) -> Iterator[None]:
        deadline = time.monotonic() + _TAKE_OVER_SECONDS
        while True:
            if self._advance(_read_progress(self._kernel)):
                deadline = time.monotonic() + _TAKE_OVER_SECONDS
            with lock(disk.folder(self._kernel)) as is_free:
                if is_free or time.monotonic() > deadline:
                    yield
                    return
            time.sleep(_POLL_SECONDS)

    def _note_compiled(self, function: Callable[..., object]) -> None:
        """This also happens with a full cache, if that was made for another processor."""
        if disk.kernel_of(function) == self._kernel:
            self._advance([f"{function.__module__.rpartition('.')[2]}.{function.__name__}"])
            _write_progress(self._kernel, list(self._done))

    def _advance(self, names: list[str]) -> bool:
        """Returns whether any of these functions was not yet known to be compiled."""
        known, lines = len(self._done), disk.function_lines(self._kernel)
        self._done.update(names)
        self.share = sum(lines.get(name, 0) for name in self._done) / sum(lines.values())
        return len(self._done) > known


def _read_progress(kernel: Path) -> list[str]:
    folder = disk.folder(kernel)
    return ((folder and disk.read(folder / _PROGRESS)) or b"").decode().split()


def _write_progress(kernel: Path, names: list[str]) -> None:
    if folder := disk.folder(kernel):
        disk.write(folder / _PROGRESS, " ".join(names).encode())
