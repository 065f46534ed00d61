"""Cuts a short stretch out of an Ogg Vorbis file, because the mixer can only decode whole files."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

_HEADER = struct.Struct("<5xBq12xB")
_CONTINUED = 1


class Page(NamedTuple):
    start: int
    stop: int
    frames: int
    """How many have been decoded by its end: 0 for the headers, and -1 if no packet ends in it."""
    continued: bool
    """Whether it opens in the middle of a packet."""


def _pages(data: bytes) -> Iterator[Page]:
    start = 0
    while start < len(data):
        flags, frames, segments = _HEADER.unpack_from(data, start)
        body = start + _HEADER.size + segments
        stop = body + sum(data[body - segments : body])
        yield Page(start, stop, frames, bool(flags & _CONTINUED))
        start = stop


class Ogg:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._pages = list(_pages(data))
        self._sound = [page for page in self._pages if page.frames > 0]
        self.frames = self._sound[-1].frames

    def cut(self, start: int, stop: int) -> tuple[bytes, int]:
        """A file that has at least these frames, and the frame at which it ends."""
        headers = max(page.stop for page in self._pages if page.frames == 0)
        # A page that ends before `start` comes first: a decoder needs one packet to warm up.
        earlier = (page.start for page in self._sound if page.frames <= start and not page.continued)
        last = next(page for page in self._sound if page.frames >= stop)
        return self._data[:headers] + self._data[max(earlier, default=headers) : last.stop], last.frames
