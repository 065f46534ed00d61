"""The weights of the evaluation and the move ordering, and how they become the kernel's tables.

A combination's weight is the sum of a term for each of its six pairs of shapes and a term for its threat.
Terms are in tenths. Every table has two rows: for the side to move, and for its opponent.
"""

from functools import cache
from itertools import combinations as pairs_of
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.ai.gomoku.kernel import shapes
from game.ai.gomoku.kernel.shapes import SHAPES, THREATS, Shape, Table
from game.ai.gomoku.kernel.state import TERM_PARTS, Rows, State
from game.ai.jit import fill

SHIPPED = Path(__file__).with_name("weights.json")
PAIRS = SHAPES * (SHAPES + 1) // 2
TERMS = PAIRS + THREATS


class Ordering(msgspec.Struct, frozen=True):
    priority: Rows
    closeness: Rows
    """By the distance from each side's last stone."""


class Style(msgspec.Struct, frozen=True):
    """The weights for one side to move."""

    value: Rows
    presence: Rows
    calm: Ordering
    threatened: Ordering


class Weights(msgspec.Struct, frozen=True):
    version: Literal[1]
    free: Style
    """For both sides in freestyle and standard."""
    renju_first: Style
    renju_second: Style


@cache
def read(path: Path = SHIPPED) -> Weights:
    return msgspec.json.decode(path.read_bytes(), type=Weights)


@cache
def terms(restricted: bool) -> NDArray[np.float32]:
    """How often each term occurs in each combination."""
    members = shapes.combinations()[0]
    threats = shapes.combination_threats(restricted)
    counts = np.zeros((len(members), TERMS), np.float32)
    rows = np.arange(len(members))
    for better, worse in pairs_of(members.T, 2):
        # Lines with no stone on them count for nothing, so that the size of the board does not.
        counts[rows, better * (better + 1) // 2 + worse] += better > Shape.OPEN_ONE
    counts[rows, PAIRS + threats] = threats != shapes.QUIET
    return counts


def install(s: State, weights: Weights, renju: bool) -> None:
    styles = (weights.renju_first, weights.renju_second) if renju else (weights.free, weights.free)
    for side, style in enumerate(styles):
        restricted = (renju and side == 0, renju and side == 1)
        fill(s.value[side], _by_combination(style.value, restricted))
        fill(s.presence[side], np.transpose(style.presence))
        for threatened, ordering in enumerate((style.calm, style.threatened)):
            fill(
                s.priority[2 * side + threatened],
                _by_combination(ordering.priority, restricted) // TERM_PARTS,
            )
            fill(s.closeness[2 * side + threatened], np.transpose(ordering.closeness))


def _by_combination(rows: Rows, restricted: tuple[bool, bool]) -> Table:
    sums = [
        (terms(flag) * np.array(row, np.float32)).sum(axis=1)
        for row, flag in zip(rows, restricted, strict=True)
    ]
    return np.array(np.transpose(sums).clip(-32_000, 32_000), np.int64)
