"""Placing and lifting stones, with every nearby point's rating kept up to date."""

from game.ai.gomoku.kernel.shapes import DIGITS, REACH, THREATS
from game.ai.gomoku.kernel.state import STEPS, STRIDE, State
from game.ai.jit import exported, inlined

_MARGIN = 3
"""No point further than this from every stone makes so much as a three."""
_TALLY_BITS = 6


@inlined
def threat_at(s: State, point: int, side: int) -> int:
    return s.rating[point][side] & 15


@inlined
def shape_at(s: State, point: int, side: int, axis: int) -> int:
    return s.rating[point][side] >> (16 + 4 * axis) & 15


@inlined
def rating_with(s: State, rating: int, side: int, axis: int, line: int) -> int:
    """A point's rating once one of its lines has changed."""
    cross = (rating >> 16 & ~(15 << 4 * axis)) | s.shape_of[line][side] << 4 * axis
    return s.rating_of[side][cross & 65535]


@inlined
def _tally(rating: int) -> int:
    """A sum of these counts every kind of threat in one number, which is quicker than counting in memory."""
    return 1 << _TALLY_BITS * (rating & 15)


@inlined
def _recount(s: State, placed: int, side: int, gone: int, made: int) -> None:
    for threat in range(THREATS):
        shift, mask = _TALLY_BITS * threat, (1 << _TALLY_BITS) - 1
        change = (made >> shift & mask) - (gone >> shift & mask)
        s.threats[placed][side][threat] = s.threats[placed - 1][side][threat] + change


@exported
def rate_empty_point(s: State, point: int) -> None:
    """Counts in a point of an empty board, whose lines have been set."""
    for side in range(2):
        rating = 0
        for axis in range(4):
            rating = rating_with(s, rating, side, axis, s.line[4 * point + axis])
        s.rating[point][side] = rating
        s.threats[0][side][rating & 15] += 1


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
    """Journals the point and the empty ones in line with it, each with its line's digit. Returns the end."""
    s.journal[start][0], s.journal[start][1] = 4 * point, 0
    end = start + 1
    for axis in range(4):
        for distance in range(-REACH, REACH + 1):
            near = (point - distance * STEPS[axis]) & 2047
            s.journal[end & 65535][0], s.journal[end & 65535][1] = 4 * near + axis, DIGITS[REACH + distance]
            end += (s.stone[near] == 0) & (abs(distance) <= s.reach)
    return end


@exported
def place(s: State, point: int, side: int) -> None:
    # Masks tell the compiler that an index is not negative, which spares it a test at each use.
    point &= 2047
    placed = (s.placed & 1023) + 1
    s.played[placed - 1] = point
    s.placed = placed
    s.stone[point] = side + 1
    s.key ^= s.stone_key[point][side]
    _widen_box(s, placed, point)
    start = s.journal_end[placed - 1] & 65535
    s.journal_end[placed] = _list_changes(s, start, point)
    first_gone = first_made = second_gone = second_made = 0
    for change in range(start, s.journal_end[placed]):
        entry = s.journal[change & 65535]
        index = entry[0]
        rating, line = s.rating[index >> 2], (s.line[index] + (side + 1) * entry[1]) & 0xFFFFF
        entry[1], entry[2], entry[3] = s.line[index], rating[0], rating[1]
        first, second = rating[0] + 0, rating[1] + 0
        first_gone, second_gone = first_gone + _tally(first), second_gone + _tally(second)
        first = rating_with(s, first, 0, index & 3, line) if change > start else 0
        second = rating_with(s, second, 1, index & 3, line) if change > start else 0
        first_made, second_made = first_made + _tally(first), second_made + _tally(second)
        s.line[index], rating[0], rating[1] = line, first, second
    _recount(s, placed, 0, first_gone, first_made)
    _recount(s, placed, 1, second_gone, second_made)


@exported
def lift(s: State) -> None:
    """Takes back the last stone."""
    s.placed -= 1
    point = s.played[s.placed]
    s.key ^= s.stone_key[point][s.stone[point] - 1]
    s.stone[point] = 0
    for change in range(s.journal_end[s.placed], s.journal_end[s.placed + 1]):
        entry = s.journal[change]
        index = entry[0]
        s.line[index] = entry[1]
        s.rating[index >> 2][0] = entry[2]
        s.rating[index >> 2][1] = entry[3]
