"""Choosing a game's clocks, and showing them."""

import math
from collections.abc import Callable

from pygame import FRect

from game.scenes.wording import time_text
from game.table.table import Clocks
from game.ui import theme
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import _
from game.ui.layout import Stack, inset

Clock = tuple[int, int]
"""Each player's seconds, and the seconds added for a move."""

_HURRY_SECONDS = 10
_CLOCKS: tuple[Clock | None, ...] = (None, (60, 2), (180, 2), (300, 3), (600, 5), (900, 10), (1800, 20))


def clock_name(clock: Clock | None) -> str:
    if clock is None:
        return _("No clock")
    (minutes, seconds), in_seconds = divmod(clock[0], 60), _("{count} s")
    start = in_seconds.format(count=clock[0]) if seconds else _("{count} min").format(count=minutes)
    return f"{start} + {in_seconds.format(count=clock[1])}" if clock[1] else start


def draw_clock_choice(form: Form, clock: Clock | None, choose: Callable[[Clock | None], None]) -> None:
    place = _CLOCKS.index(clock) if clock in _CLOCKS else 0
    form.slider(
        "clock", _("Clock"), clock_name(clock), place, range(len(_CLOCKS)), lambda i: choose(_CLOCKS[i])
    )


class ClockWatch:
    """Draws again when a clock's figure changes, and ticks out a player's last seconds."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._figures: list[int] = []

    def update(self, clocks: Clocks | None, mine: tuple[int, ...]) -> None:
        figures = [math.ceil(clocks.seconds(seat)) for seat in (0, 1)] if clocks else []
        for seat in mine if figures and self._figures else ():
            if figures[seat] < self._figures[seat] <= _HURRY_SECONDS + 1:
                self._ui.audio.play("tick")
        if figures != self._figures:
            self._figures = figures
            self._ui.redraw()


def draw_clock(ui: Ui, rect: FRect, seconds: float, running: bool, name: str = "") -> None:
    colour = theme.BAD if seconds <= _HURRY_SECONDS else theme.ACCENT if running else theme.TEXT
    ui.box(rect, theme.CARD if name else theme.WELL, 10, colour if running else theme.CARD_EDGE, 1.5)
    lines = Stack(inset(rect, 8 if name else 2, 4))
    if name:
        ui.text(name, lines.top(15), theme.NOTE.sized(12), "centre")
    ui.text(time_text(math.ceil(seconds)), lines.rest, theme.SUBHEADING.tinted(colour), "centre")
