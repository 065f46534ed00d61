"""Measuring, wrapping and drawing text in pixels, in Nunito or whichever font has what it lacks."""

import json
import math
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
from pygame import Surface
from pygame.font import Font

from game.core.emoji import AFTER_PICTOGRAPH, EMOJI, JOINER, boundaries
from game.core.resources import ASSETS
from game.ui import emoji, system_fonts
from game.ui.cache import PICTURES
from game.ui.theme import RGB

BASELINE = 1.1
"""Where the baseline lies in a drawn line, in font sizes from its top."""
CAP_HEIGHT = 0.705

_NUNITO = {False: "Nunito-SemiBold.ttf", True: "Nunito-ExtraBold.ttf"}
_CHINESE = {False: "NotoSansSC-Regular.otf", True: "NotoSansSC-Bold.otf"}
_EMOJI_WIDTH, _EMOJI_RISE = 1.3, 0.98
"""In font sizes: a picture's width, and its top over the baseline."""
_SELECTOR = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_JOINER_OR_OTHER = re.compile(f"({AFTER_PICTOGRAPH}{JOINER})|.", re.DOTALL)
_SQUARE = "[\u4e00-\u9fff，。、；：！？（）]+"
_WIDE = "\u2e80-\u9fff\uff00-\uffef"
# A line may break after a space, or after a Chinese character unless punctuation follows.
_WORD = f"[（《“]*(?:[{_WIDE}]|[^ {_WIDE}]+)[，。、；：！？）》”]* *| +"
"""Slow to compile, so that waits until a text has to be broken."""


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


class Run(NamedTuple):
    font: Font | None
    """None for an emoji."""
    text: str
    width: int
    """At the face's zoom."""


@lru_cache(maxsize=40)
def _font(file: str, size: int) -> Font:
    """A file in assets/fonts, or a full path."""
    return Font(ASSETS / "fonts" / file, size)


@lru_cache(maxsize=4096)
def _font_file(char: str, bold: bool) -> str:
    if char in _nunito_coverage():
        return _NUNITO[bold]
    in_subset = char.encode("gb2312", "ignore")
    return (None if in_subset else system_fonts.find(char, bold)) or _CHINESE[bold]


def forget() -> None:
    """Fonts die with `pygame.quit`."""
    _font.cache_clear()
    _runs.cache_clear()
    _font_file.cache_clear()
    system_fonts.forget()


def printable(text: str) -> str:
    """The text without what cannot be drawn: control and format characters, and lone surrogates.

    A joiner stays after a pictograph.
    """
    if text.isprintable():
        return text
    spaced = re.sub("[\t\n\r\u2028\u2029]", " ", text)
    return _JOINER_OR_OTHER.sub(
        lambda found: (
            found[0] if found[1] or unicodedata.category(found[0]) not in ("Cc", "Cf", "Cs") else ""
        ),
        spaced,
    )


def _letter_runs(text: str, face: Face) -> Iterator[Run]:
    for file, chars in groupby(_SELECTOR.sub("", text), lambda char: _font_file(char, face.bold)):
        font = _font(file, face.size * face.zoom)
        for run in chars if face.tracking else ["".join(chars)]:
            # Measuring loads each glyph, which is slow; these are all as wide as they are high.
            is_square = file == _CHINESE[face.bold] and re.fullmatch(_SQUARE, run)
            yield Run(font, run, len(run) * face.size * face.zoom if is_square else font.size(run)[0])


@lru_cache(maxsize=64)  # A text is drawn just after it is measured.
def _runs(text: str, face: Face) -> tuple[Run, ...]:
    return tuple(_split(text, face))


def _split(text: str, face: Face) -> Iterator[Run]:
    text, done = unicodedata.normalize("NFC", printable(text)), 0
    for found in EMOJI.finditer(text):
        if found[0] in _nunito_coverage():  # A plain © is a letter.
            continue
        yield from _letter_runs(text[done : found.start()], face)
        done = found.end()
        for part in emoji.nearest(found[0]):
            if emoji.has_picture(part):
                yield Run(None, part, round(face.size * _EMOJI_WIDTH) * face.zoom)
            else:
                yield from _letter_runs(part, face)
    yield from _letter_runs(text[done:], face)


@lru_cache(maxsize=4096)
def measure(text: str, face: Face) -> int:
    return math.ceil(sum(run.width / face.zoom + face.tracking for run in _runs(text, face)))


def render(text: str, face: Face, colour: RGB) -> Surface:
    def make() -> Surface:
        size, zoom = (max(1, measure(text, face)), round(face.size * 1.5)), face.zoom
        line = Surface((size[0] * zoom, size[1] * zoom), pygame.SRCALPHA)
        x, baseline = 0.0, round(face.size * BASELINE)
        pictures = []
        for font, run, width in _runs(text, face):
            if font is None:
                place = (int(x / zoom), baseline - round(face.size * _EMOJI_RISE))
                pictures.append((emoji.picture(run, width // zoom), place))
            elif width:
                line.blit(font.render(run, True, colour), (round(x), baseline * zoom - font.get_ascent()))
            x += width + face.tracking * zoom
        line.fill((*colour, 0), special_flags=pygame.BLEND_RGBA_MAX)  # Or the edges would blend with black.
        if zoom > 1:
            line = pygame.transform.smoothscale(line, size)
        line.blits(pictures)
        return line

    return PICTURES.get((text, face, colour), make)


def _longest_start(text: str, face: Face, width: int, ending: str = "") -> int:
    stops = boundaries(text)
    low, high = 0, len(stops) - 1
    while low < high:
        middle = (low + high + 1) // 2
        fits = measure(text[: stops[middle]] + ending, face) <= width
        low, high = (middle, high) if fits else (low, middle - 1)
    return stops[low]


def shorten(text: str, face: Face, width: int) -> str:
    if measure(text, face) <= width:
        return text
    return text[: _longest_start(text, face, width, "…")].rstrip() + "…"


@lru_cache(maxsize=512)
def widest_word(text: str, face: Face) -> int:
    return max((measure(word.rstrip(), face) for word in re.findall(_WORD, text)), default=0)


@lru_cache(maxsize=512)
def two_line_width(text: str, face: Face) -> int:
    words = re.findall(_WORD, text)
    halves = (("".join(words[:count]), "".join(words[count:])) for count in range(len(words) + 1))
    return min(max(measure(half.rstrip(), face) for half in pair) for pair in halves)


@lru_cache(maxsize=512)
def wrap(text: str, face: Face, width: int) -> tuple[str, ...]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in re.findall(_WORD, paragraph):
            if line and measure((line + word).rstrip(), face) > width:
                lines.append(line.rstrip())
                line = ""
            line += word
            while len(line) > 1 and measure(line.rstrip(), face) > width:
                cut = _longest_start(line, face, width) or boundaries(line)[1]
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line.rstrip())
    return tuple(lines)
