"""A screen, and a dialog over one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from itertools import count
from typing import TYPE_CHECKING

from pygame import FRect

from game.core.record import Record
from game.ui.context import Ui
from game.ui.keys import Key

if TYPE_CHECKING:
    from game.scenes.shell.shell import Shell

_SERIALS = count()
"""Each screen and dialog has a number of its own, under which its focus and motion are kept."""


class Scene(ABC):
    game: str | None = None
    """The game that New and Help are about on this screen."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.serial = next(_SERIALS)

    @property
    def title(self) -> str:
        return ""

    @abstractmethod
    def draw(self, ui: Ui, area: FRect) -> None:
        """Lay out, paint and list the controls. Called only when something may have changed."""

    def update(self, dt: float) -> None:  # noqa: B027
        """Called on every turn of the loop; calls `ui.redraw` if there is something new to show."""

    def key(self, key: Key) -> bool:
        return False

    def back(self) -> None:
        """Esc."""
        self.shell.pop()

    def record(self) -> Record | None:
        """What Save would write."""
        return None

    def moves_shown(self) -> int | None:
        """How many of that record's moves are on the board, if not all."""
        return None

    def keys(self) -> list[tuple[str, str]]:
        """For Help, on a screen whose keys are not those of its game."""
        return []

    def close(self) -> None:  # noqa: B027
        """The screen has been left for good."""


class Overlay(ABC):
    """Takes all input until it is closed."""

    lasting = False
    """Whether it stays when the screen under it changes, and when the player clicks beside it."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.serial = next(_SERIALS)

    @abstractmethod
    def draw(self, ui: Ui) -> None: ...

    def key(self, key: Key) -> bool:
        return False

    def close(self) -> None:
        if self in self.shell.overlays:
            self.shell.overlays.remove(self)
