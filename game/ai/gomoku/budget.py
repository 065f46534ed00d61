"""How far the engine may look."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Budget:
    nodes: int = 1 << 60
    seconds: float | None = None
    depth: int = 60
    fours: int = 16
    """The longest chain of fours that it sees beyond that depth."""
    whim: int = 0
    """Root noise: up to this much is added to each move's score at random, to vary the play."""
