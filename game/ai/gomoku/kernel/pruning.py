"""How much the search may skip. These are guesses about the position, so its scores prove nothing."""

from math import log

from game.ai.gomoku.kernel.state import ORDER_SCALE
from game.ai.jit import inlined

NULL_MOVE_DEPTH = 3.0
"""Null-move pruning starts at this depth: a side that still beats beta after passing is cut off."""


@inlined
def futility_margin(depth: float, threatened: bool, improving: bool) -> float:
    """A static score this far above beta is taken to hold."""
    return 54.0 * (depth - 0.6 * improving) + 150.0 * threatened + 15.0


@inlined
def razor_margin(depth: float) -> float:
    """A static score this far below alpha is taken to stay there, unless fours win."""
    return 65.0 + 80.0 * depth


@inlined
def null_move_depth(depth: float) -> float:
    return 0.75 * depth - 3


@inlined
def prunes_late_move(depth: float, tried: int, gap: int, improving: bool) -> bool:
    """Whether to drop a move, by how many came before it and how far its priority is below the best."""
    most = (1.8 + 0.9 * depth + 0.1 * depth * depth) * (1.3 if improving else 1.0)
    return tried >= most or gap > ORDER_SCALE * (1.75 + 0.47 * depth)


@inlined
def reduction(depth: float, tried: int, gap: int, principal: bool) -> float:
    """Late move reduction: how many plies less to search a move at first."""
    plies = 0.19 * log(max(depth, 1.0)) * log(tried + 1.0) + 0.75 * min(gap / ORDER_SCALE, 7.0)
    return 0.7 * plies if principal else plies


@inlined
def move_cost(threatened: bool) -> float:
    """Answers to a threat are few, so they use up less depth."""
    return 0.6 if threatened else 1.0
