"""Choosing the clocks of a network game."""

from collections.abc import Callable

from game.ui.form import Form
from game.ui.i18n import _

Clock = tuple[int, int]
"""Each player's seconds, and the seconds added for a move."""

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
