"""Every way for a ship to lie on the field, as arrays, and which of them a view still allows."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.rules.sea_battle import FieldView, SeaBattleOptions, Ship
from game.rules.sea_battle.chart import chart_of

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
BySpot = dict[int, Floats]
"""For each length, a number for each spot."""


class Placements(NamedTuple):
    """The spots for ships of one length. Cells are numbered row by row."""

    numbers: dict[Ship, int]
    """Each spot's row in the arrays."""
    cells: Indices
    """A row for each spot: its cells."""
    claims: NDArray[np.uint8]
    """A row for each spot: 1 on each cell of the field where no other ship may then be."""


@cache
def placements_of(size: int, touching: bool, length: int) -> Placements:
    chart = chart_of(size, touching)
    spots = chart.spots[length]
    ships = [spot.ship for spot in spots]
    bows = np.array([y * size + x for (x, y), _, _ in ships])
    steps = np.array([size if ship.vertical else 1 for ship in ships])
    packed = np.frombuffer(b"".join(spot.claim.to_bytes(32, "little") for spot in spots), np.uint8)
    bits = np.unpackbits(packed, bitorder="little").reshape(len(spots), -1)
    claims = bits[:, [chart.bit((x, y)) for y in range(size) for x in range(size)]]
    numbers = {ship: number for number, ship in enumerate(ships)}
    return Placements(
        numbers, bows[:, None] + steps[:, None] * np.arange(length), np.ascontiguousarray(claims)
    )


class Candidates(NamedTuple):
    """The ships of one length that are afloat, and the spots where one of them could be."""

    ships: int
    numbers: Indices
    """The spots' rows in `Placements`."""
    cells: Indices
    claims: NDArray[np.uint8]
    wounds: Indices
    """How many hits each spot would explain."""


class Position:
    """What is known of the enemy's field."""

    def __init__(self, options: SeaBattleOptions, field: FieldView) -> None:
        offset = options.grid.offset
        self.size, self.area = options.size, options.size**2
        self.wounds = [offset(cell) for cell in field.wounds]
        self.unknown = np.ones(self.area, bool)
        self.unknown[[offset(cell) for cell in field.known]] = False
        wounded = np.zeros(self.area, bool)
        wounded[self.wounds] = True
        possible = self.unknown | wounded
        self.candidates: dict[int, Candidates] = {}
        for length, ships in Counter(field.afloat).items():
            _, cells, claims = placements_of(options.size, options.touching, length)
            wounds = wounded[cells].sum(axis=1)
            # A ship that is hit all over would have sunk, and a hit beside it would be a touching ship.
            fits = possible[cells].all(axis=1) & (wounds < length)
            numbers = np.flatnonzero(fits & (claims[:, self.wounds].sum(axis=1) == wounds))
            self.candidates[length] = Candidates(
                ships, numbers, cells[numbers], claims[numbers], wounds[numbers]
            )

    def coverage(self, by_spot: BySpot) -> Floats:
        """For each unknown cell, the sum over the spots that cover it."""
        sums = np.zeros(self.area)
        for length, group in self.candidates.items():
            sums += np.bincount(group.cells.ravel(), np.repeat(by_spot[length], length), self.area)
        return sums * self.unknown

    def claims(self, by_spot: BySpot) -> Floats:
        """For each cell, the sum over the spots that keep other ships off it."""
        sums = np.zeros(self.area)
        for length, group in self.candidates.items():
            sums += np.einsum("s,sc->c", by_spot[length], group.claims)
        return sums

    def count_placements(self) -> Floats:
        """How many spots cover each cell, ship by ship. Those that explain hits count far more."""
        return self.coverage({n: group.ships * 100.0**group.wounds for n, group in self.candidates.items()})
