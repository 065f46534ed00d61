"""The player's data folder: the settings, the library and the puzzles."""

import sys
import time
from pathlib import Path

from game.storage.library import Library
from game.storage.problems import Problem, Problems
from game.storage.puzzle_book import PuzzleBook
from game.storage.settings import Settings, SettingsFile
from game.storage.windows_folder import real_folder

RETRY_SECONDS = 2.0


def default_folder() -> Path:
    import platformdirs

    usual = platformdirs.user_data_path("quadrille", appauthor=False)
    return real_folder(usual) if sys.platform == "win32" else usual


class Store:
    def __init__(self, data_dir: Path | None = None) -> None:
        self.folder = (data_dir or default_folder()).absolute()
        self._problems = Problems()
        self._settings = SettingsFile(self.folder / "settings.json", self._problems)
        self.library = Library(self.folder / "library.sqlite3", self._problems)
        self.puzzles = PuzzleBook(self.folder / "puzzles.json", self._problems)
        self._retried = time.monotonic()

    @property
    def settings(self) -> Settings:
        """This window's settings. Another window's changes are kept in the file for the next start."""
        return self._settings.current

    def change(self, **fields: object) -> None:
        self._settings.change(fields)

    def take_problems(self) -> list[Problem]:
        """What the player has not been told yet. Call it every frame: it also retries failed saves."""
        if time.monotonic() - self._retried >= RETRY_SECONDS:
            self._settings.flush()
            self.library.flush()
            self.puzzles.flush()
            self._retried = time.monotonic()
        return self._problems.take()

    def close(self) -> None:
        self._settings.flush()
        self.puzzles.flush()
        self.library.close()
