"""The easy opponent: busy with its own line, and often late to notice the other's."""

import random

from game.ai.tic_tac_toe.sheet import Sheet
from game.core.grid import Cell

_BLOCK_CHANCE = 0.75


def choose(sheet: Sheet, rng: random.Random) -> Cell:
    if not sheet.marks:
        return sheet.centre[0] + rng.randint(-1, 1), sheet.centre[1] + rng.randint(-1, 1)
    if wins := sheet.winning_cells(sheet.own):
        return rng.choice(wins)
    if (blocks := sheet.winning_cells(sheet.opponent)) and rng.random() < _BLOCK_CHANCE:
        return rng.choice(blocks)

    def appeal(cell: Cell) -> float:
        own, other = (min(sheet.longest_series(cell, colour), 2) for colour in (sheet.own, sheet.opponent))
        return (own + 0.6 * other) * rng.uniform(0.3, 1)

    return max(sheet.around_marks(), key=appeal)
