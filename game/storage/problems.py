"""What went wrong with the player's files. Storage collects these and carries on."""

import errno
import sqlite3
from pathlib import Path
from typing import NamedTuple

_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_READ_ONLY = (errno.EACCES, errno.EPERM, errno.EROFS)


class Problem(NamedTuple):
    code: str
    """settings, library or puzzles with _damaged or _newer; library_empty; game_damaged; or cannot_save."""
    path: Path
    """The file; for a damaged one, where it is kept now."""
    detail: str = ""
    """For cannot_save: disk_full, read_only, locked or other. For game_damaged: the game's id.

    For library_damaged, once it is salvaged: the games saved whole, of all, as in 7/9, or 7/ if the
    total is unknown.
    """


class Problems:
    """Tells of each cause once, however many saves it stops."""

    def __init__(self) -> None:
        self._new: list[Problem] = []
        self._told: set[Problem] = set()
        self._unsaved: dict[Path, set[str]] = {}

    def add(self, code: str, path: Path, detail: str = "") -> None:
        if (problem := Problem(code, path, detail)) not in self._told:
            self._told.add(problem)
            self._new.append(problem)

    def cannot_save(self, path: Path, cause: str) -> None:
        if not any(cause in causes for causes in self._unsaved.values()):
            self._new.append(Problem("cannot_save", path, cause))
        self._unsaved.setdefault(path, set()).add(cause)

    def saved(self, path: Path) -> None:
        """Saving works again, so the next failure is news."""
        self._unsaved.pop(path, None)

    def take(self) -> list[Problem]:
        new, self._new = self._new, []
        return new


def cause_of(error: OSError | sqlite3.Error) -> str:
    """Why a write failed, as the detail of cannot_save."""
    if isinstance(error, TimeoutError):
        return "locked"
    if isinstance(error, OSError):
        return "disk_full" if error.errno in _FULL else "read_only" if error.errno in _READ_ONLY else "other"
    name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
    # SQLite reports a quota, and a full disk under its shared-memory file, as plain write errors.
    if name in ("FULL", "IOERR_WRITE", "IOERR_SHMSIZE", "IOERR_SHMOPEN"):
        return "disk_full"
    if name.startswith(("READONLY", "CANTOPEN", "PERM")):
        return "read_only"
    return "locked" if name.startswith(("BUSY", "LOCKED", "PROTOCOL")) else "other"
