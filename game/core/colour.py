"""Whose stone it is. A seat is a player's place in a game, and a swap gives it the other colour."""

from collections.abc import Iterable
from enum import IntEnum
from itertools import cycle
from typing import NamedTuple

from game.core.grid import Cell


class Colour(IntEnum):
    """On paper, crosses are Black and noughts are White."""

    BLACK = 0
    WHITE = 1

    @property
    def other(self) -> "Colour":
        return Colour(1 - self)


class Stone(NamedTuple):
    cell: Cell
    colour: Colour


def in_turn(cells: Iterable[Cell], first: Colour) -> list[Stone]:
    """A line of play, in which the colours alternate."""
    return list(map(Stone, cells, cycle((first, first.other))))
