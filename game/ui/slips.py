"""Input that the player did not mean: the rest of a double click, and words typed where there is no field."""

import math

from game.ui.keys import Key
from game.ui.layout import Point, around
from game.ui.regions import Region, Regions

DOUBLE_CLICK_SECONDS = 0.4
_SLOWEST_DOUBLE_CLICK = 0.9
"""The slowest that Windows lets a user choose."""
_TREMOR = 8
"""How far the pointer may drift within a double click."""
_TYPING_PAUSE = 1.0


class Clicks:
    def __init__(self) -> None:
        self._at = -math.inf
        self._point: Point = (0, 0)
        self._layer = ""
        self._seen: set[tuple[str, str]] = set()
        """The controls that were there for the first click."""
        self._double = False

    def move(self, point: Point) -> None:
        if math.dist(point, self._point) > _TREMOR:
            self._at = -math.inf

    def lands_on_news(self, now: float, regions: Regions, target: Region | None) -> bool:
        """Whether a press would act on what appeared under the pointer since the last one."""
        if now - self._at > _SLOWEST_DOUBLE_CLICK:
            return False
        return self._layer != regions.top_layer or bool(
            target and (target.key, target.label) not in self._seen
        )

    def press(self, now: float, regions: Regions, point: Point) -> bool:
        """Returns whether this is the second click of a quick pair."""
        self._double = not self._double and now - self._at < DOUBLE_CLICK_SECONDS
        near = around(point, 2 * _TREMOR)
        self._at, self._point, self._layer = now, point, regions.top_layer
        self._seen = {(region.key, region.label) for region in regions.all if region.rect.colliderect(near)}
        return self._double


class StrayWords:
    """After a letter that meant nothing, the rest of the sentence fires no shortcut or button."""

    def __init__(self) -> None:
        self._at = -math.inf

    def begin(self, now: float) -> None:
        self._at = now

    def end(self) -> None:
        self._at = -math.inf

    def swallow(self, now: float, key: Key) -> bool:
        if now - self._at < _TYPING_PAUSE and (key.is_letter or key.name in ("space", "enter", "backspace")):
            self._at = now
            return True
        if key.name:
            self.end()
        return False
