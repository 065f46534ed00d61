"""The first levels: no search, and they overlook lines as people do. They never wait for the compiler."""

import random

from game.ai.gomoku.kernel.shapes import BLOCKED, EMPTY, OWN, REACH, Shape, classify
from game.ai.gomoku.levels import Attention
from game.core.colour import Colour
from game.core.grid import AXES, Cell
from game.rules.in_a_row import RowView

_APPEAL = (0, 0, 0.2, 0.5, 2, 6, 7, 8, 9, 10, 24, 28, 22, 400, 0, 10_000)
"""Of making each shape."""
_BLOCK_APPEAL = 0.7
_DIAGONAL_EFFORT = 1.4
_STALE_EFFORT = 1.3
"""Diagonals, and lines that the last move did not touch, are easier to miss."""
_POWERS = [(step, 3**place) for place, step in enumerate((*range(1, REACH + 1), *range(-1, -REACH - 1, -1)))]
"""Each step along a line, and its digit's weight in the table's index."""


class Board:
    """Reads the engine's table of shapes in plain Python."""

    def __init__(self, view: RowView) -> None:
        options = view.options
        self._cells = list(options.grid.cells())
        self._stones = view.stones
        self._marks = [
            dict.fromkeys(self._cells, EMPTY)
            | {cell: OWN if owner == colour else BLOCKED for cell, owner in self._stones.items()}
            for colour in Colour
        ]
        self._tables = [
            classify(options.needs_exact_length(colour), options.has_fouls(colour)) for colour in Colour
        ]

    def empty_cells(self) -> list[Cell]:
        return [cell for cell in self._cells if cell not in self._stones]

    def shapes(self, cell: Cell, colour: Colour) -> list[int]:
        """What a colour's stone on an empty cell would make along each axis."""
        (x, y), marks = cell, self._marks[colour]
        lines = (
            sum(marks.get((x + step * dx, y + step * dy), BLOCKED) * power for step, power in _POWERS)
            for dx, dy in AXES
        )
        return [int(self._tables[colour][line]) for line in lines]


def choose(view: RowView, attention: Attention, rng: random.Random) -> Cell:
    """A legal move on a board that has stones and a legal move."""
    board, side, last = Board(view), view.turn, next(reversed(view.stones))
    alertness: dict[tuple[int, int, int], float] = {}

    def appeal(cell: Cell, owner: Colour) -> float:
        seen = [0.0, 0.0]
        for axis, shape in enumerate(board.shapes(cell, owner)):
            line = _line(cell, axis)
            effort = (_DIAGONAL_EFFORT if all(AXES[axis]) else 1) * (
                1 if line == _line(last, axis) else _STALE_EFFORT
            )
            # One draw serves the whole line, so that a three is seen or missed at both its ends.
            draw = alertness.setdefault((owner, axis, line), rng.random())
            if draw < _chance_to_see(attention, shape, owner == side) ** effort:
                seen.append(_APPEAL[shape])
        best, second = sorted(seen, reverse=True)[:2]
        return best + attention.forks * second * (3 if second >= _APPEAL[Shape.FOUR] else 1)

    def worth(cell: Cell) -> float:
        distance = max(abs(cell[0] - last[0]), abs(cell[1] - last[1]))
        blocking = _BLOCK_APPEAL * appeal(cell, side.other)
        return (appeal(cell, side) + blocking + 3 / distance) * rng.uniform(0.9, 1.1)

    ranked, fouls = sorted(board.empty_cells(), key=worth, reverse=True), dict(view.forbidden)
    return next(cell for cell in ranked if cell not in fouls)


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
