"""The days of the daily challenges: their keys, which of them count for a streak, and the streak."""

import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Literal, NamedTuple

from game.core.words import N_
from game.rules.fleet_puzzle import FLEET_PUZZLE
from game.rules.in_a_row import GOMOKU
from game.rules.lines import LINES

Part = Literal["lines", "gomoku", "fleet"]


class Heading(NamedTuple):
    game: str
    title: str


PARTS: dict[Part, Heading] = {
    "lines": Heading(LINES.game, N_("Lines in 40 moves")),
    "gomoku": Heading(GOMOKU.game, N_("Find the win")),
    "fleet": Heading(FLEET_PUZZLE.game, N_("Fleet puzzle")),
}
ON_TIME = "on-time/"
"""With a date, the key of the award for a day that counts for the streak."""
ONE_DAY = timedelta(days=1)
_GRACE = timedelta(hours=1)
"""Whoever is still playing at midnight does not lose the day."""


def today() -> date:
    return date.fromtimestamp(time.time())


def key_of(day: date, part: Part) -> str:
    return f"daily/{day}/{part}"


def day_on_time(challenge: str, when: float) -> date | None:
    """The challenge's day, if it is a daily one and that day was not over at this moment."""
    moment = datetime.fromtimestamp(when)
    days = (moment.date(), (moment - _GRACE).date())
    return next((day for day in days if any(challenge == key_of(day, part) for part in PARTS)), None)


def read_days(texts: Iterable[str]) -> set[date]:
    days = set()
    for text in texts:
        with suppress(ValueError):
            days.add(date.fromisoformat(text))
    return days


def streak(days: Collection[date], day: date) -> int:
    """Days in a row up to this one, which may be still to play."""
    ordinals = {each.toordinal() for each in days}
    last, length = day.toordinal() - (day not in days), 0
    while last - length in ordinals:
        length += 1
    return length
