"""A month of the calendar, with each day's stars."""

from calendar import Calendar, monthrange
from collections.abc import Callable, Collection
from datetime import date
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.progress.days import today
from game.scenes.today.wording import WEEKDAYS
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, columns, inset
from game.ui.regions import Region
from game.ui.stars import draw_star, draw_stars

_GAP = 6


class Month(NamedTuple):
    chosen: date
    stars: Callable[[date], list[int]]
    played: Collection[date]
    """The days that count for a streak."""
    choose: Callable[[date], None]


def months_later(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def draw_month(ui: Ui, rect: FRect, month: Month) -> None:
    rows, chosen = Stack(rect), month.chosen
    for name, place in zip(WEEKDAYS, columns(rows.top(24, 6), 7, _GAP), strict=True):
        ui.text(_(name).upper(), place, theme.CAPTION, "centre")
    weeks = Calendar().monthdatescalendar(chosen.year, chosen.month)
    height = (rows.rest.height + _GAP) / len(weeks) - _GAP
    for week in weeks:
        for day, place in zip(week, columns(rows.top(height, _GAP), 7, _GAP), strict=True):
            if day.month == chosen.month:
                _draw_day(ui, place, day, month)


def _draw_day(ui: Ui, rect: FRect, day: date, month: Month) -> None:
    key, rows, style = f"day {day}", Stack(inset(rect, 4, 7 if rect.height > 70 else 2)), theme.STRONG
    head = rows.top(28)
    if day > today():
        ui.box(rect, None, outline=theme.CARD_EDGE)
        ui.text(str(day.day), head, theme.BODY.tinted(theme.DISABLED), "centre")
        return
    ui.add(Region(key, rect, click=partial(month.choose, day), focusable=False))
    chosen = day == month.chosen
    fill = theme.SELECTED if chosen else theme.mix(theme.CONTROL, theme.SELECTED, 0.6 * ui.glow(key))
    ui.box(rect, fill, outline=theme.TEXT if chosen else None, width=2)
    if day in month.played:
        ui.disc(head.center, 28, theme.ACCENT)
        style = style.tinted(theme.ON_ACCENT)
    elif day == today():
        ui.ring(head.center, 28, theme.ACCENT, 2)
    ui.text(str(day.day), head, style, "centre")
    _draw_stars(ui, rows.rest, month.stars(day))
    if chosen:
        ui.focus_ring("month", inset(rect, 2), theme.CONTROL_RADIUS - 2)


def _draw_stars(ui: Ui, rect: FRect, stars: list[int]) -> None:
    """A row for each challenge; their sum where the rows would be too small to see."""
    size = min(17, rect.height / 3)
    if not any(stars):
        draw_star(ui, rect.center, min(22, rect.height - 2), theme.CARD)
    elif size < 12:
        row = Stack(around(rect.center, 32, rect.height))
        draw_star(ui, row.left(17, 3).center, 17)
        ui.text(str(sum(stars)), row.rest, theme.STRONG.sized(15))
    else:
        for index, won in enumerate(stars):
            draw_stars(ui, (rect.centerx, rect.centery + 2 + (index - 1) * size), size, won, theme.WELL)
