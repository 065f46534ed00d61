"""What the network is told about a position: a list of its rows, each for a colour or for the whole board."""

from itertools import accumulate

import numpy as np

from game.ai.jit import compiled, inlined
from game.ai.lines.kernel.board import survey
from game.ai.lines.kernel.state import (
    CELLS,
    COUNT_BITS,
    COUNT_MASK,
    END,
    FIRST,
    FREE,
    LENGTH,
    RIMS,
    SLOTS,
    TALLY,
    WALL,
    WIDTH,
    WINDOW_KIND,
    WINDOW_POINTS,
    WINDOWS,
    Mind,
    Position,
)

# Where each group of rows begins, from the groups' sizes. The first two are the network's later layers.
(MIXING, OUTPUT, _TURN, _COLOUR_TURN, _BALLS, _MOBILE, _ROOM, _REGION, _CENSUS, LINE) = accumulate(
    (0, WIDTH, 1, 12, 48, 14, 10, 21, 12, 48)
)
_SPARSE_WINDOWS = 30
_CENSUS_SIZE = 48
_SIZE_CLASS = np.searchsorted([1, 2, 3, 5, 8, 12, 17, 23, 30, 40, 50], np.arange(CELLS + 1))
_TWO_OR_MORE = 0x66666660
"""The bits of a tally that say so of some colour."""


@inlined
def _add(m: Mind, slot: int, row: int, amount: float) -> None:
    m.slot[m.features], m.row[m.features], m.amount[m.features] = slot, row, amount
    m.features += 1


@inlined
def _count_bits(bits: int, most: int) -> int:
    count = 0
    while bits and count < most:
        bits &= bits - 1
        count += 1
    return count


@compiled
def _add_line(m: Mind, p: Position, window: int, colour: int, own: int) -> None:
    """A line in the making: its gaps that can and cannot be filled, what is in the way, and spare balls."""
    inside = 0
    for i in range(LENGTH):
        point = WINDOW_POINTS[window, i]
        inside |= m.bit[point] * (p.board[point] == colour)
    spare = open_gaps = shut_gaps = movable = 0
    for i in range(LENGTH):
        point = WINDOW_POINTS[window, i]
        is_gap = p.board[point] == FREE
        suppliers = m.suppliers[m.region[point]][colour] & ~inside
        spare |= suppliers
        open_gaps += suppliers != 0
        shut_gaps += is_gap & (suppliers == 0)
        movable += (p.board[point] != FREE) & (p.board[point] != colour) & (m.exits[point] > 0)
    shape = (((min(own, 4) - 2) * 4 + open_gaps) * 4 + shut_gaps) * 4 + movable
    _add(m, colour, LINE + (shape * 4 + _count_bits(spare, 3)) * 3 + WINDOW_KIND[window], 1.0)


@compiled
def describe(m: Mind, p: Position) -> None:
    regions = survey(m, p)
    m.features = 0
    for kind in range(_CENSUS_SIZE):
        m.census[kind] = 0
    for window in range(WINDOWS):
        tally = 0
        for i in range(LENGTH):
            tally += TALLY[p.board[WINDOW_POINTS[window, i]]]
        m.census[_SPARSE_WINDOWS + WINDOW_KIND[window] * 6 + (tally & COUNT_MASK)] += (
            tally & _TWO_OR_MORE == 0
        )
        if tally & _TWO_OR_MORE:
            for colour in range(1, SLOTS):
                own = tally >> COUNT_BITS * colour & COUNT_MASK
                if own >= 2 and own + (tally & COUNT_MASK) >= 3:
                    _add_line(m, p, window, colour, own)
    for point in range(FIRST, END):
        if p.board[point] != WALL:
            m.census[((p.board[point] == FREE) * 3 + RIMS[point]) * 5 + m.exits[point]] += 1
    for kind in range(_CENSUS_SIZE):
        if m.census[kind]:
            _add(m, 0, _CENSUS + kind, m.census[kind] / 8)

    largest = 0
    for region in range(1, regions + 1):
        _add(m, 0, _REGION + _SIZE_CLASS[m.region_size[region]], 1.0)
        if m.region_size[region] > m.region_size[largest]:
            largest = region
    room = max(0, m.balls[FREE] - p.due)
    _add(m, 0, _ROOM + room // 5, 1 - room % 5 / 5)
    _add(m, 0, _ROOM + room // 5 + 1, room % 5 / 5)
    turn = p.preview * 4 + p.due
    _add(m, 0, _TURN + turn, 1.0)
    for colour in range(1, SLOTS):
        coming = 0
        for ball in range(p.due):
            coming += p.colours[ball] == colour
        _add(m, colour, _COLOUR_TURN + turn * 4 + coming, 1.0)
        _add(m, colour, _BALLS + min(m.balls[colour], 13), 1.0)
        _add(m, colour, _MOBILE + _count_bits(m.suppliers[largest][colour], 9), 1.0)
