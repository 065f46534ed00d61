"""Many boards at once: their free regions, and which balls can reach which cells.

Arrays are indexed by cell, board and colour, in that order.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.grid import Grid
from game.rules.lines.pieces import FREE, JOKER, STONE

Array = NDArray[Any]

_OPEN_SIDE = 0.03
"""For each pair of free cells side by side."""
_CUT_OFF = 0.04
"""Against each free cell outside the largest region."""


@cache
def sides_of(grid: Grid) -> Array:
    """Four rows of neighbours. At the rim, the cell itself makes up the number."""
    sides = ([*grid.neighbours(cell), cell, cell][:4] for cell in grid.cells())
    return np.array([list(map(grid.offset, cells)) for cells in sides]).T


def label(sides: Array, cells: Array) -> Array:
    """In each column, a number from 1 for each connected set of the chosen cells, and 0 elsewhere."""
    labels = cells * np.arange(1, len(cells) + 1, dtype=np.uint8)[:, None]
    while not np.array_equal(spread := np.maximum(labels, labels[sides].max(0)) * cells, labels):
        labels = spread
    return np.asarray(labels)


def keys_of(labels: Array) -> Array:
    """Numbers that also tell the columns apart."""
    return np.asarray(labels.astype(np.intp) * labels.shape[1] + np.arange(labels.shape[1]))


class Outlook:
    def __init__(self, grid: Grid, boards: list[bytes], colours: list[int]) -> None:
        pieces = np.frombuffer(b"".join(boards), np.uint8).reshape(len(boards), -1).T.copy()
        self.sides = sides = sides_of(grid)
        self.free, self.stones = pieces == FREE, pieces == STONE
        self.like = ((pieces % JOKER)[..., None] == colours) | (pieces == JOKER)[..., None]
        """Whether a piece counts as a colour."""
        self.exits = (self.free[sides] & (sides != np.arange(len(pieces)))[..., None]).sum(0)
        self.regions = keys_of(label(sides, self.free))
        # Each ball is a bit. Past 64 of a colour they share bits, which only makes a count cautious.
        self.bits = self.like.astype(np.uint64) << (self.like.cumsum(0, np.uint8) % 64)
        suppliers = np.zeros((pieces.size + len(boards), len(colours)), np.uint64)
        cell, board, colour = np.nonzero(self.like)
        np.bitwise_or.at(suppliers, (self.regions[sides[:, cell], board], colour), self.bits[self.like])
        suppliers[: len(boards)] = 0
        self.suppliers = suppliers[self.regions]
        """The bits of the balls that can roll to a cell."""

    def room(self) -> Array:
        """Each board's free cells, which count for more where they hang together."""
        largest, free = (np.bincount(self.regions.ravel())[self.regions] * self.free).max(0), self.free.sum(0)
        return np.asarray(
            free + _OPEN_SIDE * (self.exits * self.free).sum(0) / 2 - _CUT_OFF * (free - largest)
        )
