"""Wins by continuous fours (VCF). Every reply is forced, so a win found here is proved."""

from game.ai.gomoku.kernel.board import place, threat_at, undo
from game.ai.gomoku.kernel.fouls import is_forbidden
from game.ai.gomoku.kernel.shapes import FIVE, FOUR, FOUR_PLUS, FOUR_THREE, OPEN_FOUR
from game.ai.gomoku.kernel.state import MAX_PLY, NOWHERE, REFUTED_SLOTS, STEPS, STRIDE, UNSIGNED, State
from game.ai.gomoku.kernel.threats import can_make_four, count, find, five_point
from game.ai.jit import compiled, exported


@compiled
def _list_fours(s: State, side: int, ply: int, least: int, after: int) -> int:
    """Lists the fours in line with the previous one or, with none, on the whole board."""
    moves = s.moves[ply]
    listed = 0
    if after == NOWHERE:
        box = s.box[s.placed]
        for row in range(box[1], box[3] + 1):
            for point in range(row * STRIDE + box[0], row * STRIDE + box[2] + 1):
                if threat_at(s, point & UNSIGNED, side & UNSIGNED) >= least:
                    moves[listed] = point
                    listed += 1
    else:
        for step in STEPS:
            for distance in range(-4, 5):
                if threat_at(s, (after + distance * step) & UNSIGNED, side & UNSIGNED) >= least:
                    moves[listed] = after + distance * step
                    listed += 1
    for index in range(1, listed):
        if threat_at(s, moves[index], side) > threat_at(s, moves[0], side):
            moves[0], moves[index] = moves[index], moves[0]
    return listed


@exported
def win_by_fours(s: State, side: int, ply: int, fours: int, after: int, thorough: bool) -> int:
    """The plies of a win with at most so many fours before the last, or 0. Fills `s.fours_line`.

    Unless thorough, it tries only fours that build another line and follow on from the one before.
    """
    other = 1 - side
    if count(s, side, FIVE):
        s.fours_line[s.placed] = find(s, side, FIVE)
        return 1
    must_block = count(s, other, FIVE)
    if must_block > 1 or ply >= MAX_PLY or not can_make_four(s, side):
        return 0
    if not must_block and count(s, side, OPEN_FOUR):
        s.fours_line[s.placed] = find(s, side, OPEN_FOUR)
        if s.fours_line[s.placed] != NOWHERE:
            return 3
    # In renju any four may win, since the block may be forbidden.
    least = FOUR if thorough or (s.renju and side == 1) else FOUR_PLUS
    if s.nodes >= s.node_limit:
        s.halted = True
    key = s.key ^ side ^ (2 * fours + 2 if thorough else 0)
    if fours == 0 or s.halted or s.refuted[key & (REFUTED_SLOTS - 1)] == key:
        return 0
    if must_block:
        s.moves[ply][0] = five_point(s, other)
        listed = 1 if threat_at(s, s.moves[ply][0], side) >= FOUR else 0
    elif least == FOUR or count(s, side, FOUR_PLUS) + count(s, side, FOUR_THREE):
        listed = _list_fours(s, side, ply, least, NOWHERE if thorough else after)
    else:
        return 0
    for index in range(listed):
        point = s.moves[ply][index] & UNSIGNED
        if is_forbidden(s, point, side):
            continue
        s.nodes += 1
        place(s, point, side)
        block = five_point(s, side)
        plies = 3
        if count(s, side, FIVE) == 1 and not is_forbidden(s, block, other):
            s.nodes += 1
            place(s, block, other)
            plies = win_by_fours(s, side, ply + 1, fours - 1, point, thorough)
            plies += 2 if plies else 0
            undo(s)
        undo(s)
        if plies:
            s.fours_line[s.placed] = point
            return plies
    if not s.halted and (thorough or after == NOWHERE or listed > 1):
        s.refuted[key & (REFUTED_SLOTS - 1)] = key
    return 0
