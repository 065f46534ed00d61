"""Random openings on a square board, and balanced ones."""

import random
from collections.abc import Iterator

from game.ai.gomoku.budget import Budget
from game.ai.gomoku.engine import Engine
from game.core.grid import Cell
from game.rules.in_a_row import RowOptions, Rule


def _scatter(rng: random.Random, stones: int, size: int) -> list[Cell]:
    """Stones near each other, anywhere on the board."""
    spread = rng.randint(2, 4)
    x, y = rng.randint(1, size - 2), rng.randint(1, size - 2)
    columns, rows = (range(max(0, at - spread), min(size, at + spread + 1)) for at in (x, y))
    near = [(column, row) for column in columns for row in rows]
    return rng.sample(near, stones or rng.randint(2, 7))


def balanced(
    engine: Engine,
    rule: Rule,
    budgets: tuple[int, ...],
    edge: int,
    seed: int,
    stones: int = 0,
    size: int = 15,
) -> Iterator[list[Cell]]:
    """Openings whose score stays within the edge at each node count. By default, of two to seven stones."""
    rng = random.Random(seed)
    while True:
        opening = _scatter(rng, stones, size)
        engine.position.set_game(RowOptions(size, size, rule=rule), opening)
        if all(abs(engine.think(Budget(nodes)).score) <= edge for nodes in budgets):
            yield opening
