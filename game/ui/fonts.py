"""Measuring, wrapping and drawing text in pixels, with Chinese falling back to a second font."""

import json
import math
import re
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
from pygame import Surface
from pygame.font import Font

from game.core.resources import ASSETS
from game.ui.cache import PICTURES
from game.ui.theme import RGB

BASELINE = 1.1
"""Where the baseline lies in a drawn line, in font sizes from its top."""
CAP_HEIGHT = 0.705

_FILES = {
    (True, False): "Nunito-SemiBold.ttf",
    (True, True): "Nunito-ExtraBold.ttf",
    (False, False): "NotoSansSC-Regular.otf",
    (False, True): "NotoSansSC-Bold.otf",
}
_WIDE = "\u2e80-\u9fff\uff00-\uffef"
# A line may break after a space, or after a Chinese character unless punctuation follows.
_WORD = re.compile(f"[（《“]*(?:[{_WIDE}]|[^ {_WIDE}]+)[，。、；：！？）》”]* *| +")


class Face(NamedTuple):
    size: int
    bold: bool
    tracking: float = 0

    @property
    def zoom(self) -> int:
        """Small text is set large and scaled down: whole-pixel letter widths would space it unevenly."""
        return 4 if self.size < 24 else 2 if self.size < 48 else 1


@cache
def _nunito_coverage() -> frozenset[str]:
    return frozenset(json.loads((ASSETS / "fonts" / "nunito-coverage.json").read_bytes()))


@lru_cache(maxsize=40)
def _font(nunito: bool, bold: bool, size: int) -> Font:
    return Font(ASSETS / "fonts" / _FILES[nunito, bold], size)


def forget() -> None:
    """Fonts die with `pygame.quit`."""
    _font.cache_clear()


def printable(text: str) -> str:
    """The text without what cannot be drawn: control and format characters, and lone surrogates."""
    if text.isprintable():
        return text
    spaced = (" " if char in "\t\n\r\u2028\u2029" else char for char in text)
    return "".join(char for char in spaced if unicodedata.category(char) not in ("Cc", "Cf", "Cs"))


def _runs(text: str, face: Face) -> list[tuple[Font, str]]:
    text = unicodedata.normalize("NFC", printable(text))
    runs = [
        (_font(nunito, face.bold, face.size * face.zoom), "".join(chars))
        for nunito, chars in groupby(text, _nunito_coverage().__contains__)
    ]
    return [(font, char) for font, run in runs for char in run] if face.tracking else runs


@lru_cache(maxsize=4096)
def measure(text: str, face: Face) -> int:
    return math.ceil(sum(font.size(run)[0] / face.zoom + face.tracking for font, run in _runs(text, face)))


def render(text: str, face: Face, colour: RGB) -> Surface:
    def make() -> Surface:
        size, zoom = (max(1, measure(text, face)), round(face.size * 1.5)), face.zoom
        line = Surface((size[0] * zoom, size[1] * zoom), pygame.SRCALPHA)
        x, baseline = 0.0, round(face.size * BASELINE) * zoom
        for font, run in _runs(text, face):
            if width := font.size(run)[0]:
                line.blit(font.render(run, True, colour), (round(x), baseline - font.get_ascent()))
            x += width + face.tracking * zoom
        line.fill((*colour, 0), special_flags=pygame.BLEND_RGBA_MAX)  # Or the edges would blend with black.
        return pygame.transform.smoothscale(line, size) if zoom > 1 else line

    return PICTURES.get((text, face, colour), make)


def _longest_start(text: str, face: Face, width: int, ending: str = "") -> int:
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if measure(text[:middle] + ending, face) <= width else (low, middle - 1)
    return low


def shorten(text: str, face: Face, width: int) -> str:
    if measure(text, face) <= width:
        return text
    return text[: _longest_start(text, face, width, "…")].rstrip() + "…"


@lru_cache(maxsize=512)
def widest_word(text: str, face: Face) -> int:
    return max((measure(word.rstrip(), face) for word in _WORD.findall(text)), default=0)


@lru_cache(maxsize=512)
def two_line_width(text: str, face: Face) -> int:
    words = _WORD.findall(text)
    halves = (("".join(words[:count]), "".join(words[count:])) for count in range(len(words) + 1))
    return min(max(measure(half.rstrip(), face) for half in pair) for pair in halves)


@lru_cache(maxsize=512)
def wrap(text: str, face: Face, width: int) -> tuple[str, ...]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in _WORD.findall(paragraph):
            if line and measure((line + word).rstrip(), face) > width:
                lines.append(line.rstrip())
                line = ""
            line += word
            while len(line) > 1 and measure(line.rstrip(), face) > width:
                cut = max(1, _longest_start(line, face, width))
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line.rstrip())
    return tuple(lines)
