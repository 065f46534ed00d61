"""What the lines, squares or blocks in the making are worth, in free cells."""

from functools import lru_cache
from itertools import combinations
from typing import Protocol

import numpy as np

from game.ai.lines.outlook import Array, Outlook, keys_of, label
from game.core.grid import AXES, Grid
from game.rules.lines import LinesOptions

# The chance of a cell, for a colour that is not there yet.
_GAP = 0.2
_SHUT = 0.35
"""Times `_GAP`, if no spare ball of the colour can reach it."""
_IN_THE_WAY = 0.045
_STUCK = 0.02
"""A stone, or a ball in the way that cannot move."""

_BALL = 0.8
"""A ball whose line lacks one more is nearly a free cell."""
_POWER = 0.4
"""Of a chance, so that early steps count too."""

_NOW, _SOON = 0.4, 0.6
"""The weights of the blocks as they are, and as one more ball would make them."""


class Prospects(Protocol):
    def worths(self, outlook: Outlook) -> Array:
        """Of each board."""

    def move_priors(self, outlook: Outlook, balls: Array) -> Array:
        """On one board, for each of the balls and each goal, a rough figure for what the move adds."""

    def may_clear(self, outlook: Outlook, balls: Array) -> Array:
        """For each ball and goal: true for every move that clears something, and for few others."""


class Windows:
    """A window is a set of cells that one colour must fill. Its chance is the product of its cells'."""

    def __init__(self, grid: Grid, shapes: list[list[tuple[int, int]]]) -> None:
        placed = ([(x + dx, y + dy) for dx, dy in steps] for x, y in grid.cells() for steps in shapes)
        self._cells = np.array([list(map(grid.offset, w)) for w in placed if all(map(grid.holds, w))]).T
        self._holds = np.zeros((grid.width * grid.height, self._cells.shape[1]), np.float32)
        """1 where a cell is in a window."""
        np.put_along_axis(self._holds, self._cells, 1, axis=0)

    def _chances(self, o: Outlook) -> tuple[Array, Array]:
        """Of each cell, and of each window."""
        other = np.where(o.free, _GAP, np.where((o.exits > 0) & ~o.stones, _IN_THE_WAY, _STUCK))
        of_cells = np.where(o.like, np.float32(1), other.astype(np.float32)[..., None])
        chances = of_cells[self._cells].prod(0)
        # Only half-filled windows are worth asking whether balls from outside can reach their gaps.
        window, board, colour = np.nonzero(o.like[self._cells].sum(0, np.uint8) >= len(self._cells) // 2)
        cells = self._cells[:, window]
        reaching = o.suppliers[cells, board, colour] & ~np.bitwise_or.reduce(o.bits[cells, board, colour])
        supplied = np.minimum((reaching != 0).sum(0), np.bitwise_count(np.bitwise_or.reduce(reaching)))
        chances[window, board, colour] *= _SHUT ** (o.free[cells, board].sum(0) - supplied)
        return of_cells, chances

    def worths(self, outlook: Outlook) -> Array:
        # Counted by ball, since windows overlap and compete for the same balls.
        through = (np.tensordot(self._holds, self._chances(outlook)[1], 1) * outlook.like).sum(2)
        return np.asarray(_BALL * ((through / _GAP) ** _POWER).sum(0))

    def move_priors(self, outlook: Outlook, balls: Array) -> Array:
        of_cells, chances = (array[:, 0] for array in self._chances(outlook))
        like, through = outlook.like[balls, 0], self._holds @ chances
        lift = (through * (_GAP / of_cells - 1)).sum(1)[balls]
        drop = np.where(like, 1, _IN_THE_WAY) @ (through / of_cells).T - through.sum(1)
        # Within one window, the lift and the drop undo each other.
        shared = (like @ chances.T * self._holds[balls]) @ self._holds.T
        return np.asarray(lift[:, None] + drop - shared * (1 / _GAP + _GAP - 2))

    def may_clear(self, outlook: Outlook, balls: Array) -> Array:
        like = outlook.like[:, 0]
        lacks_one = like[self._cells].sum(0) == len(self._cells) - 1
        return np.asarray((like[balls] @ lacks_one.T * (1 - self._holds[balls])) @ self._holds.T > 0)


class Blocks:
    """A block has no one shape, so groups of touching balls are judged by their size."""

    def __init__(self, fewest: int) -> None:
        self._fewest = fewest

    def _worth(self, sizes: Array) -> Array:
        return np.asarray(_BALL * self._fewest * np.minimum(sizes / self._fewest, 1) ** 2)

    def _touching(self, sides: Array, like: Array) -> tuple[Array, Array, Array]:
        """Each cell's group and its size, and the sizes of the different groups at its four sides."""
        groups = keys_of(label(sides, like))
        sizes = np.bincount(groups.ravel())[groups] * like
        near, parts = groups[sides], sizes[sides]
        for one, other in combinations(range(4), 2):
            parts[other] *= near[one] != near[other]
        return groups, sizes, parts

    def worths(self, outlook: Outlook) -> Array:
        """The groups as they are, and what the best next ball of each colour would add."""
        like, bits, suppliers = (
            a.reshape(len(a), -1) for a in (outlook.like, outlook.bits, outlook.suppliers)
        )
        groups, sizes, parts = self._touching(outlook.sides, like)
        inside = np.zeros(groups.max() + 1, np.uint64)
        np.bitwise_or.at(inside, groups[like], bits[like])
        is_supplied = suppliers & ~np.bitwise_or.reduce(inside[groups][outlook.sides]) != 0
        worth = self._worth(np.arange(len(like) + 1))
        now = (worth[sizes] / np.maximum(sizes, 1)).sum(0)
        soon = (worth[1 + parts.sum(0)] * is_supplied).max(0)
        return np.asarray((_NOW * now + _SOON * soon).reshape(outlook.like.shape[1:]).sum(1))

    def _join(self, outlook: Outlook, balls: Array) -> tuple[Array, Array]:
        """For each ball, goal and colour: the size of the group that it would make, and what that adds."""
        groups, sizes, parts = self._touching(outlook.sides, like := outlook.like[:, 0])
        is_part = (groups[outlook.sides] == groups[balls, None, None]).any(1)
        joined, left = parts.sum(0) + ~is_part, sizes[balls, None]
        loss = (self._worth(left) - self._worth(np.maximum(0, left - 1))) * ~is_part
        gain = self._worth(joined) - self._worth(parts).sum(0) - loss
        return joined * like[balls, None], gain * like[balls, None]

    def move_priors(self, outlook: Outlook, balls: Array) -> Array:
        return np.asarray(self._join(outlook, balls)[1].sum(2) / self._fewest)

    def may_clear(self, outlook: Outlook, balls: Array) -> Array:
        return np.asarray(self._join(outlook, balls)[0].max(2) >= self._fewest)


@lru_cache(4)
def prospects_for(options: LinesOptions) -> Prospects:
    if options.shape == "blocks":
        return Blocks(options.fewest)
    if options.shape == "squares":
        return Windows(options.grid, [[(0, 0), (1, 0), (0, 1), (1, 1)]])
    return Windows(options.grid, [[(dx * i, dy * i) for i in range(options.length)] for dx, dy in AXES])
