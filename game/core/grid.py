"""Cells of a rectangular board, and their names."""

import re
from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

from game.core.errors import Refusal

Cell = tuple[int, int]
"""Column and row, from zero at the top left."""

AXES: tuple[Cell, ...] = ((1, 0), (0, 1), (1, 1), (1, -1))
SIDES: tuple[Cell, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0))

_CELL_NAME = re.compile(r"([a-z]{1,2})([0-9]{1,2})")


def column_name(x: int) -> str:
    """a to z, then aa, ab and so on."""
    rounds, letter = divmod(x, 26)
    return (ascii_lowercase[rounds - 1] if rounds else "") + ascii_lowercase[letter]


class Grid(NamedTuple):
    width: int
    height: int
    rows_from_bottom: bool = False
    """Whether names count rows as Gomoku players do."""

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def offset(self, cell: Cell) -> int:
        """The cell's place in a board that is stored row by row."""
        return cell[1] * self.width + cell[0]

    def cells(self) -> Iterator[Cell]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells that share a side with this one."""
        x, y = cell
        return [(x + dx, y + dy) for dx, dy in SIDES if self.holds((x + dx, y + dy))]

    def run(self, board: bytes | bytearray, cell: Cell, axis: Cell) -> list[Cell]:
        """The unbroken line of equal values through a cell, from one end to the other."""
        value = board[self.offset(cell)]
        (x, y), (dx, dy) = cell, axis
        while self.holds((x - dx, y - dy)) and board[self.offset((x - dx, y - dy))] == value:
            x, y = x - dx, y - dy
        line = []
        while self.holds((x, y)) and board[self.offset((x, y))] == value:
            line.append((x, y))
            x, y = x + dx, y + dy
        return line

    def row_number(self, y: int) -> int:
        return self.height - y if self.rows_from_bottom else y + 1

    def name(self, cell: Cell) -> str:
        return f"{column_name(cell[0])}{self.row_number(cell[1])}"

    def parse(self, name: str) -> Cell:
        found = _CELL_NAME.fullmatch(name)
        if found is None:
            raise Refusal("malformed_move", name[:20])
        letters, row = found[1], int(found[2])
        x = ascii_lowercase.index(letters[-1])
        if len(letters) == 2:
            x += 26 * (ascii_lowercase.index(letters[0]) + 1)
        cell = (x, self.height - row if self.rows_from_bottom else row - 1)
        if not self.holds(cell):
            raise Refusal("off_board", name)
        return cell
