"""The data folder: the settings, the library, the players and the puzzles."""

import sys
import time
from pathlib import Path

from msgspec.structs import replace

from game.storage.files import storable
from game.storage.library import Library
from game.storage.library_schema import FIRST_PLAYER
from game.storage.players import Players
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
        self.players = Players(self.library, self.settings.name, self._follow_name)
        self._settings.current = replace(self.settings, name=self.players.current.name)
        self._books: dict[str, PuzzleBook] = {}
        self._retried = time.monotonic()

    @property
    def settings(self) -> Settings:
        """This window's settings. Another window's changes are kept in the file for the next start."""
        return self._settings.current

    @property
    def puzzles(self) -> PuzzleBook:
        """The present player's."""
        if (player := self.library.player) not in self._books:
            name = "puzzles.json" if player == FIRST_PLAYER else f"puzzles-{player}.json"
            self._books[player] = PuzzleBook(self.folder / name, self._problems)
        return self._books[player]

    def change(self, **fields: object) -> None:
        """The setting `name` is the present player's."""
        self._settings.change(fields)
        if "name" in fields:
            self.players.rename(self.library.player, self.settings.name)

    def take_problems(self) -> list[Problem]:
        """What the player has not been told yet. Call it every frame: it also retries failed saves."""
        if time.monotonic() - self._retried >= RETRY_SECONDS:
            self._flush_files()
            self.library.flush()
            self._retried = time.monotonic()
        return self._problems.take()

    def close(self) -> None:
        self._flush_files()
        self.library.close()

    def _flush_files(self) -> None:
        self._settings.flush()
        for book in self._books.values():
            book.flush()

    def _follow_name(self, name: str) -> None:
        if name != storable(self.settings.name.strip()):
            self._settings.change({"name": name})
