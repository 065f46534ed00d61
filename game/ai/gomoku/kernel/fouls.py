"""Renju's forbidden points, read from the ratings."""

from game.ai.gomoku.kernel.board import place, shape_at, threat_at, undo
from game.ai.gomoku.kernel.shapes import (
    DOUBLE_THREE,
    FIVE,
    ILLEGAL,
    OPEN_FOUR_SHAPE,
    OPEN_THREE_SHAPE,
    WIDE_THREE_SHAPE,
)
from game.ai.gomoku.kernel.state import STEPS, State
from game.ai.jit import compiled, exported, inlined


@compiled
def _is_foul(s: State, point: int) -> bool:
    threat = threat_at(s, point, 0)
    if threat < DOUBLE_THREE or threat == FIVE:
        return threat == ILLEGAL
    axes = 0
    for axis in range(4):
        if OPEN_THREE_SHAPE <= shape_at(s, point, 0, axis) <= WIDE_THREE_SHAPE:
            axes |= 1 << axis
    if axes & (axes - 1) == 0:
        return False
    # A three counts only if a legal move turns it into a straight four.
    threes = 0
    place(s, point, 0)
    for axis in range(4):
        if not axes >> axis & 1:
            continue
        for step in (STEPS[axis], -STEPS[axis]):
            end = point + step
            while s.stone[end] == 1:
                end += step
            straight = shape_at(s, end, 0, axis) == OPEN_FOUR_SHAPE and threat_at(s, end, 0) != FIVE
            if straight and not _is_foul(s, end):
                threes += 1
                break
    undo(s)
    return threes > 1


@inlined
def is_forbidden(s: State, point: int, side: int) -> bool:
    """Whether the rules keep a side off an empty point."""
    return s.renju and side == 0 and _is_foul(s, point)


@exported
def forbids(s: State, point: int, side: int) -> bool:
    return is_forbidden(s, point, side)
