"""The open screens, the dialogs over them, and the ways from one to another."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from itertools import count

from pygame import FRect

from game.core.record import Record
from game.scenes.shell.notices import Notices
from game.ui.context import Ui
from game.ui.keys import Key
from game.ui.layout import around

_SERIALS = count()
"""Each screen and dialog has a number of its own, under which its focus and motion are kept."""


class Scene(ABC):
    game: str | None = None
    """The game that New and Help are about on this screen."""
    track: str | None = None
    """Its own piece of music. Without one it has its game's, or else that of the screen below."""
    has_time = False
    """Whether stored games may be counted behind it."""
    share: Callable[[], None] | None = None
    """Stands in for Save and Export, on a screen that has more than a record."""
    least_height = 640.0
    """With less, the whole screen scrolls. A screen with a board needs none: its side panel scrolls."""

    def __init__(self, stack: SceneStack) -> None:
        self.stack = stack
        self.serial = next(_SERIALS)

    @property
    def title(self) -> str:
        return ""

    @property
    def shown_page(self) -> Hashable:
        """Another page fades in as a new screen does, while its art is made. None shows at once."""
        return None

    @property
    def chapter(self) -> str:
        """The `Lesson.chapter` at which Help opens."""
        return ""

    @property
    def game_options(self) -> object:
        """Those of the game that it shows or sets up, which may have a piece of their own."""
        return None

    @property
    def settled(self) -> bool:
        """Whether it has shown how its game ended, so that what was earned gives nothing away."""
        return True

    @abstractmethod
    def draw(self, ui: Ui, area: FRect) -> None:
        """Lay out, paint and list the controls. Called only when something may have changed."""

    def update(self, dt: float) -> None:  # noqa: B027
        """Called on every turn of the loop; calls `ui.redraw` if there is something new to show."""

    def key(self, key: Key) -> bool:
        return False

    def back(self) -> None:
        """Esc."""
        self.stack.pop()

    def record(self) -> Record | None:
        """What Save would write."""
        return None

    @property
    def reopener(self) -> Callable[[Record], None] | None:
        """Opens such a screen again for that record under another rule, if this one allows it."""
        return None

    def moves_shown(self) -> int | None:
        """How many of that record's moves are on the board, if not all."""
        return None

    def note_help(self) -> bool:
        """The computer is about to be asked about this position. Returns whether that counts as a hint."""
        return False

    def keys(self) -> list[tuple[str, str]]:
        """For Help, on a screen whose keys are not those of its game."""
        return []

    def cover(self) -> None:  # noqa: B027
        """Another screen is over it. The next `update` means that it is on top again."""

    def close(self) -> None:  # noqa: B027
        """The screen has been left for good."""


class Overlay(ABC):
    """Takes all input until it is closed."""

    lasting = False
    """Whether it stays when the screen under it changes, and when the player clicks beside it."""
    fades_in = False

    def __init__(self, stack: SceneStack) -> None:
        self.stack = stack
        self.serial = next(_SERIALS)

    @property
    def shown_page(self) -> Hashable:
        """As a screen's."""
        return None

    @abstractmethod
    def draw(self, ui: Ui) -> None: ...

    def update(self, dt: float) -> None:  # noqa: B027
        """Called on every turn of the loop."""

    def key(self, key: Key) -> bool:
        return False

    def close(self) -> None:
        if self in self.stack.overlays:
            self.stack.overlays.remove(self)


class SceneStack:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.scenes: list[Scene] = []
        self.overlays: list[Overlay] = []
        self.notices = Notices()
        self.minimised = False

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    def push(self, scene: Scene) -> None:
        """Show a screen; Esc returns to the present one."""
        self._restack([*self.scenes, scene])

    def pop(self) -> None:
        if len(self.scenes) > 1:
            self._restack(self.scenes[:-1])

    def return_to(self, scene: Scene, above: Scene | None = None) -> None:
        """Close what covers an open screen, and perhaps show another over it."""
        self._restack([*self.scenes[: self.scenes.index(scene) + 1], *filter(None, [above])])

    def open(self, overlay: Overlay) -> None:
        self.ui.audio.play("open")
        self.notices.clear_bubble()
        self.overlays.append(overlay)
        self.ui.redraw()

    def refuse(self, why: str, anchor: FRect | None = None) -> None:
        """Say why not, at the place of the attempt or else in the middle of the window."""
        self.ui.audio.play("refuse")
        self.notices.bubble(why, anchor or around(self.ui.bounds.center, 0))

    def _restack(self, scenes: list[Scene]) -> None:
        left, self.scenes = [scene for scene in self.scenes if scene not in scenes], scenes
        self.overlays[:] = [overlay for overlay in self.overlays if overlay.lasting]
        self.notices.clear_bubble()
        self.ui.redraw()
        for scene in scenes[:-1]:
            scene.cover()
        for scene in reversed(left):
            scene.close()
