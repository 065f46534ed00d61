"""What the arcade needs to know to offer a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from pygame import FRect

from game.core.record import Record
from game.rules.catalogue import AnyMatch
from game.scenes.shell.shell import Shell
from game.storage.library import Entry, Library
from game.table.table import Table
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import around

if TYPE_CHECKING:
    from game.scenes.play.game_scene import GameScene
    from game.scenes.play.setup import Setup


class Lesson(NamedTuple):
    """One picture of a game's rules, with its words."""

    title: str
    text: str
    draw: Callable[[Ui, FRect], None]


class GameKind(ABC):
    name: str
    """As in the catalogue of rules, and on the command line."""
    refusals: Mapping[str, str] = MappingProxyType({})
    """Its own words for refusal codes, marked with `N_`."""
    boards_across = 1
    """How many square boards a whole position takes, side by side."""
    can_review: bool = False
    """Whether `review` has something to show."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def draw_art(self, ui: Ui, rect: FRect) -> None:
        """Its square picture at Home."""

    def draw_position(self, ui: Ui, rect: FRect, view: Any) -> None:
        """Any view of the game, at rest and taking no input, from a thumbnail to a full board.

        A game that does not draw its positions shows its picture.
        """
        self.draw_art(ui, around(rect.center, min(rect.size)))

    @abstractmethod
    def summary(self, library: Library) -> str:
        """A line about the player's results."""

    @abstractmethod
    def lessons(self) -> list[Lesson]: ...

    @abstractmethod
    def keys(self) -> list[tuple[str, str]]: ...

    @abstractmethod
    def setup(self, shell: Shell) -> Setup[Any]: ...

    @abstractmethod
    def scene(self, shell: Shell, table: Table) -> GameScene[Any]: ...

    def continue_label(self, entry: Entry) -> str:
        return _("Continue")

    def level_name(self, level: str) -> str:
        return _("Computer")

    def review(self, shell: Shell, record: Record) -> None:  # noqa: B027
        """Opens the coach's review of a game, over the present screen."""

    def saved(self, shell: Shell, game_id: str, record: Record, match: AnyMatch) -> None:  # noqa: B027
        """Called after each autosave, for a game that keeps more than its record."""
