from datetime import date, datetime

import pytest

from game.progress.days import streak
from game.progress.events import Finished


@pytest.mark.parametrize(
    ("days", "expected"),
    [((), 0), ((25,), 1), ((23, 24), 2), ((21, 23, 24, 25), 3), ((22, 23), 0), ((25, 26, 27), 1)],
)
def test_a_streak_lives_until_a_day_is_missed(days, expected):
    assert streak({date(2026, 12, day) for day in days}, date(2026, 12, 25)) == expected


def win(window, moment, stars, helped=False):
    event = Finished.puzzle("gomoku", "", helped, "daily/2026-12-24/gomoku", stars)
    window.progress.count(event, datetime(2026, 12, *moment).timestamp())
    window.library.flush()


@pytest.mark.parametrize(
    ("moment", "stars", "counts"),
    [((24, 0, 0), 1, True), ((25, 0, 59), 1, True), ((25, 1, 1), 3, False), ((24, 12, 0), 0, False)],
)
def test_a_day_counts_for_a_star_won_on_it(window, open_window, moment, stars, counts):
    win(window, moment, stars)
    progress = open_window().progress
    assert progress.days_played() == ({date(2026, 12, 24)} if counts else set())
    assert progress.stars("daily/2026-12-24/gomoku") == stars


def test_a_hint_or_a_better_result_later_does_not_cost_the_day(window):
    win(window, (24, 12, 0), 1, helped=True)
    win(window, (28, 12, 0), 3)
    assert window.progress.days_played() == {date(2026, 12, 24)}
