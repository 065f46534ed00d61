"""A position as the simple opponents read it."""

from game.core.colour import Colour
from game.core.grid import AXES, Cell
from game.rules.in_a_row import RowPosition


class Sheet:
    def __init__(self, position: RowPosition) -> None:
        self.grid = position.options.grid
        self.length = position.options.length
        self.own, self.opponent = position.turn, position.turn.other
        self.marks = position.stones
        self.centre = (self.grid.width // 2, self.grid.height // 2)

    def is_free(self, cell: Cell) -> bool:
        return self.grid.holds(cell) and cell not in self.marks

    def around_marks(self, margin: int = 1) -> list[Cell]:
        """The free cells of the smallest rectangle that holds every mark, widened by a margin."""
        if not self.marks:
            return [self.centre]
        xs, ys = (
            range(min(values) - margin, max(values) + margin + 1) for values in zip(*self.marks, strict=True)
        )
        return [(x, y) for y in ys for x in xs if self.is_free((x, y))]

    def series(self, cell: Cell, axis: Cell, colour: Colour) -> tuple[int, bool]:
        """A colour's unbroken marks on both sides of a cell, and whether a far end of them is closed."""
        count, closed = 0, False
        for dx, dy in (axis, (-axis[0], -axis[1])):
            steps = 1
            while self.marks.get(end := (cell[0] + dx * steps, cell[1] + dy * steps)) == colour:
                steps += 1
            count += steps - 1
            closed |= steps > 1 and not self.is_free(end)
        return count, closed

    def longest_series(self, cell: Cell, colour: Colour) -> int:
        return max(self.series(cell, axis, colour)[0] for axis in AXES)

    def winning_cells(self, colour: Colour) -> list[Cell]:
        return [cell for cell in self.around_marks() if self.longest_series(cell, colour) + 1 >= self.length]
