"""The data folder on Windows, where the Microsoft Store's Python writes to a hidden folder of its own."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from game.storage.sqlite_file import connect

_LIBRARY = "library.sqlite3"


def real_folder(usual: Path) -> Path:
    """Where the saves really are, given the folder in %LOCALAPPDATA% that is asked for.

    Saves that a Store Python has hidden are moved to that folder, unless it has some of its own.
    Every Python finds them there, and uninstalling the Store's no longer deletes them.
    """
    packages = usual.parent / "Packages"
    copies = packages.glob(f"PythonSoftwareFoundation.Python.*/LocalCache/Local/{usual.name}")
    hidden = [folder for folder in copies if _has_saves(folder)]
    if hidden and not _has_saves(usual):
        latest = max(hidden, key=_last_saved)
        try:
            if usual.exists():
                usual.rename(f"{usual}.unused-{time.strftime('%Y%m%d-%H%M%S')}")
            latest.rename(usual)
        except OSError:  # Another window has a file open.
            return latest if latest.exists() else usual
    with suppress(OSError):
        usual.mkdir(parents=True, exist_ok=True)  # Windows tells the real path only of what exists.
        real = (usual / _LIBRARY).resolve().parent
        if real.is_relative_to(packages.resolve()):
            return real
    return usual


def _has_saves(folder: Path) -> bool:
    """Every start makes a library, so an empty one does not count."""
    if (folder / "puzzles.json").exists() or any(folder.glob("server-*.sqlite3")):
        return True
    if not (folder / _LIBRARY).exists():
        return False
    try:
        with closing(connect(folder / _LIBRARY, "mode=rw", 1)) as library:
            return library.execute("SELECT 1 FROM games LIMIT 1").fetchone() is not None
    except sqlite3.Error:  # Damaged, locked or newer: it may hold anything.
        return True


def _last_saved(folder: Path) -> float:
    return max((file.stat().st_mtime for file in folder.glob("*.sqlite3")), default=0)
