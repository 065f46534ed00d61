"""The computer's tic-tac-toe player."""

import random
from dataclasses import replace

from game.ai.contract import Control, Question
from game.ai.gomoku import player as gomoku
from game.ai.tic_tac_toe import easy, scanner, search
from game.ai.tic_tac_toe.search import Effort
from game.ai.tic_tac_toe.sheet import Sheet
from game.core.errors import Refusal
from game.rules.in_a_row import RowView

_HEURISTICS = {"easy": easy.choose, "scanner": scanner.choose}
_ENGINE_LEVELS = {"strong": "5", "master": "8"}
_EFFORTS = {"strong": Effort(depth=2, nodes=2_000), "master": Effort(depth=16, nodes=30_000)}
_HINT_EFFORT = Effort(depth=16, nodes=15_000, seconds=1.0)


def choose_move(question: Question[RowView], control: Control) -> str:
    if question.level in _HEURISTICS:
        sheet = _sheet(question)
        return sheet.grid.name(_HEURISTICS[question.level](sheet, _rng(question)))
    if question.level not in _EFFORTS:
        raise Refusal("unknown_level", question.level)
    if _is_gomoku(question):
        return gomoku.choose_move(replace(question, level=_ENGINE_LEVELS[question.level]), control)
    return _search(question, _EFFORTS[question.level], control)


def hint(question: Question[RowView], control: Control) -> str:
    return (
        gomoku.hint(question, control) if _is_gomoku(question) else _search(question, _HINT_EFFORT, control)
    )


def warm_up(question: Question[RowView], control: Control) -> None:
    if _is_gomoku(question) and question.level in _ENGINE_LEVELS:
        gomoku.warm_up(question, control)


def _is_gomoku(question: Question[RowView]) -> bool:
    return question.view.options.length == 5


def _search(question: Question[RowView], effort: Effort, control: Control) -> str:
    sheet = _sheet(question)
    return sheet.grid.name(search.choose(sheet, effort, _rng(question), control.stop))


def _sheet(question: Question[RowView]) -> Sheet:
    sheet = Sheet(question.view)
    if len(sheet.marks) == sheet.grid.width * sheet.grid.height:
        raise Refusal("no_legal_move")
    return sheet


def _rng(question: Question[RowView]) -> random.Random:
    return random.Random(f"{question.seed} {len(question.view.moves)}")
