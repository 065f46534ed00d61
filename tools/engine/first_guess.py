"""The weights that fitting starts from: longer and more open lines are better, and more so in pairs."""

from game.ai.gomoku.kernel.shapes import SHAPES, THREATS
from game.ai.gomoku.kernel.state import DISTANCES
from game.ai.gomoku.weights import Ordering, Style, Weights

_STRENGTH = (0, 0, 0, 0.3, 0.6, 2, 2.5, 3, 3, 3.5, 6, 7, 5, 12, 0, 20)
"""By shape."""


def _terms(single: float, paired: float) -> list[int]:
    pairs = [(_STRENGTH[better], _STRENGTH[worse]) for better in range(SHAPES) for worse in range(better + 1)]
    return [round(single * (a + b) + paired * a * b) for a, b in pairs] + [0] * THREATS


def first_guess() -> Weights:
    ordering = Ordering([_terms(150, 30), _terms(110, 20)], [[0] * DISTANCES] * 2)
    style = Style([_terms(7, 9), _terms(-5, -6)], [[0] * THREATS] * 2, ordering, ordering)
    return Weights(1, style, style, style)
