"""The card on which the coach speaks."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from game.scenes.games.in_a_row.board import Light
from game.scenes.shell.buttons import Button, draw_buttons
from game.ui import theme
from game.ui.context import Ui
from game.ui.layout import Point, Stack, around, inset

_LEAST_HEIGHT, _TEXT = 212, theme.NOTE.sized(15)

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
    lights: tuple[Light, ...] = ()
    """The stones that it speaks of."""


def colour_of(tone: Tone) -> theme.Colour:
    return _SIGNS[tone][1] if tone in _SIGNS else theme.QUIET


def draw_sign(ui: Ui, centre: Point, width: float, tone: Tone) -> None:
    sign, colour = _SIGNS[tone]
    ui.disc(centre, width, colour)
    if sign:
        ui.text(sign, around(centre, width), theme.STRONG.sized(width * 0.66).tinted(theme.WELL), "centre")
    else:
        ui.icon("check", centre, theme.WELL, width * 0.62)


def draw_card(ui: Ui, panel: Stack, remark: Remark, choices: Sequence[Button]) -> Point:
    """Taken from the panel's top. Returns the sign's place, which the caller fills for a plain remark."""
    margin = 24 if panel.rest.width >= 380 else 18
    height = ui.paragraph_height(remark.text, panel.rest.width - 2 * margin, _TEXT) + (132 if choices else 76)
    rect = panel.top(max(_LEAST_HEIGHT if ui.bounds.height > 650 else 168, height), 14)
    ui.card(rect, highlight=remark.tone != "plain")
    rows = Stack(inset(rect, margin, 16))
    head = Stack(rows.top(44, 2))
    sign = head.left(28, 12).center
    if remark.tone != "plain":
        draw_sign(ui, sign, 28, remark.tone)
    ui.text(remark.title, head.rest, theme.SUBHEADING.sized(20))
    if choices:
        draw_buttons(ui, rows.bottom(theme.CONTROL_HEIGHT, 6).move(0, -2), choices)
    ui.paragraph(remark.text, rows, _TEXT)
    return sign
