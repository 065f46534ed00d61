"""A day's challenge as a row to press, at Home and in the calendar."""

from collections.abc import Callable

from pygame import FRect

from game.progress.days import PARTS, Part
from game.scenes.challenges.emblem import draw_emblem
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _, ngettext
from game.ui.layout import Stack, around, inset
from game.ui.regions import Region
from game.ui.stars import draw_stars

_PAPER = theme.Role("paper.sheet")


def streak_text(days: int) -> str:
    return ngettext("{n} day in a row", "{n} days in a row", days)


def draw_row(ui: Ui, rect: FRect, part: Part, stars: int, play: Callable[[], None], note: str = "") -> None:
    key, (game, title) = f"today {part}", PARTS[part]
    ui.add(Region(key, rect, click=play))
    rect = rect.move(0, ui.pressed(key))
    ui.box(rect, theme.mix(theme.CONTROL, theme.SELECTED, ui.glow(key)))
    row, side = Stack(inset(rect, 10, 4)), min(46, rect.height - 8)
    centre = row.left(side, 12).center
    ui.disc(centre, side, _PAPER)
    draw_emblem(ui, game, centre, side * 0.72)
    draw_stars(ui, row.right(68, 6).center, 20, stars, theme.WELL)
    words = Stack(around(row.rest.center, row.rest.width, 46 if note else 24))
    ui.text(_(title), words.top(24), theme.STRONG)
    ui.text(note, words.rest, theme.NOTE.sized(14))
    ui.focus_ring(key, rect)
