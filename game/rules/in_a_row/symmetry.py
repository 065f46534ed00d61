"""Turning and mirroring stones."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from game.core.grid import Cell


class Symmetry(NamedTuple):
    """One of the square's eight."""

    transposes: bool
    across: int
    down: int

    def of(self, cell: Cell, centre: Cell = (0, 0)) -> Cell:
        x, y = cell[0] - centre[0], cell[1] - centre[1]
        if self.transposes:
            x, y = y, x
        return centre[0] + self.across * x, centre[1] + self.down * y


SYMMETRIES = tuple(Symmetry(*parts) for parts in product((False, True), (1, -1), (1, -1)))


def twins(moves: Sequence[Cell], cell: Cell) -> Iterator[Cell]:
    """Where the symmetries of these stones, whose colours alternate, take a point. The edges do not count."""
    for symmetry in SYMMETRIES:
        turned = [symmetry.of(move) for move in (*moves, cell)]
        # The axis may lie anywhere, so the image is shifted until its first stone meets the stones' first.
        (x, y), (turned_x, turned_y) = min(moves), min(turned[:-1])
        *image, twin = ((at[0] + x - turned_x, at[1] + y - turned_y) for at in turned)
        if all(set(image[colour::2]) == set(moves[colour::2]) for colour in (0, 1)):
            yield twin
