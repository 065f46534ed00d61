"""Where the lines of a label go. Most labels stay put from frame to frame, so the answers are kept."""

from functools import lru_cache
from typing import Literal, NamedTuple

from game.ui import fonts
from game.ui.fonts import Face
from game.ui.theme import Style

Align = Literal["left", "centre", "right"]

_SHARES = {"left": 0, "centre": 0.5, "right": 1}
_LEADING = 1.12
"""From line to line of a wrapped label, in font sizes."""


class Setting(NamedTuple):
    face: Face
    lines: list[tuple[str, tuple[int, int]]]
    """Each with the top left corner of its picture, in pixels."""
    extent: tuple[float, float, float, float]
    """In units."""
    cut: bool


@lru_cache(maxsize=256)
def face_of(style: Style, scale: float) -> Face:
    size = max(6, round(style.size * scale))
    return Face(size, style.bold, size * style.tracking)


@lru_cache(maxsize=512)
def set_label(text: str, rect: tuple[float, ...], style: Style, align: Align, scale: float) -> Setting:
    """Centred vertically. Too long, it wraps if the rectangle is high enough, or else is cut."""
    left, top, across, down = rect
    face, room = face_of(style, scale), round(across * scale) + 1
    whole = _wrap(text, face, room, int((down / style.size - 1) / _LEADING) + 1)
    shown = whole or (fonts.shorten(text, face, room),)
    size, share = face.size / scale, _SHARES[align]
    widths = [fonts.measure(line, face) / scale for line in shown]
    height = size * (1 + _LEADING * (len(shown) - 1))
    y, lines = top + (down - height) / 2, []
    for index, (line, width) in enumerate(zip(shown, widths, strict=True)):
        baseline = round((y + size * (index * _LEADING + (1 + fonts.CAP_HEIGHT) / 2)) * scale)
        x = round((left + (across - width) * share) * scale)
        lines.append((line, (x, baseline - round(face.size * fonts.BASELINE))))
    return Setting(face, lines, (left + (across - max(widths)) * share, y, max(widths), height), not whole)


def _wrap(text: str, face: Face, room: int, most: int) -> tuple[str, ...]:
    """No lines if it does not fit."""
    if fonts.measure(text, face) <= room:
        return (text,)
    if most < 2 or fonts.widest_word(text, face) > room:
        return ()
    facts = tuple(text.split(" · "))
    if len(facts) == 2 and all(fonts.measure(fact, face) <= room for fact in facts):
        return facts  # Better than a break between a number and its unit.
    lines = fonts.wrap(text, face, room)
    return lines if len(lines) <= most else ()
