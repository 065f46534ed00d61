"""Drawn pictures, kept until they take too much memory."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from pygame import Surface

from game.ui.ration import NOT_YET, Ration

_OVERHEAD = 400


class PictureCache:
    def __init__(self) -> None:
        self._pictures: OrderedDict[Hashable, Surface] = OrderedDict()
        self._used = 0
        self._budget = 16 << 20
        self._ration: Ration | None = None
        self.clock: Callable[[], float] = time.perf_counter

    def get(self, key: Hashable, make: Callable[[], Surface]) -> Surface:
        if (picture := self._pictures.get(key)) is not None:
            self._pictures.move_to_end(key)
            return picture
        picture = make() if self._ration is None else self._ration.make(make, self.clock)
        if picture is NOT_YET:
            return picture
        self._pictures[key] = picture
        self._used += _weight(picture)
        while self._used > self._budget and len(self._pictures) > 1:
            self._used -= _weight(self._pictures.popitem(last=False)[1])
        return picture

    @contextmanager
    def rationed(self, ration: Ration | None) -> Iterator[None]:
        """Once the ration is spent, `get` gives `NOT_YET` for what it would have to make."""
        outer, self._ration = self._ration, ration
        try:
            yield
        finally:
            self._ration = outer

    def reset(self, window_pixels: int) -> None:
        """Forget everything, and allow about four windows' worth from now on."""
        self._pictures.clear()
        self._used, self._budget = 0, max(16 << 20, window_pixels * 16)


def _weight(picture: Surface) -> int:
    return picture.get_pitch() * picture.height + _OVERHEAD


PICTURES = PictureCache()
