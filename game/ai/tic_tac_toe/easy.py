"""The easy opponent: busy with its own line, and often late to notice the other's."""

import random

from game.ai.tic_tac_toe.sheet import Sheet
from game.core.grid import Cell

_BLOCK_CHANCE = 0.75


def choose(sheet: Sheet, chance: random.Random) -> Cell:
    if not sheet.marks:
        return sheet.centre[0] + chance.randint(-1, 1), sheet.centre[1] + chance.randint(-1, 1)
    if wins := sheet.winning_cells(sheet.own):
        return chance.choice(wins)
    if (blocks := sheet.winning_cells(sheet.opponent)) and chance.random() < _BLOCK_CHANCE:
        return chance.choice(blocks)

    def appeal(cell: Cell) -> float:
        own, other = (min(sheet.longest_series(cell, seat), 2) for seat in (sheet.own, sheet.opponent))
        return (own + 0.6 * other) * chance.uniform(0.3, 1)

    return max(sheet.around_marks(), key=appeal)
