"""The chance of a ship on each cell as people read it: every fleet that fits the answers counts alike.

The method is that of `sampling.py`. With no habits to weigh, a row of the field can be the bits of a number,
which makes a fleet several times cheaper; figures that are right to a point take tens of thousands of them.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.ai.sea_battle.placements import BySpot, Candidates, Floats, Indices, Position

Rows = NDArray[np.uint16]
"""A column for each fleet or spot. Bit x of row y stands for the cell (x, y)."""
Counts = NDArray[np.integer]

_BATCH = 4096
_EFFECTIVE_SIZE = 20_000
"""Sampling stops at this many fleets' worth of weight."""
_MOST_STEPS = 500
"""Ships laid and hits explained, summed over the batches."""
_FEWEST_BATCHES = 10
_LEAST_EFFECTIVE_SIZE = 100
_PER_HIT = 5


class _Spots:
    """The candidates of one length, as bits. A table of bows has rows for spots across, then down."""

    def __init__(self, size: int, length: int, group: Candidates) -> None:
        self.size, self.length, self.group = size, length, group
        bows = group.cells[:, 0]
        self.places = bows + size * size * (group.cells[:, -1] - bows >= size)
        """Each spot's place in a table of bows."""
        hulls = np.zeros_like(group.claims)
        np.put_along_axis(hulls, group.cells, 1, axis=1)
        self.hulls, self.claims = _pack(hulls, size), _pack(group.claims, size)
        self.claims_by_place = np.zeros((size, 2 * size * size), np.uint16)
        self.claims_by_place[:, self.places] = self.claims
        unhurt = np.zeros((1, 2 * size * size), np.uint8)
        unhurt[0, self.places[group.wounds == 0]] = 1
        self._unhurt = _pack(unhurt, size)
        self.bias = (1000 * _PER_HIT**group.wounds // (1 + unhurt.sum(dtype=int))).astype(np.int32)
        """Roughly how likely each spot is to be a hit's ship. It only evens out the weights."""

    def bows(self, claimed: Rows) -> Rows:
        """Where an unhurt ship can start in each fleet."""
        size, free = self.size, ~claimed
        bows = np.concatenate([free, free]) & self._unhurt
        for step in range(1, self.length):
            bows[:size] &= free >> step
            bows[size:-step] &= free[step:]
        return bows


def _pack(cells: NDArray[np.uint8], size: int) -> Rows:
    rows: Rows = cells.reshape(len(cells), -1, size) @ (1 << np.arange(size, dtype=np.uint16))
    return np.ascontiguousarray(rows.T)


@cache
def _bit_tables(size: int) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """For every possible row: its bits, and the columns of those that are set, in order."""
    bits = (np.arange(1 << size)[:, None] >> np.arange(size) & 1).astype(np.uint8)
    return bits, np.argsort(1 - bits, axis=1, kind="stable").astype(np.uint8)


class _Batch:
    def __init__(self, size: int, spots: list[_Spots], random: np.random.Generator) -> None:
        self._size, self._spots, self._random = size, spots, random
        self._claimed = np.zeros((size, _BATCH), np.uint16)
        """By the wounded ships."""
        self._to_lay = np.repeat([[kind.group.ships] for kind in spots], _BATCH, axis=1)
        self._wounded: list[tuple[_Spots, Indices, Indices]] = []
        """A kind of ship, the fleets that have a wounded one, and its spot in each."""
        self._unhurt: list[tuple[_Spots, NDArray[np.bool_], Rows]] = []
        """A kind of ship, the fleets that have this one, and its claim in each."""
        self.weights = np.ones(_BATCH)
        """Each ship's factor is divided by the field's size, or a big fleet's weight would overflow."""

    def explain(self, wound: int) -> None:
        """Lay a ship through this hit, in the fleets that have none there yet."""
        y, x = divmod(wound, self._size)
        fleets = np.flatnonzero((self._claimed[y] >> x & 1 == 0) & (self.weights > 0))
        if not len(fleets):
            return
        claimed = self._claimed[:, fleets]
        through = [np.flatnonzero(kind.hulls[y] >> x & 1) for kind in self._spots]
        ways = [
            ~(kind.hulls[:, spots, None] & claimed[:, None]).any(axis=0) * to_lay[fleets]
            for kind, spots, to_lay in zip(self._spots, through, self._to_lay, strict=True)
        ]
        bias = np.concatenate([kind.bias[spots] for kind, spots in zip(self._spots, through, strict=True)])
        chosen, _rank, totals = self._choose(np.concatenate(ways) * bias[:, None])
        self.weights[fleets] *= totals / bias[chosen] / self._size
        for kind, spots, to_lay in zip(self._spots, through, self._to_lay, strict=True):
            here = (totals > 0) & (chosen >= 0) & (chosen < len(spots))
            takers, taken = fleets[here], spots[chosen[here]]
            self._claimed[:, takers] |= kind.claims[:, taken]
            to_lay[takers] -= 1
            self._wounded.append((kind, takers, taken))
            chosen -= len(spots)

    def lay_unhurt(self) -> None:
        columns, claimed = _bit_tables(self._size)[1], self._claimed.copy()
        for kind, to_lay in zip(self._spots, self._to_lay, strict=True):
            for number in range(to_lay.max()):
                bows, wanted = kind.bows(claimed), to_lay > number
                row, rank, totals = self._choose(np.bitwise_count(bows))
                column = columns[bows[row, np.arange(_BATCH)], rank]
                claim = kind.claims_by_place.take(row * self._size + column, axis=1) * wanted
                claimed |= claim
                self.weights *= np.where(wanted, totals / self._size, 1)
                self._unhurt.append((kind, wanted, claim))

    def count(self, sums: BySpot, patterns: dict[int, Floats]) -> None:
        """Add the wounded ships' weights to their spots, and the others' to their rows of bows."""
        for kind, fleets, spots in self._wounded:
            sums[kind.length] += np.bincount(spots, self.weights[fleets], len(kind.places))
        claims = [claim for _kind, _present, claim in self._unhurt]
        for index, (kind, present, _claim) in enumerate(self._unhurt):
            # An unhurt ship counts on every spot that the rest of its fleet leaves it (Rao-Blackwellisation).
            others = self._claimed.copy()
            for claim in claims[:index] + claims[index + 1 :]:
                others |= claim
            bows = kind.bows(others)
            shares = self.weights * present / np.bitwise_count(bows).sum(axis=0, dtype=np.uint16).clip(1)
            for row in np.flatnonzero(bows.any(axis=1)):
                patterns[kind.length][row] += np.bincount(bows[row], shares, 1 << self._size)

    def _choose(self, counts: Counts) -> tuple[Indices, Counts, Counts]:
        """One of each column's items, with equal chance: its row, its rank there, and the total."""
        running = counts.astype(np.promote_types(counts.dtype, np.int16))
        for row in range(1, len(running)):  # Several times quicker than `cumsum` along this axis.
            running[row] += running[row - 1]
        totals, fleets = running[-1], np.arange(counts.shape[1])
        # One draw from each of many equal strata is less noisy than free draws.
        draws = (self._random.permutation(fleets) + self._random.random()) / len(fleets)
        marks = (draws * totals).astype(running.dtype)
        rows = (running[:-1] <= marks).sum(axis=0, dtype=np.uint8).astype(np.intp)
        return rows, marks - running[rows, fleets] + counts[rows, fleets], totals


def true_odds(position: Position, rough: bool = False) -> Floats | None:
    """For each cell, row by row; None if the field is too crowded. A `rough` one may be a few points off."""
    size, random = position.size, np.random.default_rng(0)
    spots = [_Spots(size, length, group) for length, group in position.candidates.items()]
    sums = {kind.length: np.zeros(len(kind.places)) for kind in spots}
    patterns = {kind.length: np.zeros((2 * size, 1 << size)) for kind in spots}
    symmetries = _symmetries(position)
    wanted = _LEAST_EFFECTIVE_SIZE if rough else _EFFECTIVE_SIZE / len(symmetries)
    steps = len(position.wounds) + sum(kind.group.ships for kind in spots)
    if steps > _MOST_STEPS // _FEWEST_BATCHES:
        return None
    total = squares = effective = 0.0
    for _ in range(_MOST_STEPS // steps):
        batch = _Batch(size, spots, random)
        for wound in position.wounds:
            batch.explain(wound)
        batch.lay_unhurt()
        batch.count(sums, patterns)
        total, squares = total + batch.weights.sum(), squares + (batch.weights**2).sum()
        if total and (effective := total**2 / squares) >= wanted:
            break
    if effective < _LEAST_EFFECTIVE_SIZE:
        return None
    for kind in spots:
        sums[kind.length] += np.einsum("rp,px->rx", patterns[kind.length], _bit_tables(size)[0]).ravel()[
            kind.places
        ]
    odds: Floats = np.sort((position.coverage(sums) / total)[symmetries], axis=0).mean(axis=0)
    return odds.clip(0, 1)


def _symmetries(position: Position) -> Indices:
    """The turns and reflections that leave the position as it is, each as an order of the cells."""
    cells = np.arange(position.area).reshape(position.size, -1)
    known = position.unknown.astype(int)
    known[position.wounds] = 2
    orders = [np.rot90(side, turns).ravel() for side in (cells, cells.T) for turns in range(4)]
    return np.array([order for order in orders if (known[order] == known).all()])
