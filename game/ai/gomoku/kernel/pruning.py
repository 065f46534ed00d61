"""How much the search may skip. These are guesses about the position, so its scores prove nothing.

A *swing* is the network's `upside` or `downside`: 0 in a usual position, and more in a sharp one.
"""

from math import exp

from game.ai.gomoku.kernel.state import ORDER_SCALE
from game.ai.jit import inlined

NULL_MOVE_DEPTH = 3.0
"""Null-move pruning starts at this depth: a side that still beats beta after passing is cut off."""


@inlined
def extension(swing: float) -> float:
    """Plies more, or fewer, by the swing towards the window. It stays below any `move_cost`."""
    return min(0.4, 0.4 * swing)


@inlined
def depth_slack(distance: int) -> float:
    """A stored score this far outside the window may come from a search so much shallower."""
    return min(0.9, 0.1 + 0.004 * distance)


@inlined
def futility_margin(depth: float, downside: float, threatened: bool, improving: bool) -> float:
    """A static score this far above beta is taken to hold."""
    return (46.0 * (depth - 0.5 * improving) + 17.0) * exp(downside) + 150.0 * threatened


@inlined
def razor_margin(depth: float, upside: float) -> float:
    """A static score this far below alpha is taken to stay there, unless fours win."""
    return (67.0 + 107.0 * depth) * exp(0.55 * upside)


@inlined
def null_move_depth(depth: float) -> float:
    return 0.71 * depth - 3.7


@inlined
def prunes_late_move(depth: float, tried: int, gap: int, improving: bool) -> bool:
    """Whether to drop a move, by how many came before it and how far its priority is below the best."""
    most = (1.7 + 0.9 * depth + 0.1 * depth * depth) * (1.3 if improving else 1.0)
    return tried >= most or gap > ORDER_SCALE * (2.35 + 0.42 * depth)


@inlined
def reduction(gap: int, principal: bool) -> float:
    """Late move reduction: how many plies less to search a move at first."""
    plies = 0.25 + 0.83 * min(gap / ORDER_SCALE, 8.0)
    return 0.87 * plies if principal else plies


@inlined
def move_cost(threatened: bool, threatens: bool) -> float:
    """Threats and the answers to them are few, so they use up less depth."""
    return 1.0 - 0.15 * threatened - 0.2 * threatens
