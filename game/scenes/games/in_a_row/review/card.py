"""The card on which the coach speaks."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pygame import FRect

from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.layout import Point, Stack, around, columns, inset

CARD_HEIGHT = 212

Tone = Literal["plain", "good", "bad", "missed", "doubtful"]

_SIGNS: dict[Tone, tuple[str, theme.Colour]] = {
    "good": ("", theme.GOOD),
    "bad": ("?", theme.BAD),
    "missed": ("!", theme.ACCENT),
    "doubtful": ("?", theme.FOCUS),
}


class Remark(NamedTuple):
    title: str
    text: str
    tone: Tone = "plain"


class Choice(NamedTuple):
    key: str
    label: str
    action: widgets.Action
    main: bool = False
    enabled: bool = True


def colour_of(tone: Tone) -> theme.Colour:
    return _SIGNS[tone][1] if tone in _SIGNS else theme.QUIET


def draw_sign(ui: Ui, centre: Point, width: float, tone: Tone) -> None:
    sign, colour = _SIGNS[tone]
    ui.disc(centre, width, colour)
    if sign:
        ui.text(sign, around(centre, width), theme.STRONG.sized(width * 0.66).tinted(theme.WELL), "centre")
    else:
        ui.icon("check", centre, theme.WELL, width * 0.62)


def draw_card(ui: Ui, rect: FRect, remark: Remark, choices: Sequence[Choice]) -> Point:
    """Returns where the sign goes, which the caller draws for a plain remark."""
    ui.card(rect, highlight=remark.tone != "plain")
    rows = Stack(inset(rect, 24 if rect.width >= 380 else 18, 20))
    head = Stack(rows.top(34, 8))
    sign = head.left(28, 12).center
    if remark.tone != "plain":
        draw_sign(ui, sign, 28, remark.tone)
    ui.text(remark.title, head.rest, theme.SUBHEADING.sized(20))
    if choices:
        widths = [ui.text_width(choice.label, theme.STRONG) + 44 for choice in choices]
        places = columns(rows.bottom(theme.CONTROL_HEIGHT, 6).move(0, -2), widths, 10)
        for (key, label, action, main, enabled), place in zip(choices, places, strict=True):
            look: widgets.Look = "accent" if main else "plain"
            widgets.button(ui, key, place, label, action, look, enabled=enabled, default=main)
    styles = [theme.NOTE.sized(size) for size in (16, 15, 14, 13)]
    fitting = (s for s in styles if ui.paragraph_height(remark.text, rows.rest.width, s) <= rows.rest.height)
    ui.paragraph(remark.text, rows, next(fitting, styles[-1]))
    return sign
