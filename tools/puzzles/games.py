"""The engine's games against itself, from which puzzles are cut."""

import random

from game.ai.gomoku.budget import Budget
from game.ai.gomoku.engine import Engine
from game.core.grid import Cell
from game.rules.in_a_row import RowOptions

_LONGEST_GAME = 70
_NODES = (300, 1_000, 3_000)
"""Quick, uneven players leave more wins on the board than strong ones."""


def play_game(engine: Engine, seed: int, options: RowOptions) -> tuple[Cell, ...]:
    """A game from three random stones near the centre, up to the five."""
    chance, position = random.Random(seed), engine.position
    moves = chance.sample([(x, y) for x in range(5, 10) for y in range(5, 10)], 3)
    budgets = [Budget(chance.choice(_NODES), whim=60) for _ in range(2)]
    position.set_game(options, moves)
    while len(moves) < _LONGEST_GAME and not position.five_cell(position.side):
        moves.append(engine.think(budgets[position.side], chance.getrandbits(32)).move)
        position.play(moves[-1])
    return tuple(moves)
