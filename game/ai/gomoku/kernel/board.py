"""Placing stones and taking them back, with every nearby point's rating kept up to date."""

from game.ai.gomoku.kernel.lanes import lowest_bit
from game.ai.gomoku.kernel.shapes import (
    FIVE,
    HALVES,
    REACH,
    SHAPE_BITS,
    SHAPE_MASK,
    THREAT_BITS,
    THREAT_MASK,
    THREE,
)
from game.ai.gomoku.kernel.state import AXIS_BITS, AXIS_MASK, NEIGHBOURS, STRIDE, UNSIGNED, State
from game.ai.jit import exported, inlined

_MARGIN = 3
"""No point further than this from every stone makes so much as a three."""
_TALLY_ZERO = 0x4040404040404040
"""Added to a sum of tallies, it keeps a byte that went below zero from borrowing."""


@inlined
def threat_at(s: State, point: int, side: int) -> int:
    return s.rating[point][side] & THREAT_MASK


@inlined
def shape_at(s: State, point: int, side: int, axis: int) -> int:
    return s.rating[point][side] >> (THREAT_BITS + SHAPE_BITS * axis) & SHAPE_MASK


@inlined
def rating_with(s: State, rating: int, side: int, axis: int, line: int) -> int:
    """A point's rating once one of its lines has changed."""
    shift = SHAPE_BITS * axis
    cross = (rating >> THREAT_BITS & ~(SHAPE_MASK << shift)) | s.shape_of[line][side] << shift
    return cross << THREAT_BITS | s.threat_of[side][cross & UNSIGNED]


@inlined
def _recount(s: State, placed: int, side: int, tally: int) -> None:
    old, new = s.threats[placed - 1][side], s.threats[placed][side]
    for threat in range(THREE, FIVE + 1):
        new[threat] = old[threat] + ((tally + _TALLY_ZERO) >> 8 * (threat - THREE) & 0xFF) - 0x40


@exported
def rate_empty_point(s: State, point: int) -> None:
    """Rates a point of an empty board. Its lines must have been set."""
    for side in range(2):
        rating = 0
        for axis in range(4):
            rating = rating_with(s, rating, side, axis, s.line[4 * point + axis])
        s.rating[point][side] = rating
    s.last_change[point] = point


@inlined
def _widen_box(s: State, placed: int, point: int) -> None:
    old, new = s.box[placed - 1], s.box[placed]
    column, row = point % STRIDE, point // STRIDE
    new[0] = min(old[0], max(column - _MARGIN, REACH))
    new[1] = min(old[1], max(row - _MARGIN, REACH))
    new[2] = max(old[2], min(column + _MARGIN, s.last_column))
    new[3] = max(old[3], min(row + _MARGIN, s.last_row))


@inlined
def _empty_neighbours(s: State, point: int) -> int:
    """A bit for each empty point in line with this one: by axis, those ahead and then those behind."""
    bits = 0
    for axis in range(4):
        line = s.line[4 * point + axis]
        both = s.empties_of[line % HALVES] | s.empties_of[line // HALVES] << REACH
        bits |= both << NEIGHBOURS * axis
    return bits


@inlined
def _change_line(s: State, change: int, index: int, gain: int) -> None:
    entry, point, old = s.journal[change & UNSIGNED], index >> AXIS_BITS, s.line[index]
    first, second, before = s.rating[point][0], s.rating[point][1], s.last_change[point]
    entry[0], entry[1], entry[2], entry[3], entry[4], entry[5] = index, old, old + gain, first, second, before
    s.line[index], s.last_change[point] = old + gain, change


@inlined
def _rate_changes(s: State, placed: int, point: int) -> None:
    """A loop of its own: in one with `_change_line`, each read of a rating waits for the last one's write."""
    first_tally, second_tally = -s.tally_of[threat_at(s, point, 0)], -s.tally_of[threat_at(s, point, 1)]
    s.rating[point][0] = s.rating[point][1] = 0
    for change in range(s.journal_end[placed - 1] + 1, s.journal_end[placed]):
        entry = s.journal[change]
        index, line, first, second = entry[0], entry[2], entry[3] + 0, entry[4] + 0  # Adding widens them.
        first_tally -= s.tally_of[first & THREAT_MASK]
        second_tally -= s.tally_of[second & THREAT_MASK]
        first = rating_with(s, first, 0, index & AXIS_MASK, line)
        second = rating_with(s, second, 1, index & AXIS_MASK, line)
        first_tally += s.tally_of[first & THREAT_MASK]
        second_tally += s.tally_of[second & THREAT_MASK]
        s.rating[index >> AXIS_BITS][0], s.rating[index >> AXIS_BITS][1] = first, second
    _recount(s, placed, 0, first_tally)
    _recount(s, placed, 1, second_tally)


@exported
def place(s: State, point: int, side: int) -> None:
    point &= UNSIGNED
    side &= 1
    placed = (s.placed & UNSIGNED) + 1
    s.played[placed - 1] = point
    s.placed = placed
    s.stone[point] = side + 1
    s.key ^= s.stone_key[point][side]
    _widen_box(s, placed, point)
    change, waiting = s.journal_end[placed - 1] + 0, _empty_neighbours(s, point)
    _change_line(s, change, 4 * point, 0)
    while waiting:
        neighbour = s.neighbours[side][lowest_bit(waiting)]
        waiting &= waiting - 1
        change += 1
        _change_line(s, change, (4 * point + neighbour[0]) & UNSIGNED, neighbour[1])
    s.journal_end[placed] = change + 1
    _rate_changes(s, placed, point)


@exported
def undo(s: State) -> None:
    """Takes back the last stone."""
    s.placed -= 1
    s.accumulated = min(s.accumulated, s.placed)
    point = s.played[s.placed]
    s.key ^= s.stone_key[point][s.stone[point] - 1]
    s.stone[point] = 0
    for change in range(s.journal_end[s.placed], s.journal_end[s.placed + 1]):
        entry = s.journal[change]
        index, line, first, second, before = entry[0], entry[1], entry[3], entry[4], entry[5]
        s.line[index], s.last_change[index >> AXIS_BITS] = line, before
        s.rating[index >> AXIS_BITS][0], s.rating[index >> AXIS_BITS][1] = first, second
