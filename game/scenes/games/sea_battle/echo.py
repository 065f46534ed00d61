"""Keeps the second half of a double click away from the screen that the first half brought up."""

import math

from game.ui.context import Ui
from game.ui.layout import Point, around
from game.ui.regions import Region

_SECONDS = 0.35
_REACH = 20


class EchoGuard:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._armed_at = -math.inf
        self._pointer: Point | None = None

    def arm(self) -> None:
        self._armed_at, self._pointer = self._ui.time, self._ui.regions.pointer

    def cover(self, ui: Ui) -> None:
        """Call after drawing the screen."""
        if self._pointer and ui.time - self._armed_at < _SECONDS:
            ui.add(Region("echo", around(self._pointer, _REACH), focusable=False))
            ui.redraw()
