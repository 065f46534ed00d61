"""The transposition table. An entry is one integer: from the top, score, depth, age, bound and move."""

from typing import Annotated

from game.ai.gomoku.kernel.lanes import prefetch
from game.ai.gomoku.kernel.state import DECIDED, NOWHERE, POINT_BITS, POINT_MASK, Rows, State
from game.ai.jit import compiled, exported, inlined

TABLE_SLOTS = 1 << 20
LOWER_BOUND, UPPER_BOUND, EXACT = 1, 2, 3
_DEPTH_STEPS = 8
"""Depth is stored in eighths of a ply."""
_BOUND_SHIFT, _BOUND_MASK = POINT_BITS, 0b11
_AGE_SHIFT, _AGE_MASK = _BOUND_SHIFT + 2, (1 << 8) - 1
_DEPTH_SHIFT, _DEPTH_MASK = _AGE_SHIFT + 8, (1 << 11) - 1
_SCORE_SHIFT = _DEPTH_SHIFT + 11


class Table:
    """Threads share it without a lock."""

    slots: Annotated[Rows, "i8", TABLE_SLOTS, 2]
    """The key XOR the entry, and the entry. So a slot that two threads wrote at once matches no key."""
    age: int
    """Counts searches, so that old entries are replaced first."""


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
def prefetch_after(s: State, t: Table, point: int, side: int) -> None:
    """Memory is slow, so the entry for the position after a move is sent for before the stone is placed."""
    prefetch(t.slots[(s.key ^ s.stone_key[point][side]) & (TABLE_SLOTS - 1)])


@inlined
def _read(t: Table, slot: int, key: int) -> int:
    entry = t.slots[slot][1]
    return entry if t.slots[slot][0] ^ entry == key else 0


@inlined
def probe(s: State, t: Table, side: int) -> int:
    """This position's entry, or 0."""
    key = s.key ^ side
    slot = key & (TABLE_SLOTS - 1)
    return _read(t, slot, key) or _read(t, slot ^ 1, key)


@exported
def stored_move(s: State, t: Table, side: int) -> int:
    return move_of(probe(s, t, side))


@inlined
def _replacement_value(t: Table, entry: int) -> float:
    return depth_of(entry) - 4 * ((t.age - (entry >> _AGE_SHIFT)) & _AGE_MASK)


@compiled
def store(s: State, t: Table, side: int, ply: int, depth: float, score: int, bound: int, move: int) -> None:
    key = s.key ^ side
    slot = key & (TABLE_SLOTS - 1)
    old = _read(t, slot, key)
    if not old:
        old = _read(t, slot ^ 1, key)
        if old or _replacement_value(t, t.slots[slot ^ 1][1]) < _replacement_value(t, t.slots[slot][1]):
            slot ^= 1
    if old and bound != EXACT and abs(score) < DECIDED and _replacement_value(t, old) > depth + 3:
        return
    steps = min(int(depth * _DEPTH_STEPS + 0.999), _DEPTH_MASK)
    entry = _shifted(score, ply) << _SCORE_SHIFT | steps << _DEPTH_SHIFT | (t.age & _AGE_MASK) << _AGE_SHIFT
    entry |= bound << _BOUND_SHIFT | (move_of(old) if move == NOWHERE else move)
    t.slots[slot][0], t.slots[slot][1] = key ^ entry, entry
