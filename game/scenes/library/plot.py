"""Figures over time: a dot for each game, and a line for their running average."""

import math
from collections.abc import Callable

from pygame import FRect

from game.progress.statistics import Series
from game.scenes.wording import joined
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import date
from game.ui.layout import Point, Stack, around, inset
from game.ui.regions import Region

_MOST_DOTS = 200
"""Of more games, only the latest are drawn."""
_SMALL = theme.NOTE.sized(13)


def _round_step(least: float) -> int:
    power = 10 ** max(0, math.floor(math.log10(max(1, least))))
    return next(int(power * factor) for factor in (1, 2, 5, 10) if power * factor >= least)


def draw_plot(ui: Ui, rect: FRect, series: Series, spell: Callable[[float], str]) -> None:
    values, times = series.values[-_MOST_DOTS:], series.times[-_MOST_DOTS:]
    step = _round_step(max(values) / 5)
    levels = range(0, max(step, math.ceil(max(values))) + step, step)
    frame = Stack(rect)
    frame.top(10)
    axis = frame.left(max(ui.text_width(spell(level), _SMALL) for level in levels), 10)
    dates = frame.bottom(18, 10)
    field = inset(frame.rest, 10, 0)

    def point(index: int, value: float) -> Point:
        across = index / (len(values) - 1) if len(values) > 1 else 0.5
        return field.x + field.width * across, field.bottom - field.height * value / levels[-1]

    for level in levels:
        y = point(0, level)[1]
        ui.rule(FRect(frame.rest.x, y, frame.rest.width, 1))
        ui.text(spell(level), FRect(axis.x, y - 9, axis.width, 18), _SMALL, "right")
    ui.text(date(times[0]), dates, _SMALL)
    if date(times[-1]) != date(times[0]):
        ui.text(date(times[-1]), dates, _SMALL, "right")
    dots = [point(index, value) for index, value in enumerate(values)]
    for dot in dots:
        ui.disc(dot, 10 if len(dots) < 60 else 6, theme.FOCUS, 0.8)
    if len(dots) > 1:
        averages = series.running_average[-_MOST_DOTS:]
        ui.stroke([point(index, value) for index, value in enumerate(averages)], theme.ACCENT, 3)
    column = field.width / max(1, len(dots) - 1)
    for index, dot in enumerate(dots):
        strip = around((dot[0], field.centery), column, field.height + 20).clip(rect)
        ui.add(Region(f"dot {index}", strip, focusable=False))
        if ui.hovered(f"dot {index}"):
            ui.ring(dot, 18, theme.TEXT, 2)
            ui.tip = (joined(spell(values[index]), date(times[index])), around(dot, 18))
