"""The cast's moves in Lines Duel. The table keeps each level to its pace, which the rules give."""

import importlib
import random

from game.ai.contract import Control, Question
from game.ai.lines import one_ply
from game.rules.lines import move_text
from game.rules.lines_duel import DuelView

_ATTENTION = {"1": 0.2, "2": 0.3, "3": 0.45, "4": 0.65, "5": 1.0}
"""The share of its balls that a level thinks of moving. The levels above these plan as the hint does."""


def choose_move(question: Question[DuelView], control: Control) -> str:
    view = question.view.sides[question.seat].lines
    if attention := _ATTENTION.get(question.level):
        return move_text(*one_ply.choose(view, random.Random(question.seed), attention))
    from game.ai.lines.planner import best_move  # The easy levels need not wait for numpy.

    return best_move(view)


def warm_up(question: Question[DuelView], control: Control) -> None:
    """So that the first move is not late."""
    if question.level not in _ATTENTION:
        importlib.import_module("game.ai.lines.planner")
