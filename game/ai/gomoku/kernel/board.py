"""Placing stones and taking them back, with every nearby point's rating kept up to date."""

from game.ai.gomoku.kernel.shapes import (
    DIGITS,
    REACH,
    SHAPE_BITS,
    SHAPE_MASK,
    THREAT_BITS,
    THREAT_MASK,
    THREATS,
)
from game.ai.gomoku.kernel.state import AXIS_BITS, AXIS_MASK, STEPS, STRIDE, UNSIGNED, State
from game.ai.jit import exported, inlined

_MARGIN = 3
"""No point further than this from every stone makes so much as a three."""
_TALLY_BITS = 6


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
    return s.rating_of[side][cross & UNSIGNED]


@inlined
def _tally(rating: int) -> int:
    """A one in the bit field of the rating's threat. Sums of these count all threats in one register."""
    return 1 << _TALLY_BITS * (rating & THREAT_MASK)


@inlined
def _recount(s: State, placed: int, side: int, gone: int, made: int) -> None:
    for threat in range(THREATS):
        shift, mask = _TALLY_BITS * threat, (1 << _TALLY_BITS) - 1
        change = (made >> shift & mask) - (gone >> shift & mask)
        s.threats[placed][side][threat] = s.threats[placed - 1][side][threat] + change


@exported
def rate_empty_point(s: State, point: int) -> None:
    """Rates a point of an empty board and counts its threats. Its lines must have been set."""
    for side in range(2):
        rating = 0
        for axis in range(4):
            rating = rating_with(s, rating, side, axis, s.line[4 * point + axis])
        s.rating[point][side] = rating
        s.threats[0][side][rating & THREAT_MASK] += 1


@inlined
def _widen_box(s: State, placed: int, point: int) -> None:
    old, new = s.box[placed - 1], s.box[placed]
    column, row = point % STRIDE, point // STRIDE
    new[0] = min(old[0], max(column - _MARGIN, REACH))
    new[1] = min(old[1], max(row - _MARGIN, REACH))
    new[2] = max(old[2], min(column + _MARGIN, s.last_column))
    new[3] = max(old[3], min(row + _MARGIN, s.last_row))


@inlined
def _list_changes(s: State, start: int, point: int) -> int:
    """Starts a journal entry for the point, and for each empty one in line with it. Returns the new end.

    Until `place` completes it, an entry holds the line's index and the digit that the stone adds to it.
    A point that is not wanted is written too and then overwritten, which is quicker than a branch.
    """
    s.journal[start][0], s.journal[start][1] = 4 * point, 0
    end = start + 1
    for axis in range(4):
        for distance in range(-REACH, REACH + 1):
            near, entry = (point - distance * STEPS[axis]) & UNSIGNED, s.journal[end & UNSIGNED]
            entry[0], entry[1] = 4 * near + axis, DIGITS[REACH + distance]
            end += (s.stone[near] == 0) & (abs(distance) <= s.reach)
    return end


@exported
def place(s: State, point: int, side: int) -> None:
    point &= UNSIGNED
    placed = (s.placed & UNSIGNED) + 1
    s.played[placed - 1] = point
    s.placed = placed
    s.stone[point] = side + 1
    s.key ^= s.stone_key[point][side]
    _widen_box(s, placed, point)
    start = s.journal_end[placed - 1]
    s.journal_end[placed] = _list_changes(s, start, point)
    first_gone = first_made = second_gone = second_made = 0
    for change in range(start, s.journal_end[placed]):
        entry = s.journal[change]
        index = entry[0]
        rating, line = s.rating[index >> AXIS_BITS], (s.line[index] + (side + 1) * entry[1]) & UNSIGNED
        entry[1], entry[2], entry[3] = s.line[index], rating[0], rating[1]
        first, second = rating[0] + 0, rating[1] + 0  # Adding widens them to 64 bits.
        first_gone, second_gone = first_gone + _tally(first), second_gone + _tally(second)
        first = rating_with(s, first, 0, index & AXIS_MASK, line) if change > start else 0
        second = rating_with(s, second, 1, index & AXIS_MASK, line) if change > start else 0
        first_made, second_made = first_made + _tally(first), second_made + _tally(second)
        s.line[index], rating[0], rating[1] = line, first, second
    _recount(s, placed, 0, first_gone, first_made)
    _recount(s, placed, 1, second_gone, second_made)


@exported
def undo(s: State) -> None:
    """Takes back the last stone."""
    s.placed -= 1
    point = s.played[s.placed]
    s.key ^= s.stone_key[point][s.stone[point] - 1]
    s.stone[point] = 0
    for change in range(s.journal_end[s.placed], s.journal_end[s.placed + 1]):
        entry = s.journal[change]
        index = entry[0]
        s.line[index] = entry[1]
        s.rating[index >> AXIS_BITS][0] = entry[2]
        s.rating[index >> AXIS_BITS][1] = entry[3]
