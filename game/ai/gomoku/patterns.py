"""Sorts lines into patterns: what the network can tell about a line, for one side.

A pattern is the eight nearest points, the shapes that both sides would make, and the side's *role*.
A line and its mirror image share a pattern.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ai.gomoku.kernel import shapes
from game.ai.gomoku.kernel.shapes import HALF_STARTS, HALVES, SHAPES, Table
from game.rules.in_a_row import VARIANTS, Rule

ROLES: dict[Rule, tuple[int, int]] = {"freestyle": (0, 0), "standard": (1, 1), "renju": (2, 3)}
"""For each side."""
ROLE_COUNT = 4
_NEAR = 4
_MARKS = 4
"""Empty, own, the opponent's, beyond the edge."""
_HALF_PATTERNS = _MARKS**_NEAR
_SIZES = (*[_MARKS] * (2 * _NEAR), SHAPES, SHAPES, ROLE_COUNT)
FEATURES = sum(_SIZES)


class Patterns(NamedTuple):
    of_line: Table
    """By line and side."""
    opposite: Table
    """By pattern: the other side's pattern of the same line."""
    features: NDArray[np.uint8]
    """Ones and zeros, by direction of reading and pattern."""


def rule_shapes(rule: Rule) -> Table:
    """By line and side."""
    exact, fouls = VARIANTS[rule]
    return np.transpose([shapes.line_shapes(side, exact[side], fouls and side == 0) for side in (0, 1)])


@cache
def patterns(rule: Rule) -> Patterns:
    shape_of, keys = rule_shapes(rule), []
    for side, role in enumerate(ROLES[rule]):
        halves = _near_marks(side)
        near = (np.maximum.outer(halves, halves) * _HALF_PATTERNS + np.minimum.outer(halves, halves)).ravel()
        keys.append(
            ((near * SHAPES + shape_of[:, side]) * SHAPES + shape_of[:, 1 - side]) * ROLE_COUNT + role
        )
    distinct, of_line = np.unique(np.transpose(keys).astype(np.int32), return_inverse=True)
    digits = np.array(np.unravel_index(distinct, _SIZES))
    mirrored = np.concatenate([np.roll(digits[: 2 * _NEAR], _NEAR, axis=0), digits[2 * _NEAR :]])
    features = np.zeros((2, len(distinct), FEATURES), np.uint8)
    starts = np.cumsum(_SIZES) - _SIZES
    for way, values in enumerate((digits, mirrored)):
        np.put_along_axis(features[way], values.T + starts, 1, axis=1)
    of_line, opposite = of_line.reshape(-1, 2), np.zeros(len(distinct), np.int64)
    opposite[of_line] = of_line[:, ::-1]
    return Patterns(of_line, opposite, features)


def _near_marks(side: int) -> Table:
    """The nearest points of every half of a line, as one number."""
    halves = np.zeros(HALVES, np.int64)
    for room, start in enumerate(HALF_STARTS):
        numbers = np.arange(3**room)
        for place in range(_NEAR):
            mark = np.array([0, 1 + side, 2 - side])[numbers // 3**place % 3]
            halves[start : start + 3**room] += (mark if place < room else 3) * _MARKS**place
    return halves
