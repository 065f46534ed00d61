"""Correction history: how far the search has found the network to be wrong after a stone on each point.

What the network overlooks in a position, it overlooks in much of the tree.
"""

from game.ai.gomoku.kernel.state import State
from game.ai.jit import inlined

_WEIGHTS = (0.55, 0.3)
"""Of the last stone's correction, and of the one before."""
_GRAIN = 16
"""Corrections are kept in these parts of a point of score."""
_LARGEST_ERROR = 250
_MEMORY = 48
"""A result replaces one of these parts of a correction for each ply of its depth."""
_DEEPEST = 8


@inlined
def corrected(s: State, side: int, static: int) -> int:
    last, before = s.correction[side][0], s.correction[side][1]
    shift = _WEIGHTS[0] * last[s.played[s.placed - 1]] + _WEIGHTS[1] * before[s.played[s.placed - 2]]
    return static + int(shift / _GRAIN)


@inlined
def note_error(s: State, side: int, depth: float, error: int) -> None:
    """The error is the search's score less the network's."""
    target, weight = _GRAIN * max(-_LARGEST_ERROR, min(_LARGEST_ERROR, error)), int(min(depth + 1, _DEEPEST))
    for back in range(2):
        corrections, point = s.correction[side][back], s.played[s.placed - 1 - back]
        corrections[point] += (target - corrections[point]) * weight // _MEMORY
