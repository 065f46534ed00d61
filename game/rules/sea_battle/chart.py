"""Sets of cells as the bits of one number, for the searches that lay out many fleets."""

from collections.abc import Iterable
from functools import cache
from random import Random
from typing import NamedTuple

from game.core.grid import Cell
from game.rules.sea_battle.fleet import Ship
from game.rules.sea_battle.options import LENGTHS


class Spot(NamedTuple):
    """One way for a ship to lie on the field."""

    hull: int
    claim: int
    """Where no other ship may be: the hull, and its ring unless ships may touch."""
    ship: Ship


def lowest_bit(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


class Chart:
    def __init__(self, size: int, touching: bool) -> None:
        self.size = size
        # A spare column keeps a shifted ship from running on into the next row.
        self.stride = size + 1
        self.field = sum(((1 << size) - 1) << y * self.stride for y in range(size))
        self.across = {length: self._lay(length, False, touching) for length in LENGTHS}
        """For each length, the spots by their bow's bit."""
        self.down = {length: self._lay(length, True, touching) if length > 1 else {} for length in LENGTHS}
        self.spots = {n: [*self.across[n].values(), *self.down[n].values()] for n in LENGTHS}

    def bit(self, cell: Cell) -> int:
        return cell[1] * self.stride + cell[0]

    def mask(self, cells: Iterable[Cell]) -> int:
        return sum(1 << self.bit(cell) for cell in set(cells))

    def spot(self, ship: Ship) -> Spot:
        return (self.down if ship.vertical and ship.length > 1 else self.across)[ship.length][
            self.bit(ship.bow)
        ]

    def bows(self, free: int, length: int) -> tuple[int, int]:
        """Where a ship can start and lie wholly on free cells: across, and down."""
        across = down = free
        for step in range(1, length):
            across &= free >> step
            down &= free >> step * self.stride
        return across, down if length > 1 else 0

    def random_spot(self, free: int, length: int, random: Random) -> Spot | None:
        """Any spot that lies wholly on free cells, with equal chance."""
        across, down = self.bows(free, length)
        flat, upright = across.bit_count(), down.bit_count()
        if not flat + upright:
            return None
        skip = int(random.random() * (flat + upright))
        bows, spots, skip = (across, self.across, skip) if skip < flat else (down, self.down, skip - flat)
        for _ in range(skip):
            bows &= bows - 1
        return spots[length][lowest_bit(bows)]

    def _lay(self, length: int, vertical: bool, touching: bool) -> dict[int, Spot]:
        first = sum(1 << step * (self.stride if vertical else 1) for step in range(length))
        spots = {}
        for y in range(self.size - (length - 1) * vertical):
            for x in range(self.size - (length - 1) * (not vertical)):
                claim = hull = first << self.bit((x, y))
                if not touching:
                    claim |= claim << 1 | claim >> 1
                    claim |= claim << self.stride | claim >> self.stride
                spots[self.bit((x, y))] = Spot(hull, claim & self.field, Ship((x, y), length, vertical))
        return spots


@cache
def chart_of(size: int, touching: bool) -> Chart:
    return Chart(size, touching)
