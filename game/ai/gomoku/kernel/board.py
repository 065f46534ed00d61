"""Placing and lifting stones, with every nearby point's rating kept up to date."""

from game.ai.gomoku.kernel.shapes import DIGITS, REACH
from game.ai.gomoku.kernel.state import STEPS, STRIDE, State
from game.ai.jit import exported, inlined

_MARGIN = 3
"""No point further than this from every stone makes so much as a three."""


@inlined
def threat_at(s: State, point: int, side: int) -> int:
    return s.rating[point][side] & 15


@inlined
def combination_of(rating: int) -> int:
    return rating >> 4 & 4095


@inlined
def shape_at(s: State, point: int, side: int, axis: int) -> int:
    return s.rating[point][side] >> (16 + 4 * axis) & 15


@inlined
def rating_with(s: State, rating: int, side: int, axis: int, line: int) -> int:
    """A point's rating once one of its lines has changed."""
    cross = (rating >> 16 & ~(15 << 4 * axis)) | s.shape_of[line][side] << 4 * axis
    return s.rating_of[side][cross & 65535]


@inlined
def _rate(s: State, placed: int, point: int, side: int, new: int) -> None:
    old = s.rating[point][side]
    s.rating[point][side] = new
    s.threats[placed][side][old & 15] -= 1
    s.threats[placed][side][new & 15] += 1
    before, after = combination_of(old), combination_of(new)
    s.worth[placed][side] += s.value[side][after][0] - s.value[side][before][0]
    s.worth[placed][1 - side] += s.value[1 - side][after][1] - s.value[1 - side][before][1]


@inlined
def _note(s: State, end: int, index: int) -> None:
    entry = s.journal[end]
    entry[0] = index
    entry[1] = s.line[index]
    entry[2] = s.rating[index >> 2][0]
    entry[3] = s.rating[index >> 2][1]


@exported
def rate_empty_point(s: State, point: int) -> None:
    """Counts in a point of an empty board, whose lines have been set."""
    for side in range(2):
        rating = 0
        for axis in range(4):
            rating = rating_with(s, rating, side, axis, s.line[4 * point + axis])
        _rate(s, 0, point, side, rating)


@inlined
def _carry_totals(s: State, placed: int, point: int) -> None:
    for side in range(2):
        s.worth[placed][side] = s.worth[placed - 1][side]
        for threat in range(16):
            s.threats[placed][side][threat] = s.threats[placed - 1][side][threat]
    old, new = s.box[placed - 1], s.box[placed]
    column, row = point % STRIDE, point // STRIDE
    new[0] = min(old[0], max(column - _MARGIN, REACH))
    new[1] = min(old[1], max(row - _MARGIN, REACH))
    new[2] = max(old[2], min(column + _MARGIN, s.last_column))
    new[3] = max(old[3], min(row + _MARGIN, s.last_row))


@exported
def place(s: State, point: int, side: int) -> None:
    # Masks tell the compiler that an index is not negative, which spares it a test at each use.
    point &= 2047
    placed = (s.placed & 1023) + 1
    s.played[placed - 1] = point
    s.placed = placed
    s.stone[point] = side + 1
    s.key ^= s.stone_key[point][side]
    _carry_totals(s, placed, point)
    end = s.journal_end[placed - 1] + 0
    _note(s, end, 4 * point)
    end += 1
    _rate(s, placed, point, 0, 0)
    _rate(s, placed, point, 1, 0)
    reach = s.reach
    for axis in range(4):
        step = STEPS[axis]
        for distance in range(-reach, reach + 1):
            near = (point - distance * step) & 2047
            if s.stone[near]:
                continue
            index = 4 * near + axis
            _note(s, end, index)
            end += 1
            line = (s.line[index] + (side + 1) * DIGITS[REACH + distance]) & 0xFFFFF
            s.line[index] = line
            _rate(s, placed, near, 0, rating_with(s, s.rating[near][0], 0, axis, line))
            _rate(s, placed, near, 1, rating_with(s, s.rating[near][1], 1, axis, line))
    s.journal_end[placed] = end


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
