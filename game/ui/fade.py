"""One screen giving way to another."""

from pygame import Surface

from game.ui import painters
from game.ui.motion import ease_in_out

_SECONDS = 0.18
_LEFT_AT_FIRST = 0.92
_LONGEST_STRIDE = 0.5


class Fade:
    """The new screen is painted on `goal`, only where it changes, and each frame takes the window nearer."""

    def __init__(self, goal: Surface, began: float) -> None:
        self.goal, self._began = goal, began
        self._left = 1.0
        """The old screen's share of the window."""

    def advance(self, window: Surface, time: float, art_is_due: bool) -> bool:
        """Returns whether there is more to go. It goes on while art is due, to bring that in softly."""
        left = _LEFT_AT_FIRST * (1 - ease_in_out((time - self._began) / _SECONDS))
        share = 1 - left / self._left if self._left else 1
        alpha = round(255 * (min(share, _LONGEST_STRIDE) if art_is_due else share))
        painters.picture(window, (0, 0, *window.size), self.goal, alpha)
        self._left = left
        return left > 0 or art_is_due
