"""The Scanner: looks no moves ahead, and stands in the way of the opponent's best series."""

import random

from game.ai.tic_tac_toe.sheet import Sheet
from game.core.grid import AXES, Cell

# In hundredths of a mark, so that ties are exact.
_MARK = 100
_CLOSED_END = 50
_PAIR_DISCOUNT = 3 * 51
"""Two open twos make 2.47, just under a half-closed three's 2.5."""


def rating(sheet: Sheet, cell: Cell) -> int:
    found = (sheet.series(cell, axis, sheet.opponent) for axis in AXES)
    best, second, *_ = sorted((_MARK * count - _CLOSED_END * closed for count, closed in found), reverse=True)
    return max(best, best + second - _PAIR_DISCOUNT)


def choose(sheet: Sheet, rng: random.Random) -> Cell:
    cells = sheet.winning_cells(sheet.own) or sheet.winning_cells(sheet.opponent) or sheet.around_marks()
    return max(
        cells, key=lambda cell: (rating(sheet, cell), sheet.longest_series(cell, sheet.own), rng.random())
    )
