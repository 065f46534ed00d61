"""SplitMix64. Saves depend on its exact output, which `random` does not promise to keep."""

import os
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

_SPAN = 1 << 64
SEED_LIMIT = 1 << 53
"""Seeds stay below this, so that any JSON reader holds them exactly."""


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8)) % SEED_LIMIT


class Rng:
    """A generator whose whole state is one number, so that a game's state can keep it."""

    def __init__(self, state: int) -> None:
        self.state = state % _SPAN

    def next(self) -> int:
        self.state = (self.state + 0x9E3779B97F4A7C15) % _SPAN
        mixed = (self.state ^ (self.state >> 30)) * 0xBF58476D1CE4E5B9 % _SPAN
        mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB % _SPAN
        return mixed ^ (mixed >> 31)

    def below(self, bound: int) -> int:
        """A uniform number from 0 to bound - 1."""
        unbiased = _SPAN - _SPAN % bound
        while (value := self.next()) >= unbiased:
            pass
        return value % bound

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]
