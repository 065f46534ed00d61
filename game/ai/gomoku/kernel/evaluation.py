"""The static score of a position."""

from game.ai.gomoku.kernel.shapes import FIVE, QUIET
from game.ai.gomoku.kernel.state import TERM_PARTS, State
from game.ai.gomoku.kernel.threats import count
from game.ai.jit import compiled

_LARGEST = 4_000


@compiled
def evaluate(s: State, side: int) -> int:
    """For the side to move: every empty point's value, and a term for each kind of threat on offer."""
    score = s.worth[s.placed][side] // TERM_PARTS
    for threat in range(QUIET, FIVE):
        score += s.presence[side][threat][0] * (count(s, side, threat) > 0)
        score += s.presence[side][threat][1] * (count(s, 1 - side, threat) > 0)
    return max(-_LARGEST, min(_LARGEST, score))
