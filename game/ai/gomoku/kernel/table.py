"""The transposition table. An entry is one integer: score, depth, age, bound and move."""

from game.ai.gomoku.kernel.state import DECIDED, NOWHERE, TABLE_SLOTS, State
from game.ai.jit import compiled, inlined

AT_LEAST, AT_MOST, EXACT = 1, 2, 3
_DEPTH_STEPS = 8


@inlined
def move_of(entry: int) -> int:
    return entry & 2047


@inlined
def bound_of(entry: int) -> int:
    return entry >> 11 & 3


@inlined
def depth_of(entry: int) -> float:
    return (entry >> 21 & 2047) / _DEPTH_STEPS


@inlined
def _shifted(score: int, plies: int) -> int:
    """Wins are stored as distances from the position itself, not from the root."""
    if abs(score) < DECIDED:
        return score
    return score + plies if score > 0 else score - plies


@inlined
def score_of(entry: int, ply: int) -> int:
    return _shifted(entry >> 32, -ply)


@inlined
def probe(s: State, side: int) -> int:
    """This position's entry, or 0."""
    key = s.key ^ side
    slot = key & (TABLE_SLOTS - 1)
    if s.table[slot][0] == key:
        return s.table[slot][1]
    return s.table[slot ^ 1][1] if s.table[slot ^ 1][0] == key else 0


@inlined
def _usefulness(s: State, slot: int) -> float:
    entry = s.table[slot][1]
    return depth_of(entry) - 4 * ((s.age - (entry >> 13)) & 255)


@compiled
def store(s: State, side: int, ply: int, depth: float, score: int, bound: int, move: int) -> None:
    key = s.key ^ side
    slot = key & (TABLE_SLOTS - 1)
    if s.table[slot][0] != key and (
        s.table[slot ^ 1][0] == key or _usefulness(s, slot ^ 1) < _usefulness(s, slot)
    ):
        slot ^= 1
    if s.table[slot][0] == key:
        if bound != EXACT and abs(score) < DECIDED and _usefulness(s, slot) > depth + 3:
            return
        if move == NOWHERE:
            move = move_of(s.table[slot][1])
    steps = min(int(depth * _DEPTH_STEPS + 0.999), 2047)
    s.table[slot][0] = key
    s.table[slot][1] = _shifted(score, ply) << 32 | steps << 21 | (s.age & 255) << 13 | bound << 11 | move
