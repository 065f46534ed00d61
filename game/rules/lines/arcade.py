"""What Arcade deals, level by level. A change to any figure here changes saved games."""

from typing import NamedTuple

from game.core.rng import Rng
from game.rules.lines.options import LinesOptions
from game.rules.lines.pieces import BOMB, JOKER, MOST_COLOURS, STONE

LINES_A_LEVEL = 5
DAMAGE_POINTS = 5
"""For each stone broken, and each ball that a bomb destroys."""

_JOKERS, _BOMBS = 7, 9
"""In a hundred new pieces."""


class Level(NamedTuple):
    colours: int
    arrivals: int
    stones: int = 0
    """In a hundred new pieces."""


# What each level adds to the options. Past the last, only the stones grow.
_LEVELS = (
    Level(0, 0, 0),
    Level(0, 0, 5),
    Level(1, 0, 5),
    Level(1, 0, 8),
    Level(2, 0, 8),
    Level(2, 0, 11),
    Level(2, 1, 11),
    Level(2, 1, 14),
    Level(2, 2, 14),
)
_MORE_STONES, _MOST_STONES = 4, 60


def level_number(lines: int) -> int:
    return 1 + lines // LINES_A_LEVEL


def level_at(options: LinesOptions, lines: int) -> Level:
    """What is dealt after so many lines. Outside Arcade it never changes."""
    if not options.arcade or not options.arrivals:
        return Level(options.colours, options.arrivals)
    number = level_number(lines)
    added, beyond = _LEVELS[:number][-1], max(0, number - len(_LEVELS))
    return Level(
        min(MOST_COLOURS, options.colours + added.colours),
        options.arrivals + added.arrivals,
        min(_MOST_STONES, added.stones + _MORE_STONES * beyond),
    )


def deal(rng: Rng, options: LinesOptions, level: Level) -> int:
    colour = 1 + rng.below(level.colours)
    if not options.arcade:
        return colour
    roll = rng.below(100)
    for piece, share in ((JOKER, _JOKERS), (BOMB + colour, _BOMBS), (STONE, level.stones)):
        if (roll := roll - share) < 0:
            return piece
    return colour
