"""What an analysis has found so far, as plain values. Light to import."""

from dataclasses import dataclass

from game.core.grid import Cell


@dataclass(frozen=True)
class Line:
    """All is from the view of the side that plays the first move."""

    moves: tuple[Cell, ...]
    """The move, then the play that is expected after it."""
    chance: float
    """Of winning, from 0 to 1, with a draw as half."""
    score: int = 0
    """The same estimate on the scale of `Analysis.score`."""
    win_in: int = 0
    """If the result is proved: the winner's moves up to the five, negative for a loss. Otherwise 0."""


@dataclass(frozen=True)
class Report:
    depth: int
    nodes: int
    lines: tuple[Line, ...]
    """The best first."""
    is_second_hand: bool = False
    """Whether an outside engine gave only the move, and all else is our own engine's."""
