"""One screen giving way to another."""

from pygame import Surface

from game.ui import painters
from game.ui.motion import ease_in_out

_SECONDS = 0.18
_LEFT_AT_FIRST = 0.92


class Fade:
    """The new screen is painted on `goal`, only where it changes, and each frame takes the window nearer."""

    def __init__(self, goal: Surface, began: float) -> None:
        self.goal, self._began = goal, began
        self._left = 1.0
        """The old screen's share of the window."""

    def advance(self, window: Surface, time: float) -> bool:
        """Returns whether there is more to go."""
        left = _LEFT_AT_FIRST * (1 - ease_in_out((time - self._began) / _SECONDS))
        painters.picture(window, (0, 0, *window.size), self.goal, round(255 * (1 - left / self._left)))
        self._left = left
        return left > 0
