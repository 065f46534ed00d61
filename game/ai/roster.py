"""The games' computer players, as their rules describe them."""

from game.core.rng import Rng
from game.rules.catalogue import RULES

COMPUTERS = {game: rules.computer for game, rules in RULES.items() if rules.computer}


def levels_of(game: str) -> tuple[str, ...]:
    return COMPUTERS[game].levels if game in COMPUTERS else ()


def pause_before_move(game: str, level: str, chance: Rng) -> float:
    """In a race: the level's pace, give or take two fifths."""
    computer = COMPUTERS[game]
    return computer.paces[computer.levels.index(level)] * (60 + chance.below(81)) / 100


def easier_level(game: str, level: str) -> str | None:
    """At most a third of the way up: those levels need no engine, and so play on where the engine fails."""
    levels = levels_of(game)
    if level not in levels:
        return None
    index = min(levels.index(level) - 1, (len(levels) - 1) // 3)
    return levels[index] if index >= 0 else None
