"""The chance of each spot over whole fleets that agree with every answer so far.

Many fleets are laid out side by side, ship by ship: first ships through the hits, then the rest. That alone
would favour some fleets, so each carries a weight that undoes the favour (sequential importance sampling).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ai.sea_battle.placements import BySpot, Floats, Indices, Position

_WORK = 600_000
"""The fleets in a sample, times the spots and cells that are looked at for each."""
_FEWEST_FLEETS, _MOST_FLEETS = 8, 300
_MOST_STEPS = 100
"""Ships to lay, plus lengths to try on each hit. Beyond this, hardly a fleet of a sample comes out whole."""
_EPSILON = 1e-12
"""What a ship without room, or an unexplained hit, leaves of a fleet's weight."""
_LEAST_EFFECTIVE_SIZE = 10
"""With fewer fleets' worth of weight than this, the odds of each ship alone are mixed in."""


class _Laid(NamedTuple):
    """One unhurt ship in each fleet that has it."""

    length: int
    present: NDArray[np.bool_]
    claims: NDArray[np.uint8]


class _Sample:
    """Arrays here have a column for each fleet."""

    def __init__(self, position: Position, prior: BySpot, fleets: int, random: np.random.Generator) -> None:
        self.candidates, self.prior, self.random = position.candidates, prior, random
        self.claimed = np.zeros((position.area, fleets), np.uint8)
        self.log_weights = np.zeros(fleets)
        self.to_lay = {n: np.full(fleets, group.ships) for n, group in self.candidates.items()}
        self.unhurt_prior = {
            n: (prior[n] * (group.wounds == 0)).astype(np.float32)[:, None]
            for n, group in self.candidates.items()
        }
        self.wounded: list[tuple[int, Indices, Indices]] = []
        """A length, the fleets that have such a wounded ship, and its spot in each."""
        self.unhurt: list[_Laid] = []

    def explain(self, wound: int) -> None:
        """Lay a ship through this hit, in the fleets that have none there yet."""
        fleets = np.flatnonzero(self.claimed[wound] == 0)
        if not len(fleets):
            return
        claimed = self.claimed[:, fleets]
        through = {n: np.flatnonzero((s.cells == wound).any(axis=1)) for n, s in self.candidates.items()}
        odds = [
            _free(claimed, self.candidates[n].cells[spots])
            * self.prior[n][spots, None]
            * self.to_lay[n][fleets]
            for n, spots in through.items()
        ]
        chosen, totals = self._choose(np.concatenate(odds))
        self.log_weights[fleets] += np.log(np.maximum(totals, _EPSILON))
        for length, spots in through.items():
            here = (totals > 0) & (chosen >= 0) & (chosen < len(spots))
            if here.any():
                takers, taken = fleets[here], spots[chosen[here]]
                self.claimed[:, takers] += self.candidates[length].claims[taken].T
                self.to_lay[length][takers] -= 1
                self.wounded.append((length, takers, taken))
            chosen -= len(spots)

    def lay_unhurt(self, length: int) -> None:
        group = self.candidates[length]
        for number in range(self.to_lay[length].max()):
            wanted = self.to_lay[length] > number
            chosen, totals = self._choose(_free(self.claimed, group.cells) * self.unhurt_prior[length])
            self.log_weights += wanted * np.log(np.maximum(totals, _EPSILON))
            present = wanted & (totals > 0)
            claims = np.ascontiguousarray(group.claims[chosen].T) * present
            self.claimed += claims
            self.unhurt.append(_Laid(length, present, claims))

    def expected_ships(self, weights: Floats) -> BySpot:
        expected = {n: np.zeros(len(group.cells)) for n, group in self.candidates.items()}
        for length, fleets, spots in self.wounded:
            expected[length] += np.bincount(spots, weights[fleets], len(expected[length]))
        # An unhurt ship counts on every spot that the rest of its fleet leaves it, which removes most noise.
        for length, present, claims in self.unhurt:
            odds = _free(self.claimed - claims, self.candidates[length].cells) * self.unhurt_prior[length]
            shares = weights * present / np.maximum(odds.sum(axis=0), _EPSILON)
            expected[length] += np.einsum("sf,f->s", odds, shares.astype(np.float32))
        return expected

    def _choose(self, odds: NDArray[np.floating]) -> tuple[Indices, NDArray[np.floating]]:
        """A row for each column, by its odds, and each column's total."""
        running = odds.cumsum(axis=0)
        totals = running[-1]
        marks = (1 - self.random.random(len(totals), np.float32)) * totals
        return (running < marks).sum(axis=0, dtype=np.uint16).astype(np.intp), totals


def _free(claimed: NDArray[np.uint8], cells: Indices) -> NDArray[np.bool_]:
    """Whether each spot is clear of each fleet."""
    free: NDArray[np.bool_] = np.bitwise_or.reduce(claimed[cells.T], axis=0) == 0
    return free


def expected_ships(
    position: Position, habits: BySpot | None, random: np.random.Generator, fleets: int = 0
) -> BySpot:
    """The chance of a ship on each of the position's spots. `habits` weighs the rows of `Placements`.

    Unless the number of `fleets` is given, it is as many as a few milliseconds allow.
    """
    prior = _prior(position, habits)
    ships = sum(group.ships for group in position.candidates.values())
    if ships + len(position.wounds) * len(position.candidates) > _MOST_STEPS:
        return independent_ships(position, habits)
    work = sum(s.ships * (len(s.cells) + position.area // 2) for s in position.candidates.values())
    work += len(position.wounds) * position.area
    sample = _Sample(position, prior, fleets or min(max(_WORK // work, _FEWEST_FLEETS), _MOST_FLEETS), random)
    for wound in position.wounds:
        sample.explain(wound)
    for length in position.candidates:
        sample.lay_unhurt(length)
    weights = np.exp(sample.log_weights - sample.log_weights.max())
    weights /= weights.sum()
    expected = sample.expected_ships(weights)
    trust = min(1.0, 1 / (weights**2).sum() / _LEAST_EFFECTIVE_SIZE)
    if trust < 1:
        independent = independent_ships(position, habits)
        return {n: trust * expected[n] + (1 - trust) * independent[n] for n in expected}
    return expected


def _prior(position: Position, habits: BySpot | None) -> BySpot:
    prior = {}
    for length, group in position.candidates.items():
        weights = habits[length][group.numbers] if habits else np.ones(len(group.numbers))
        prior[length] = weights / weights.sum()
    return prior


def independent_ships(position: Position, habits: BySpot | None) -> BySpot:
    """The odds if ships were never in each other's way: rough, but at hand for the most crowded fleet."""
    prior = _prior(position, habits)
    odds = {n: group.ships * prior[n] for n, group in position.candidates.items()}
    independent = {n: odds[n] * (group.wounds == 0) for n, group in position.candidates.items()}
    # Each hit has one ship to share among the spots through it, and a spot's shares are averaged.
    hits = np.zeros(position.area)
    hits[position.wounds] = 1
    hurt = {n: odds[n] * (100.0**group.wounds - 1) for n, group in position.candidates.items()}
    through = sum(
        np.bincount(s.cells.ravel(), np.repeat(hurt[n], n), position.area)
        for n, s in position.candidates.items()
    )
    shares = hits / np.maximum(through, _EPSILON)
    for length, group in position.candidates.items():
        wounded = hurt[length] * shares[group.cells].sum(axis=1) / np.maximum(group.wounds, 1)
        independent[length] = independent[length] * max(0.0, 1 - wounded.sum() / group.ships) + wounded
    return independent
