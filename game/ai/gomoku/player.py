"""The computer's Gomoku player."""

import random

from game.ai.contract import Control, Question
from game.ai.gomoku.budget import Budget
from game.ai.gomoku.levels import HINT, LEVELS, Attention
from game.ai.gomoku.loading import wait_for_engine
from game.core.errors import Refusal
from game.rules.in_a_row import RowView


def choose_move(question: Question[RowView], control: Control) -> str:
    if question.level not in LEVELS:
        raise Refusal("unknown_level", question.level)
    return _answer(question, LEVELS[question.level], control)


def hint(question: Question[RowView], control: Control) -> str:
    return _answer(question, HINT, control)


def warm_up(question: Question[RowView], control: Control) -> None:
    """Loads the level's tables while the player thinks about a first move."""
    if isinstance(LEVELS.get(question.level), Attention):
        from game.ai.gomoku import novice

        novice.Board(question.view)
    elif engine := wait_for_engine(control):
        engine.position.set_game(question.view.options, ())


def _answer(question: Question[RowView], level: Attention | Budget, control: Control) -> str:
    view, grid = question.view, question.view.options.grid
    rng = random.Random(f"{question.seed} {len(view.moves)}")
    if not (free := view.free):
        raise Refusal("no_legal_move")
    if view.stones and isinstance(level, Attention):
        from game.ai.gomoku import novice  # Imports numpy, which tic-tac-toe's own levels do without.

        return grid.name(novice.choose(view, level, rng))
    if view.stones and isinstance(level, Budget) and (engine := wait_for_engine(control)):
        engine.position.set_position(view)
        engine.forget()
        return grid.name(engine.think(level, rng.getrandbits(32), control.stop).move)
    # The first stone needs no thought, and a stopped question needs only some legal answer.
    centre = (grid.width // 2, grid.height // 2)
    return grid.name(centre if centre in free else free[0])
