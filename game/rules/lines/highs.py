"""The most that one move of a game has done."""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.grid import AXES, Grid
from game.rules.lines.board import Line


class Highs(NamedTuple):
    length: int = 0
    """Of a straight line."""
    crossing: int = 0
    """How many lines ran through one ball."""
    combo: int = 0
    blasts: int = 0

    def raised(self, other: "Highs") -> "Highs":
        return Highs(*map(max, self, other))


def straight_runs(grid: Grid, lines: Sequence[Line], fewest: int) -> tuple[int, int]:
    """The `length` and the `crossing` of what vanished together."""
    length = crossing = 0
    for line in lines:
        board = bytearray(grid.width * grid.height)
        for cell in line.cells:
            board[grid.offset(cell)] = 1
        for cell in line.cells:
            runs = [len(grid.run(board, cell, axis)) for axis in AXES]
            length, crossing = max(length, *runs), max(crossing, sum(run >= fewest for run in runs))
    return length, crossing
