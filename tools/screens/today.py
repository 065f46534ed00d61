"""The daily challenges and their calendar."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from unittest.mock import patch

from game.challenges.daily import deal_of
from game.progress.days import PARTS, key_of
from game.progress.events import Finished
from game.rules.lines import parse_move
from game.scenes.challenges.boards import LinesChallenge
from tools.driver import Driver


@contextmanager
def clock_at(moment: datetime) -> Iterator[None]:
    """The wall clock runs on from this local time."""
    now, shift = time.time, moment.timestamp() - time.time()
    with patch.object(time, "time", lambda: now() + shift):
        yield


def play_lines(game: Driver, day: date) -> None:
    """The proof of the day's deal. Only the last move is clicked, since frames take time."""
    scene, (*moves, last) = game.scene(LinesChallenge), deal_of(day).proof.split()
    for move in moves:
        scene.submit(move, scene.place.area)
    for cell in parse_move(last, scene.grid):
        game.click(scene.place.centre(cell))
    game.wait(5, step=1)


def _earn(game: Driver, day: date, stars: tuple[int, int, int]) -> None:
    for part, count in zip(PARTS, stars, strict=True):
        game.shell.progress.finish(Finished.puzzle("daily", "", False, key_of(day, part), count))
    game.shell.progress.news.clear()


def tour(game: Driver) -> Iterator[str]:
    for number in (2, 3, 8, *range(14, 20)):
        with clock_at(datetime(2027, 5, number + (number == 8), 12)):
            _earn(game, date(2027, 5, number), (3, 1 + number % 3, number % 4))
    with clock_at(datetime(2027, 5, 20, 12)):
        game.send()
        game.open("#today lines")
        yield "today-lines"
        play_lines(game, date(2027, 5, 20))
        yield "today-lines-result"
        game.open("#back")
        game.wait(8, step=1)
        yield "today-calendar"
        game.open("#day 2027-05-08")
        yield "today-past-day"
        game.open("#today gomoku")
        yield "today-gomoku"
        game.open("#back")
        game.open("#today fleet")
        yield "today-fleet"
        game.shell.go_home()
        game.wait(1, step=0.5)
        yield "today-home"
