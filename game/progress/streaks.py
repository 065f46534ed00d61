"""Days in a row with a line cleared on the day's board."""

from collections.abc import Iterable
from datetime import date

from game.storage.library import Daily


def scored_days(games: Iterable[Daily]) -> set[date]:
    """A day counts from its first line, so that nobody has to lose by midnight to keep a streak."""
    return {game.day for game in games if game.score}


def streak(games: Iterable[Daily], day: date) -> int:
    """Days in a row up to this one, which may be still to play."""
    days = {scored.toordinal() for scored in scored_days(games)}
    last = day.toordinal() if day.toordinal() in days else day.toordinal() - 1
    length = 0
    while last - length in days:
        length += 1
    return length


def tries(games: Iterable[Daily], day: date) -> int:
    return sum(game.day == day for game in games)
