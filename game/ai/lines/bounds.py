"""What the puzzle solver knows without searching: where balls can roll, and the fewest moves they need.

A set of cells is an int with a byte for each cell, so that `bytes.translate` makes one from a board.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, reduce
from operator import or_

from game.core.grid import AXES, Grid

NEVER = 1000
"""The number of moves to what cannot be done."""
_REMEMBERED = 30_000


def selector(wanted: Callable[[int], object]) -> Callable[[bytes], int]:
    """Makes a function from a board to the cells with such pieces."""
    table = bytes(bool(wanted(piece)) for piece in range(256))
    return lambda board: int.from_bytes(board.translate(table), "little")


def each(cells: int) -> Iterator[int]:
    while cells:
        yield (cell := cells & -cells)
        cells ^= cell


def offset_of(cell: int) -> int:
    return cell.bit_length() // 8


class Bounds:
    """Its methods remember their answers: a search meets each colour's balls in few arrangements."""

    def __init__(self, grid: Grid, length: int) -> None:
        self._length = length
        bit = {cell: 1 << 8 * grid.offset(cell) for cell in grid.cells()}
        self._everywhere = sum(bit.values())
        self._sides = {bit[cell]: sum(bit[near] for near in grid.neighbours(cell)) for cell in bit}
        self._tracks = [
            [bit[cell] for i in range(grid.width) if (cell := (x + i * dx, y + i * dy)) in bit]
            for dx, dy in AXES
            for x, y in bit
            if (x - dx, y - dy) not in bit
        ]
        """Every whole row, column and diagonal."""
        self._windows = cache(self._find_windows)
        self.regions = lru_cache(_REMEMBERED)(self._regions)
        self.closers = lru_cache(_REMEMBERED)(self._closers)
        self.to_first_line = lru_cache(_REMEMBERED)(self._to_first_line)
        self.to_clear = lru_cache(_REMEMBERED)(self._to_clear)
        self.goals_within = lru_cache(_REMEMBERED)(self._goals_within)

    def _find_windows(self, shortest: int, longest: int) -> list[int]:
        """Stretches of `longest` cells, and whole tracks that are shorter."""
        return [
            sum(track[first : first + longest])
            for track in self._tracks
            if len(track) >= shortest
            for first in range(max(0, len(track) - longest) + 1)
        ]

    def _regions(self, free: int) -> list[tuple[int, int]]:
        """Each connected set of free cells, with the cells that border it."""
        regions = []
        while free:
            region, border, new = 0, 0, free & -free
            while new:
                region |= new
                for cell in each(new):
                    border |= self._sides[cell]
                new = border & free & ~region
            regions.append((region, border & ~region))
            free &= ~region
        return regions

    def _closers(self, balls: int) -> int:
        """The cells where one more ball would make a line of these."""
        gaps = (window & ~balls for window in self._windows(self._length, self._length))
        return sum({gap for gap in gaps if gap.bit_count() == 1})

    def _to_first_line(self, balls: int) -> int:
        if balls.bit_count() < self._length:
            return NEVER
        return min((window & ~balls).bit_count() for window in self._windows(self._length, self._length))

    def _homes(self, count: int, jokers: int) -> tuple[int, list[int]]:
        """In how many lines at most a colour's balls can vanish, and where each of those can lie."""
        lines = 1 + (count + jokers - self._length) // (self._length - 1)  # Lines that cross share a ball.
        if lines == 1:
            return 1, self._windows(max(count, self._length), count + jokers)
        return lines, self._windows(self._length, len(self._sides)) if lines > 1 else []

    def _to_clear(self, balls: int, jokers: int) -> int:
        """At least so many of one colour's balls must move, if no bomb helps. `jokers` is a count."""
        if not (count := balls.bit_count()):
            return 0
        lines, homes = self._homes(count, jokers)
        # A ball that stays must already be on one of the lines.
        staying = sorted((home & balls).bit_count() for home in homes)[-lines:]
        return max(count - sum(staying), 0 if jokers else 1) if homes else NEVER

    def _goals_within(self, balls: int, jokers: int, moves: int) -> int:
        """Holds every cell where one more ball leaves `to_clear` at no more than `moves`."""
        lines, homes = self._homes(balls.bit_count() + 1, jokers)
        if moves < (0 if jokers else 1):
            return 0
        strays = [(balls & ~home).bit_count() for home in homes]
        if lines > 1 or min(strays, default=NEVER) < moves:
            return self._everywhere
        return reduce(or_, (home for home, count in zip(homes, strays, strict=True) if count == moves), 0)


bounds_for = lru_cache(2)(Bounds)
