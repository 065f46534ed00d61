"""A board for any length of line, kept as the marks in each window: each place where a line fits."""

from game.ai.tic_tac_toe.sheet import Sheet
from game.core.grid import AXES

_GROWTH = 6
"""A window with one more mark is worth this many times more."""


class Windows:
    """Cells are offsets into the sheet. Side 0 is the one that was to move on it."""

    def __init__(self, sheet: Sheet) -> None:
        grid, self.length = sheet.grid, sheet.length
        self.members = [
            [grid.offset((x + dx * step, y + dy * step)) for step in range(self.length)]
            for x, y in grid.cells()
            for dx, dy in AXES
            if grid.holds((x + dx * (self.length - 1), y + dy * (self.length - 1)))
        ]
        self.through: list[list[int]] = [[] for _ in grid.cells()]
        for window, cells in enumerate(self.members):
            for cell in cells:
                self.through[cell].append(window)
        self.free = set(range(len(self.through)))
        self.key = 0
        self.worth = [0, 0]
        """Of the windows that each side could still fill."""
        self._counts = ([0] * len(self.members), [0] * len(self.members))
        self._live: list[list[set[int]]] = [[set() for _ in range(self.length + 1)] for _ in range(2)]
        """By side and number of marks, the windows that hold none of the other side's."""
        self._values = [0, *(_GROWTH**marks for marks in range(self.length))]
        for place, colour in sheet.marks.items():
            self.mark(grid.offset(place), int(colour != sheet.own))

    def mark(self, cell: int, side: int) -> None:
        self.free.remove(cell)
        self._change(cell, side, 1)

    def erase(self, cell: int, side: int) -> None:
        self.free.add(cell)
        self._change(cell, side, -1)

    def gaps(self, side: int, missing: int) -> list[int]:
        """The free cells of a side's windows that lack so many marks, once for each window."""
        windows = self._live[side][self.length - missing]
        return [cell for window in windows for cell in self.members[window] if cell in self.free]

    def forks(self, side: int) -> list[int]:
        """The cells where a mark leaves a side two different ways to win."""
        partner: dict[int, int] = {}
        gaps = self.gaps(side, 2)
        return [
            cell
            for index, cell in enumerate(gaps)
            if partner.setdefault(cell, gaps[index ^ 1]) != gaps[index ^ 1]
        ]

    def promising(self, side: int) -> list[int]:
        """The free cells of the windows that someone has begun and could fill, best first."""
        urgency: dict[int, int] = {}
        for owner in (0, 1):
            for marks in range(1, self.length):
                value = self._values[marks] * (5 if owner == side else 4)
                for cell in self.gaps(owner, self.length - marks):
                    urgency[cell] = urgency.get(cell, 0) + value
        return sorted(urgency, key=lambda cell: -urgency[cell] - len(self.through[cell]))

    def _change(self, cell: int, side: int, step: int) -> None:
        self.key ^= 1 << (2 * cell + side)
        own, others, values = self._counts[side], self._counts[1 - side], self._values
        for window in self.through[cell]:
            before, theirs = own[window], others[window]
            after = own[window] = before + step
            if not theirs:
                self._live[side][before].discard(window)
                self._live[side][after].add(window)
                self.worth[side] += values[after] - values[before]
            elif not before or not after:
                self._live[1 - side][theirs] ^= {window}
                self.worth[1 - side] -= step * values[theirs]
