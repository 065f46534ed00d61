"""The first levels: they play what catches the eye, and overlook lines as people do."""

import random

from game.ai.gomoku.kernel.shapes import Shape
from game.ai.gomoku.levels import Attention
from game.ai.gomoku.position import Position
from game.core.grid import AXES, Cell

_APPEAL = (0, 0, 0.2, 0.5, 2, 6, 7, 8, 9, 10, 24, 28, 22, 400, 0, 10_000)
"""Of making each shape."""
_BLOCK_APPEAL = 0.7
_DIAGONAL_EFFORT = 1.4
_STALE_EFFORT = 1.3
"""Diagonals, and lines that the last move did not touch, are easier to miss."""


def choose(position: Position, attention: Attention, chance: random.Random) -> Cell:
    """A legal move on a board that has stones and a legal move."""
    side, last = position.side, position.stones[-1][0]
    alertness: dict[tuple[int, int, int], float] = {}

    def appeal(cell: Cell, owner: int) -> float:
        seen = [0.0, 0.0]
        for axis, shape in enumerate(position.shapes(cell, owner)):
            line = _line(cell, axis)
            effort = (_DIAGONAL_EFFORT if all(AXES[axis]) else 1) * (
                1 if line == _line(last, axis) else _STALE_EFFORT
            )
            # One draw serves the whole line, so that a three is seen or missed at both its ends.
            draw = alertness.setdefault((owner, axis, line), chance.random())
            if draw < _chance_to_see(attention, shape, owner == side) ** effort:
                seen.append(_APPEAL[shape])
        best, second = sorted(seen, reverse=True)[:2]
        return best + attention.forks * second * (3 if second >= _APPEAL[Shape.FOUR] else 1)

    def worth(cell: Cell) -> float:
        distance = max(abs(cell[0] - last[0]), abs(cell[1] - last[1]))
        blocking = _BLOCK_APPEAL * appeal(cell, 1 - side)
        return (appeal(cell, side) + blocking + 3 / distance) * chance.uniform(0.9, 1.1)

    ranked = sorted(position.empty_cells(), key=worth, reverse=True)
    return next(cell for cell in ranked if not position.forbids(cell))


def _line(cell: Cell, axis: int) -> int:
    """The same number for all the cells of one row, column or diagonal."""
    dx, dy = AXES[axis]
    return cell[0] * dy - cell[1] * dx


def _chance_to_see(attention: Attention, shape: int, own: bool) -> float:
    """The shape is what one more stone would make, so a FIVE is a four on the board."""
    if own:
        return attention.own_three if Shape.FOUR <= shape < Shape.FIVE else 1.0
    if shape == Shape.FIVE:
        return attention.four
    return attention.three if shape >= Shape.FOUR else attention.two
