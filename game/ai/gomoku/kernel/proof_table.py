"""What the proof search keeps beside the board, and its table of positions."""

from typing import Annotated

from game.ai.gomoku.kernel.state import POINTS, SIDE
from game.ai.jit import compiled, inlined

MAX_LENGTH = 30
"""No proof has more moves of the attacker."""
PLIES = 2 * MAX_LENGTH + 2
SLOTS = 1 << 20
INFINITY = (1 << 28) - 1
"""The proof number of what is refuted, and the disproof number of what is proved."""

LENGTH, MOVE, LIMIT, WIDE, PROOF, DISPROOF = range(6)
"""An entry's fields. LENGTH and MOVE are a proved win, and its first move or the defender's longest reply.
The numbers hold only for that LIMIT and WIDE."""

Row = list[int]
Rows = list[Row]


class Memory:
    attacker: int
    wide: int
    """1 if the attacker also tries quiet moves that threaten a win by fours."""
    guided: bool
    """The engine's way: the network leads, and more quiet moves are tried. That finds a win soonest.
    Without it, whether a puzzle holds does not depend on the weights."""
    way: int
    """Searches that take turns each have a number, so that they do not overwrite each other's entries."""

    # The result of the last search or probe.
    proof: int
    disproof: int
    length: int
    move: int

    # Each ply's moves, with their numbers and, once proved, their lengths.
    moves: Annotated[Rows, "i4", PLIES, SIDE * SIDE]
    proofs: Annotated[Rows, "i4", PLIES, SIDE * SIDE]
    disproofs: Annotated[Rows, "i4", PLIES, SIDE * SIDE]
    lengths: Annotated[Rows, "i4", PLIES, SIDE * SIDE]
    stamp: int
    listed_at: Annotated[Row, "i8", POINTS]
    """A point is in the list being made if this equals the stamp."""
    priors: Annotated[Row, "i4", SIDE * SIDE]

    keys: Annotated[Row, "i8", SLOTS]
    table: Annotated[Rows, "i4", SLOTS, 6]


@inlined
def key_of(m: Memory, board_key: int, side: int) -> int:
    return board_key ^ (2 * side + 4 * m.attacker + 8 * m.way)


@inlined
def slot_of(m: Memory, key: int) -> int:
    """Where a position's entry is, or -1."""
    slot = key & (SLOTS - 1)
    if m.keys[slot] == key:
        return slot
    return slot ^ 1 if m.keys[slot ^ 1] == key else -1


@compiled
def probe(m: Memory, key: int, limit: int) -> bool:
    """Whether the table knows a position at this limit. If so, its entry is copied to the result in `m`."""
    slot = slot_of(m, key)
    if slot < 0:
        return False
    entry = m.table[slot]
    if 0 < entry[LENGTH] <= limit:
        m.proof, m.disproof, m.length, m.move = 0, INFINITY, entry[LENGTH], entry[MOVE]
        return True
    refuted = entry[DISPROOF] == 0 and entry[LIMIT] >= limit and entry[WIDE] >= m.wide
    if refuted or (entry[LIMIT] == limit and entry[WIDE] == m.wide):
        m.proof, m.disproof = entry[PROOF], entry[DISPROOF]
        return True
    return False


@compiled
def store(m: Memory, key: int, limit: int) -> None:
    """Stores the result in `m`. Of two slots, one without a proof is given up first."""
    slot = slot_of(m, key)
    if slot < 0:
        slot = key & (SLOTS - 1)
        if m.keys[slot] and (m.table[slot][LENGTH] or not m.keys[slot ^ 1]):
            slot ^= 1
        m.keys[slot] = key
        m.table[slot][LENGTH] = m.table[slot][LIMIT] = 0
    entry = m.table[slot]
    if m.proof == 0:
        entry[LENGTH], entry[MOVE] = m.length, m.move
    else:
        entry[LIMIT], entry[WIDE], entry[PROOF], entry[DISPROOF] = limit, m.wide, m.proof, m.disproof
