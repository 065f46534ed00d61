"""Who says how good the moves of an opening are: the engine or, for the first levels, a plain count."""

import math
from collections.abc import Sequence
from dataclasses import replace
from threading import Event
from typing import TYPE_CHECKING, NamedTuple, Protocol

from game.ai.gomoku.budget import Budget
from game.core.colour import Colour
from game.core.grid import AXES, Cell
from game.rules.in_a_row import RowPosition

if TYPE_CHECKING:
    from game.ai.gomoku.engine import Engine

_OWN_WORTH = (0, 0.1, 0.45, 1.0, 3.0, 1000.0)
_OTHER_WORTH = (0, 0.12, 0.45, 1.5, 100.0, 1000.0)
"""Of a row of five points with so many stones of one side, and none of the other. The other moves next."""
_TEMPO = 1.3


class Rated(NamedTuple):
    cell: Cell
    chance: float
    """Of the side that plays there, from 0 to 1."""


class Judge(Protocol):
    def best(self, position: RowPosition, among: Sequence[Cell], count: int, share: float) -> list[Rated]:
        """So many of these legal moves, best first. `share` is how much of a move's thinking it may use."""


class SearchJudge(NamedTuple):
    engine: "Engine"
    budget: Budget
    stop: Event | None = None

    def best(self, position: RowPosition, among: Sequence[Cell], count: int, share: float) -> list[Rated]:
        seconds = self.budget.seconds and self.budget.seconds * share
        budget = replace(self.budget, nodes=int(self.budget.nodes * share), seconds=seconds)
        self.engine.position.set_position(position)
        # A small budget may end before the last of the moves, so the likeliest go first.
        ordered = [*(cell for cell in self.engine.candidates() if cell in among), *among]
        *_, last = self.engine.analyse(budget, count, ordered, self.stop)
        return [Rated(line.moves[0], line.chance) for line in last.lines]


class CountingJudge:
    """Looks one move ahead, and counts the rows of five points that each side could still fill."""

    def best(self, position: RowPosition, among: Sequence[Cell], count: int, share: float) -> list[Rated]:
        rated = (Rated(cell, _chance(position.with_move(cell), position.turn)) for cell in among)
        return sorted(rated, key=lambda move: -move.chance)[:count]


def _chance(position: RowPosition, mover: Colour) -> float:
    grid, stones = position.options.grid, position.stones
    rows = {
        tuple((x + dx * step, y + dy * step) for step in range(first, first + 5))
        for x, y in stones
        for dx, dy in AXES
        for first in range(-4, 1)
    }
    lead = -_TEMPO
    for row in rows:
        held = [stones[cell] for cell in row if cell in stones]
        if grid.holds(row[0]) and grid.holds(row[-1]) and len(set(held)) == 1:
            lead += _OWN_WORTH[len(held)] if held[0] == mover else -_OTHER_WORTH[len(held)]
    return 0.5 + 0.5 * math.tanh(lead / 2)
