"""The transposition table. An entry is one integer: from the top, score, depth, age, bound and move."""

from game.ai.gomoku.kernel.state import DECIDED, NOWHERE, POINT_BITS, POINT_MASK, TABLE_SLOTS, State
from game.ai.jit import compiled, inlined

LOWER_BOUND, UPPER_BOUND, EXACT = 1, 2, 3
_DEPTH_STEPS = 8
"""Depth is stored in eighths of a ply."""
_BOUND_SHIFT, _BOUND_MASK = POINT_BITS, 0b11
_AGE_SHIFT, _AGE_MASK = _BOUND_SHIFT + 2, (1 << 8) - 1
_DEPTH_SHIFT, _DEPTH_MASK = _AGE_SHIFT + 8, (1 << 11) - 1
_SCORE_SHIFT = _DEPTH_SHIFT + 11


@inlined
def move_of(entry: int) -> int:
    return entry & POINT_MASK


@inlined
def bound_of(entry: int) -> int:
    return entry >> _BOUND_SHIFT & _BOUND_MASK


@inlined
def depth_of(entry: int) -> float:
    return (entry >> _DEPTH_SHIFT & _DEPTH_MASK) / _DEPTH_STEPS


@inlined
def _shifted(score: int, plies: int) -> int:
    """Wins are stored as distances from the position itself, not from the root."""
    if abs(score) < DECIDED:
        return score
    return score + plies if score > 0 else score - plies


@inlined
def score_of(entry: int, ply: int) -> int:
    return _shifted(entry >> _SCORE_SHIFT, -ply)


@inlined
def probe(s: State, side: int) -> int:
    """This position's entry, or 0."""
    key = s.key ^ side
    slot = key & (TABLE_SLOTS - 1)
    if s.table[slot][0] == key:
        return s.table[slot][1]
    return s.table[slot ^ 1][1] if s.table[slot ^ 1][0] == key else 0


@inlined
def _replacement_value(s: State, slot: int) -> float:
    entry = s.table[slot][1]
    return depth_of(entry) - 4 * ((s.age - (entry >> _AGE_SHIFT)) & _AGE_MASK)


@compiled
def store(s: State, side: int, ply: int, depth: float, score: int, bound: int, move: int) -> None:
    key = s.key ^ side
    slot = key & (TABLE_SLOTS - 1)
    if s.table[slot][0] != key and (
        s.table[slot ^ 1][0] == key or _replacement_value(s, slot ^ 1) < _replacement_value(s, slot)
    ):
        slot ^= 1
    if s.table[slot][0] == key:
        if bound != EXACT and abs(score) < DECIDED and _replacement_value(s, slot) > depth + 3:
            return
        if move == NOWHERE:
            move = move_of(s.table[slot][1])
    steps = min(int(depth * _DEPTH_STEPS + 0.999), _DEPTH_MASK)
    s.table[slot][0] = key
    entry = _shifted(score, ply) << _SCORE_SHIFT | steps << _DEPTH_SHIFT | (s.age & _AGE_MASK) << _AGE_SHIFT
    s.table[slot][1] = entry | bound << _BOUND_SHIFT | move
