"""Games of the engine against itself, with its opinion of each position."""

import random
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from msgspec import Struct

from game.ai.gomoku.budget import Budget
from game.ai.gomoku.engine import Engine
from game.core.grid import Cell
from game.rules.in_a_row import RowOptions, Rule
from tools.engine.openings import balanced

_EXPLORE_CHANCE = 0.2
"""A search mostly judges positions that follow a doubtful move, so the games hold some too."""
_EXPLORE_CHOICES = 8
_LONGEST_GAME = 70
_OPENING_EDGE = 150


class Turn(Struct, frozen=True, array_like=True):
    played: Cell
    best: Cell
    score: int | None
    """None if the move was forced."""


class Game(Struct, frozen=True):
    version: Literal[1]
    rule: Rule
    opening: list[Cell]
    turns: list[Turn]
    size: int = 15


def play_games(engine: Engine, options: RowOptions, games: int, nodes: int, seed: int) -> Iterator[Game]:
    rng, position = random.Random(seed), engine.position
    for opening in islice(
        balanced(engine, options.rule, (nodes // 10,), _OPENING_EDGE, seed, size=options.width), games
    ):
        position.set_game(options, opening)
        turns: list[Turn] = []
        while len(turns) < _LONGEST_GAME:
            analysis = engine.think(Budget(nodes))
            if analysis.proof:
                break
            played = analysis.move
            if rng.random() < _EXPLORE_CHANCE:
                played = rng.choice(engine.candidates()[:_EXPLORE_CHOICES])
            turns.append(Turn(played, analysis.move, analysis.score if analysis.depth else None))
            position.play(played)
        yield Game(1, options.rule, opening, turns, options.width)
