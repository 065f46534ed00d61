"""Drawn pictures, kept until they take too much memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

from pygame import Surface

_OVERHEAD = 400


class PictureCache:
    def __init__(self) -> None:
        self._pictures: OrderedDict[Hashable, Surface] = OrderedDict()
        self._used = 0
        self._budget = 16 << 20

    def get(self, key: Hashable, make: Callable[[], Surface]) -> Surface:
        if (picture := self._pictures.get(key)) is not None:
            self._pictures.move_to_end(key)
            return picture
        picture = self._pictures[key] = make()
        self._used += _weight(picture)
        while self._used > self._budget and len(self._pictures) > 1:
            self._used -= _weight(self._pictures.popitem(last=False)[1])
        return picture

    def reset(self, window_pixels: int) -> None:
        """Forget everything, and allow about four windows' worth from now on."""
        self._pictures.clear()
        self._used, self._budget = 0, max(16 << 20, window_pixels * 16)


def _weight(picture: Surface) -> int:
    return picture.get_pitch() * picture.height + _OVERHEAD


PICTURES = PictureCache()
