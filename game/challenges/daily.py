"""The three challenges of any day, from its date alone."""

from datetime import date
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from game.ai.coach.puzzles import Puzzle, PuzzleFile
from game.ai.fleet_puzzle.generator import generate
from game.challenges.challenge import Challenge, Cost, Goal
from game.core.record import Move
from game.core.resources import ASSETS
from game.core.words import N_
from game.progress.days import PARTS, Part, key_of
from game.rules.fleet_puzzle import Grade
from game.rules.lines import LinesOptions

_FIRST_MONDAY = date(2026, 12, 21)
"""Each table starts here, and repeats in both directions."""
DEALS = ASSETS / "puzzles" / "daily-lines-1.json"
WINS = ASSETS / "puzzles" / "daily-gomoku-1.json"

LINES_OPTIONS = LinesOptions(move_limit=40)
_STAR_PERCENTS = (25, 55, 85)
"""Of the score that a deal's proof makes."""

WIN_LENGTHS = (3, 3, 3, 4, 4, 5, 5)
"""From Monday, like `FLEETS`: a week grows harder."""
_SPARE_MOVES = (6, 2, 0)
_DEFENDER = "6"
"""The strongest level that has no clock, and so answers alike on every machine."""


class Fleet(NamedTuple):
    size: int
    grade: Grade
    seconds: int
    """For three stars. Twice as long gives two."""


FLEETS = (
    Fleet(6, "easy", 90),
    Fleet(8, "easy", 150),
    Fleet(6, "medium", 150),
    Fleet(8, "easy", 150),
    Fleet(8, "medium", 270),
    Fleet(6, "hard", 270),
    Fleet(8, "hard", 480),
)


class Deal(Struct, frozen=True):
    seed: int
    score: int
    proof: str
    """Moves that make that score."""

    @property
    def limits(self) -> tuple[int, int, int]:
        """In whole tens, which are lines of five."""
        one, two, three = (self.score * percent // 1000 * 10 for percent in _STAR_PERCENTS)
        return one, two, three


class DealFile(Struct):
    version: Literal[1]
    deals: list[Deal]


@cache
def deals() -> list[Deal]:
    return msgspec.json.decode(DEALS.read_bytes(), type=DealFile).deals


@cache
def wins() -> list[Puzzle]:
    return msgspec.json.decode(WINS.read_bytes(), type=PuzzleFile).puzzles


def deal_of(day: date) -> Deal:
    return deals()[(day - _FIRST_MONDAY).days % len(deals())]


def win_of(day: date) -> Puzzle:
    return wins()[(day - _FIRST_MONDAY).days % len(wins())]


@lru_cache(maxsize=len(PARTS))
def challenge_of(day: date, part: Part) -> Challenge:
    key, (game, title) = key_of(day, part), PARTS[part]
    if part == "lines":
        deal = deal_of(day)
        return Challenge(
            key=key,
            title=title,
            idea=N_("Everyone gets this start and these colours."),
            game=game,
            options=LINES_OPTIONS,
            seed=deal.seed,
            goal=Goal.SCORE,
            limits=deal.limits,
        )
    if part == "gomoku":
        win = win_of(day)
        seat, moves = win.start().to_move, win.moves.split()
        one, two, three = (win.length + spare for spare in _SPARE_MOVES)
        return Challenge(
            key=key,
            title=title,
            idea=N_("You can win by force. Find the shortest way."),
            game=game,
            options=win.options,
            seed=day.toordinal(),
            start=tuple(Move((seat + len(moves) - index) % 2, move) for index, move in enumerate(moves)),
            seat=seat,
            level=_DEFENDER,
            limits=(one, two, three),
        )
    size, grade, seconds = FLEETS[day.weekday()]
    return Challenge(
        key=key,
        title=title,
        idea=N_("The numbers count the ship cells of each row and column. Ships never touch."),
        game=game,
        options=generate(size, grade, day.toordinal()),
        cost=Cost.SECONDS,
        limits=(None, 2 * seconds, seconds),
    )
