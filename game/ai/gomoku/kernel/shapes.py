"""Lookup tables: what a stone on an empty point would make along one line, and along all four.

A *line* is a number for the ten points around the empty one. Its *shape* is what the stone would make there.
A point's four shapes, packed into one number, are its *cross*. Its *threat* says how forcing the move would
be. A *rating* is `cross << THREAT_BITS | threat`.

This module needs numpy but not numba, so the first levels read its tables too.
"""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Table: TypeAlias = NDArray[np.int64]

REACH = 5
"""Four points each way for a five, and one more to see an overline."""


class Shape:
    """A closed shape can grow only into a closed one; wider ones have more ways to stay open."""

    DEAD, OVERLINE, ONE, OPEN_ONE, TWO, OPEN_TWO, WIDE_TWO, WIDEST_TWO = range(8)
    THREE, WIDE_CLOSED_THREE, OPEN_THREE, WIDE_THREE, FOUR, OPEN_FOUR, TWO_FOURS, FIVE = range(8, 16)


SHAPE_BITS = 4
SHAPES = 1 << SHAPE_BITS
SHAPE_MASK = SHAPES - 1

# Compiled code reads module constants, but not a class's.
OPEN_THREE_SHAPE, WIDE_THREE_SHAPE = Shape.OPEN_THREE, Shape.WIDE_THREE
FOUR_SHAPE, OPEN_FOUR_SHAPE, FIVE_SHAPE = Shape.FOUR, Shape.OPEN_FOUR, Shape.FIVE

THREAT_BITS = 4
THREAT_MASK = (1 << THREAT_BITS) - 1
THREATS = 10
ILLEGAL, QUIET, THREE, OPEN_THREE, DOUBLE_THREE, FOUR, FOUR_PLUS, FOUR_THREE, OPEN_FOUR, FIVE = range(THREATS)
"""ILLEGAL is a taken point or a sure foul. FOUR_PLUS also builds another line. Two fours are OPEN_FOUR."""

# A line is `HALVES * behind + ahead`. Each half is its points as a number in base 3, the nearest lowest,
# plus HALF_STARTS[n] if only n of them are on the board.
HALF_STARTS = (363, 360, 351, 324, 243, 0)
HALVES = 364
LINES = HALVES * HALVES
DIGITS = (*(HALVES * 3**n for n in reversed(range(REACH))), 0, *(3**n for n in range(REACH)))
"""What a stone of side 0 adds to a line, from five steps back to five ahead. Side 1 adds twice that."""

EMPTY, OWN, BLOCKED = range(3)


@cache
def line_shapes(side: int, exact: bool, restricted: bool) -> Table:
    """The shape of every line for one side."""
    halves = np.zeros(HALVES, np.int64)
    for room, start in enumerate(HALF_STARTS):
        numbers = np.arange(3**room)
        for place in range(REACH):
            mark = np.array([EMPTY, OWN + side, BLOCKED - side])[numbers // 3**place % 3]
            halves[start : start + 3**room] += (mark if place < room else BLOCKED) * 3**place
    shapes: Table = classify(exact, restricted)[np.add.outer(halves * 3**REACH, halves).ravel()]
    return shapes


@cache
def classify(exact: bool, restricted: bool) -> Table:
    """The shape of ten points, indexed in base 3: five on one side of the stone, then five on the other.

    Each is EMPTY, OWN or BLOCKED, the nearest lowest. `exact` means that an overline does not win, and
    `restricted` that renju's fouls apply. It works back from five: a shape is named after the best that
    one more stone makes of it.
    """
    lines = np.arange(3 ** (2 * REACH))
    powers = 3 ** np.arange(2 * REACH)[:, None]
    marks = lines // powers % 3
    run = 1 + sum(np.cumprod(half == OWN, axis=0).sum(axis=0) for half in (marks[:REACH], marks[REACH:]))
    shapes = np.where(run >= 5, Shape.FIVE, Shape.DEAD)
    if exact:
        shapes[run > 5] = Shape.OVERLINE
    grown = np.where(marks == EMPTY, lines + powers, lines)

    def ways(lowest: int, highest: int) -> Table:
        count: Table = ((shapes >= lowest) & (shapes <= highest))[grown].sum(axis=0)
        return count

    def name(count: Table, *by_count: int) -> None:
        chosen = (shapes == Shape.DEAD) & (count > 0)
        shapes[chosen] = np.array(by_count)[np.minimum(count[chosen], len(by_count)) - 1]

    name(ways(Shape.FIVE, Shape.FIVE), Shape.FOUR, Shape.OPEN_FOUR)
    if restricted:
        shapes[(shapes == Shape.OPEN_FOUR) & (run != 4)] = Shape.TWO_FOURS
    name(ways(Shape.OPEN_FOUR, Shape.OPEN_FOUR), Shape.OPEN_THREE, Shape.WIDE_THREE)
    name(ways(Shape.FOUR, Shape.TWO_FOURS), Shape.THREE, Shape.THREE, Shape.WIDE_CLOSED_THREE)
    name(
        ways(Shape.OPEN_THREE, Shape.WIDE_THREE),
        Shape.OPEN_TWO,
        Shape.OPEN_TWO,
        Shape.WIDE_TWO,
        Shape.WIDEST_TWO,
    )
    name(ways(Shape.THREE, Shape.WIDE_CLOSED_THREE), Shape.TWO)
    name(ways(Shape.OPEN_TWO, Shape.WIDEST_TWO), Shape.OPEN_ONE)
    name(ways(Shape.TWO, Shape.TWO), Shape.ONE)
    return shapes


@cache
def cross_ratings(restricted: bool) -> Table:
    """The rating of every cross."""
    crosses = np.arange(SHAPES**4)
    members = (crosses >> SHAPE_BITS * np.arange(4)[:, None] & SHAPE_MASK).astype(np.uint8)

    def count(lowest: int, highest: int) -> Table:
        found: Table = ((members >= lowest) & (members <= highest)).sum(axis=0)
        return found

    fours = count(Shape.FOUR, Shape.TWO_FOURS) + count(Shape.TWO_FOURS, Shape.TWO_FOURS)
    threes = count(Shape.OPEN_THREE, Shape.WIDE_THREE)
    cases = {
        FIVE: count(Shape.FIVE, Shape.FIVE) > 0,
        ILLEGAL: ((fours > 1) | (count(Shape.OVERLINE, Shape.OVERLINE) > 0)) & restricted,
        OPEN_FOUR: (fours > 1) | (count(Shape.OPEN_FOUR, Shape.OPEN_FOUR) > 0),
        FOUR_THREE: (fours > 0) & (threes > 0),
        FOUR_PLUS: (fours > 0) & (count(Shape.OPEN_TWO, Shape.WIDE_CLOSED_THREE) > 0),
        FOUR: fours > 0,
        DOUBLE_THREE: threes > 1,
        OPEN_THREE: threes > 0,
        THREE: count(Shape.THREE, Shape.WIDE_CLOSED_THREE) > 0,
    }
    ratings: Table = crosses << THREAT_BITS | np.select(list(cases.values()), list(cases), QUIET)
    return ratings
