"""Which moves a proof tries. The attacker's list may miss a win; the defender's must not miss a defence."""

from game.ai.gomoku.kernel.board import place, shape_at, threat_at, undo
from game.ai.gomoku.kernel.fouls import is_forbidden
from game.ai.gomoku.kernel.fours import win_by_fours
from game.ai.gomoku.kernel.proof_table import Memory
from game.ai.gomoku.kernel.shapes import (
    FIVE,
    FIVE_SHAPE,
    FOUR,
    FOUR_SHAPE,
    OPEN_FOUR,
    OPEN_THREE,
    OPEN_THREE_SHAPE,
    REACH,
    WIDE_THREE_SHAPE,
)
from game.ai.gomoku.kernel.state import NOWHERE, STEPS, STRIDE, UNSIGNED, State
from game.ai.gomoku.kernel.threats import can_make_four, count, find, five_point
from game.ai.jit import compiled, exported, inlined

_WORTH = (0, 0, 0, 1, 1, 4, 5, 5, 5, 6, 10, 11, 8, 30, 30, 60)
"""Of each shape, to an attack."""
_QUIET_WORTH, _GUIDED_QUIET_WORTH = 9, 5
"""A quiet move is tried if it builds about two lines or, in a guided search, one."""
_THREAT_FOURS, _GUIDED_THREAT_FOURS = 4, 1
"""A threat is a win with at most this many fours before the last or, in a guided search, likely ones."""
_MOST_FOURS = 16
"""The same for every limit, as `s.refuted` does not keep the length of a quick search."""
_NEARLY_FULL = 24
"""With fewer free points a renju game may be drawn for want of a legal move, so every reply is tried."""


@inlined
def worth(s: State, point: int, side: int) -> int:
    total = 0
    for axis in range(4):
        total += _WORTH[shape_at(s, point, side, axis)]
    return total


@inlined
def _axes_with(s: State, point: int, side: int, lowest: int, highest: int) -> int:
    axes = 0
    for axis in range(4):
        axes += lowest <= shape_at(s, point, side, axis) <= highest
    return axes


@inlined
def _add(m: Memory, ply: int, listed: int, point: int) -> int:
    if m.listed_at[point] == m.stamp:
        return listed
    m.listed_at[point] = m.stamp
    m.moves[ply][listed] = point
    return listed + 1


@compiled
def list_attacks(s: State, m: Memory, ply: int, limit: int) -> int:
    """Fours and open threes. Against an open three, only fours and blocks."""
    side, other = m.attacker, 1 - m.attacker
    in_danger = find(s, other, OPEN_FOUR) != NOWHERE
    least = _GUIDED_QUIET_WORTH if m.guided else _QUIET_WORTH
    box, listed = s.box[s.placed], 0
    for row in range(box[1], box[3] + 1):
        for index in range(row * STRIDE + box[0], row * STRIDE + box[2] + 1):
            point = index & UNSIGNED
            if s.stone[point]:
                continue
            threat = threat_at(s, point, side)
            if threat >= FOUR or limit == 2:
                wanted = threat >= FOUR
            elif in_danger:
                wanted = threat_at(s, point, other) >= FOUR
            else:
                wanted = threat >= OPEN_THREE or (m.wide == 1 and worth(s, point, side) >= least)
            if wanted and not is_forbidden(s, point, side):
                m.moves[ply][listed] = point
                listed += 1
    return listed


@exported
def list_legal(s: State, m: Memory, ply: int, side: int) -> int:
    listed = 0
    for row in range(REACH, s.last_row + 1):
        for point in range(row * STRIDE + REACH, row * STRIDE + s.last_column + 1):
            if not s.stone[point] and not is_forbidden(s, point, side):
                m.moves[ply][listed] = point
                listed += 1
    return listed


@inlined
def is_nearly_full(s: State) -> bool:
    return s.renju and s.area - s.placed < _NEARLY_FULL


@compiled
def _add_fours(s: State, m: Memory, ply: int, listed: int, side: int) -> int:
    """Adds the points where a side would make a four. Fouls count too: later stones may make them legal."""
    if can_make_four(s, side) or count(s, side, FIVE) or (s.renju and side == 0):
        box = s.box[s.placed]
        for row in range(box[1], box[3] + 1):
            for point in range(row * STRIDE + box[0], row * STRIDE + box[2] + 1):
                if _axes_with(s, point & UNSIGNED, side, FOUR_SHAPE, FIVE_SHAPE):
                    listed = _add(m, ply, listed, point)
    return listed


@compiled
def _list_spoilers(s: State, m: Memory, ply: int) -> int:
    """Plays out `s.fours_line`, and lists the points where one more stone of the defender could spoil it.

    These are the line's own points, and those that would give the defender a four on the way.
    Returns -1 if the line depends on fouls, which a stone far away can change.
    """
    side, other, start = m.attacker, 1 - m.attacker, s.placed
    m.stamp += 1
    m.length = 1
    listed, sure = 0, not is_nearly_full(s)
    while True:
        point = s.fours_line[s.placed]
        listed = _add_fours(s, m, ply, _add(m, ply, listed, point), other)
        if s.renju and side == 0 and _axes_with(s, point, 0, OPEN_THREE_SHAPE, WIDE_THREE_SHAPE) > 1:
            sure = False
        place(s, point, side)
        m.length += 1
        for step in STEPS:
            for distance in range(-4, 5):
                if threat_at(s, point + distance * step, side) == FIVE:
                    listed = _add(m, ply, listed, point + distance * step)
        if count(s, side, FIVE) > 1:
            break
        block = five_point(s, side)
        if block == NOWHERE or is_forbidden(s, block, other):
            sure = False
            break
        place(s, block, other)
    while s.placed > start:
        undo(s)
    return listed if sure else -1


@inlined
def likely_fours(s: State, side: int, limit: int) -> int:
    """The length of a win by fours that shows at little cost, or 0 if there is none within the limit."""
    plies = win_by_fours(s, side, 0, _MOST_FOURS if limit > 2 else 0, NOWHERE, False)
    return (plies + 1) // 2 if plies < 2 * limit else 0


@inlined
def _threatens(s: State, m: Memory, side: int, limit: int) -> bool:
    """Whether a side could win by fours within so many moves. If so, `s.fours_line` says how."""
    most = _GUIDED_THREAT_FOURS if m.guided else _THREAT_FOURS
    for fours in range(min(limit - 2, most) + 1):
        if win_by_fours(s, side, 0, fours, NOWHERE, True):
            return True
    return m.guided and limit - 2 > most and likely_fours(s, side, limit) > 0


@exported
def list_defences(s: State, m: Memory, ply: int, limit: int) -> int:
    """For a defender who faces no four. Returns -1 if the attacker threatens no win by fours in time.

    A legal move that is not listed loses in `m.length`.
    """
    side, other = m.attacker, 1 - m.attacker
    if not _threatens(s, m, side, limit):
        return -1
    spoilers = _list_spoilers(s, m, ply)
    if spoilers < 0:
        m.length = 0
        return list_legal(s, m, ply, other)
    listed = 0
    for index in range(spoilers):
        point = m.moves[ply][index]
        if not is_forbidden(s, point, other):
            m.moves[ply][listed] = point
            listed += 1
    return listed


@exported
def rank_moves(s: State, m: Memory, listed: int, side: int) -> None:
    """Writes a sort key for each move of the first ply to `m.proofs[0]`: lowest for the best blocks."""
    for index in range(listed):
        point = m.moves[0][index]
        m.proofs[0][index] = -2 * worth(s, point, 1 - side) - worth(s, point, side)
