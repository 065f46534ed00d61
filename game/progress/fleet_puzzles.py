"""How many puzzles of each kind the player has solved, and how fast."""

from typing import NamedTuple

from game.rules.fleet_puzzle import FLEET_PUZZLE
from game.storage.shelf import Best, Shelf


class Solved(NamedTuple):
    puzzles: int
    best: Best
    """Its score is in seconds."""


def solved_by_variant(shelf: Shelf) -> dict[str, Solved]:
    """A time without hints beats any time with them, since hints alone solve a puzzle quickly."""
    times: dict[str, list[Best]] = {}
    for entry in shelf.decided([FLEET_PUZZLE.game]):
        times.setdefault(entry.variant, []).append(Best(entry.score or 0, *shelf.help_used(entry.id)))
    return {
        variant: Solved(len(each), min(each, key=lambda time: (time.used_hint, time.score, time.used_undo)))
        for variant, each in times.items()
    }
