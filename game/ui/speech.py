"""A speech bubble."""

from typing import Literal

from pygame import FRect

from game.ui import theme
from game.ui.context import Ui
from game.ui.layout import Stack, around
from game.ui.motion import clamp

_BUBBLE = theme.Role("bubble")
_STYLE = theme.STRONG.sized(14).tinted(theme.Role("on_bubble"))
_PADDING, _LINE, _TAIL = 11, 17, 14


def speech_fits(ui: Ui, room: FRect, text: str) -> bool:
    """In two lines."""
    return len(ui.wrap(text, room.width - 2 * _PADDING, _STYLE)) <= 2


def draw_speech(ui: Ui, room: FRect, text: str, tail: Literal["left", "up"] = "left") -> None:
    """At the left end of `room`, or under a speaker at its right."""
    lines = ui.wrap(text, room.width - 2 * _PADDING, _STYLE)
    width = min(room.width, max(96, *(ui.text_width(line, _STYLE) + 2 * _PADDING + 1 for line in lines)))
    place = Stack(room).left(width) if tail == "left" else Stack(room).right(width)
    bubble = around(place.center, width, clamp(room.height, _LINE * len(lines) + 6, _LINE * len(lines) + 15))
    if tail == "up":
        bubble.top = room.top
    opacity = ui.ease("speech", 1, 0.2, start=0)
    root = bubble.midleft if tail == "left" else (bubble.right - 44, bubble.top)
    ui.sprite("sprites/speech-tail", around(root, _TAIL), opacity, colour=_BUBBLE)
    ui.box(bubble, _BUBBLE, 12, opacity=opacity)
    rows = Stack(around(bubble.center, width - 2 * _PADDING, _LINE * len(lines)))
    for line in lines:
        ui.text(line, rows.top(_LINE), _STYLE, "centre", opacity)
