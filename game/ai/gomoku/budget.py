"""How far the engine may look."""

import os
from dataclasses import dataclass

MAX_THREADS = 64
_ENOUGH_THREADS = 8


@dataclass(frozen=True)
class Budget:
    nodes: int = 1 << 60
    """For each thread."""
    seconds: float | None = None
    depth: int = 60
    fours: int = 16
    """The longest chain of fours that it sees beyond that depth."""
    whim: int = 0
    """Root noise: up to this much is added to each move's score at random, to vary the play."""
    threads: int = 1
    """With more than one, the same search can give different answers."""


def spare_cores() -> int:
    """How many threads to think with. One core is left for the window, unless there are only two."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return cores if cores <= 2 else min(cores - 1, _ENOUGH_THREADS)
