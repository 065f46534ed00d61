"""What the ratings show without a search: short forced wins, and which moves answer a threat."""

from game.ai.gomoku.kernel.board import rating_with, shape_at, threat_at
from game.ai.gomoku.kernel.fouls import is_forbidden
from game.ai.gomoku.kernel.shapes import (
    DIGITS,
    DOUBLE_THREE,
    FIVE,
    FOUR,
    FOUR_PLUS,
    FOUR_SHAPE,
    FOUR_THREE,
    OPEN_FOUR,
    REACH,
    THREAT_MASK,
    THREE,
)
from game.ai.gomoku.kernel.state import MAX_DANGERS, NOWHERE, STEPS, STRIDE, UNSIGNED, State
from game.ai.jit import compiled, exported, inlined


@inlined
def count(s: State, side: int, threat: int) -> int:
    return s.threats[s.placed & UNSIGNED][side & UNSIGNED][threat]


@inlined
def can_make_four(s: State, side: int) -> bool:
    simple = count(s, side, FOUR) + count(s, side, FOUR_PLUS)
    return simple + count(s, side, FOUR_THREE) + count(s, side, OPEN_FOUR) > 0


@compiled
def find(s: State, side: int, threat: int) -> int:
    """A point where a side may make this threat, or NOWHERE."""
    if count(s, side, threat):
        box = s.box[s.placed]
        for row in range(box[1], box[3] + 1):
            for point in range(row * STRIDE + box[0], row * STRIDE + box[2] + 1):
                if threat_at(s, point & UNSIGNED, side & UNSIGNED) == threat and not is_forbidden(
                    s, point, side
                ):
                    return point
    return NOWHERE


@exported
def five_point(s: State, side: int) -> int:
    """Where a side would make five. It is nearly always in line with the last stone."""
    last = s.played[s.placed - 1]
    for step in STEPS:
        for distance in range(-4, 5):
            if threat_at(s, last + distance * step, side) == FIVE:
                return last + distance * step
    return find(s, side, FIVE)


@compiled
def static_result(s: State, side: int) -> int:
    """In how many plies the side to move surely wins or, if negative, loses; 0 if it takes a search."""
    other = 1 - side
    restricted = s.renju and side == 0
    if count(s, side, FIVE):
        return 1
    if count(s, other, FIVE):
        lost = count(s, other, FIVE) > 1 or (restricted and is_forbidden(s, five_point(s, other), side))
        return -2 if lost else 0
    if count(s, side, OPEN_FOUR) and (not restricted or find(s, side, OPEN_FOUR) != NOWHERE):
        return 3
    if not restricted and count(s, side, FOUR_THREE) + count(s, side, DOUBLE_THREE):
        return 0 if can_make_four(s, other) else 5
    return 0


@inlined
def _rating_if(s: State, point: int, side: int, axis: int, distance: int, stone_side: int) -> int:
    """A point's rating for a side, were there a stone so many steps along an axis."""
    line = s.line[4 * point + axis] + (stone_side + 1) * DIGITS[REACH + distance]
    return rating_with(s, s.rating[point][side], side, axis, line)


@compiled
def _spoils(s: State, move: int, point: int, attacker: int) -> bool:
    """Whether the defender's move lessens the threat that the attacker could make on a point."""
    if move == point:
        return True
    for axis in range(4):
        for distance in range(-4, 5):
            if point + distance * STEPS[axis] == move:
                after = _rating_if(s, point, attacker, axis, distance, 1 - attacker) & THREAT_MASK
                return after < threat_at(s, point, attacker)
    return False


@compiled
def _block_of_four(s: State, point: int, side: int) -> int:
    """Where the four that a side could make on a point would have to be blocked."""
    for axis in range(4):
        if shape_at(s, point, side, axis) == FOUR_SHAPE:
            for distance in range(-4, 5):
                near = point + distance * STEPS[axis]
                empty = distance != 0 and not s.stone[near]
                if empty and _rating_if(s, point, side, axis, distance, side) & THREAT_MASK == FIVE:
                    return near
    return NOWHERE


@compiled
def danger_point(s: State, side: int) -> int:
    """A point where the opponent would win by force if the side to move did nothing, or NOWHERE."""
    other = 1 - side
    point = find(s, other, OPEN_FOUR)
    if point != NOWHERE:
        return point
    point = find(s, other, FOUR_THREE)
    if point != NOWHERE and threat_at(s, _block_of_four(s, point, other), side) < FOUR:
        return point
    if can_make_four(s, side) or (s.renju and other == 0):
        return NOWHERE
    return find(s, other, DOUBLE_THREE)


@inlined
def is_threatened(s: State, side: int) -> bool:
    return count(s, 1 - side, OPEN_FOUR) + count(s, 1 - side, FOUR_THREE) > 0


@inlined
def least_counter(s: State, side: int, danger: int) -> int:
    """The least threat of its own by which a side might get out of a danger without blocking it."""
    return FOUR if threat_at(s, danger, 1 - side) == OPEN_FOUR else THREE


@compiled
def list_dangers(s: State, side: int) -> int:
    """Fills `s.dangers` with points that one block would have to spoil together, and returns their number."""
    s.dangers[0] = danger_point(s, side)
    if threat_at(s, s.dangers[0], 1 - side) != OPEN_FOUR:
        return 0 if s.dangers[0] == NOWHERE else 1
    listed = 1
    wanted = min(count(s, 1 - side, OPEN_FOUR), MAX_DANGERS)
    for point in range(s.dangers[0] + 1, (s.box[s.placed][3] + 1) * STRIDE):
        if listed == wanted:
            break
        if threat_at(s, point, 1 - side) == OPEN_FOUR and not is_forbidden(s, point, 1 - side):
            s.dangers[listed] = point
            listed += 1
    return listed


@compiled
def blocks(s: State, move: int, side: int, dangers: int) -> bool:
    """Whether a move spoils every listed danger."""
    spoilt = 0
    while spoilt < dangers and _spoils(s, move, s.dangers[spoilt], 1 - side):
        spoilt += 1
    return spoilt == dangers
