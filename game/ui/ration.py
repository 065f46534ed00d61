"""The time that one frame may spend on making pictures, so that a new screen's art comes over several."""

from collections.abc import Callable

from pygame import SRCALPHA, Surface

NOT_YET = Surface((0, 0), SRCALPHA)
"""Stands in for a picture that a later frame will make. It is never a part of another picture."""

_LITTLE_WORK = 0.003
"""With more than this of its own work done, a picture is finished rather than begun again."""


class _PutOff(Exception):
    """Leaves a picture that is half made. Its finished parts stay in the cache."""


class Ration:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self.fell_short = False
        self._began: float | None = None
        """When the picture that is being made was begun."""
        self._parts = 0.0
        """The time that its finished parts took."""

    def make(self, make: Callable[[], Surface], clock: Callable[[], float]) -> Surface:
        if self._began is not None:
            return self._make_part(make, clock, self._began)
        if self._seconds > 0:
            self._began, self._parts = clock(), 0
            try:
                return make()
            except _PutOff:
                pass
            finally:
                self._seconds -= clock() - self._began
                self._began = None
        self.fell_short = True
        return NOT_YET

    def _make_part(self, make: Callable[[], Surface], clock: Callable[[], float], began: float) -> Surface:
        now, parts = clock(), self._parts
        if now - began > self._seconds and now - began - parts < min(parts, _LITTLE_WORK):
            raise _PutOff
        part = make()
        self._parts = parts + clock() - now
        return part
