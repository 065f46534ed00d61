"""The computer's tic-tac-toe player."""

import random
from dataclasses import replace

from game.ai.contract import Control, Question, settles_for_draw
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
_OFFER_EFFORT = Effort(depth=8, nodes=3_000, seconds=0.5)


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


def accepts_draw(question: Question[RowView], control: Control) -> bool:
    view = question.view
    chance = search.chance(_sheet(question), _timed(question, _OFFER_EFFORT), control.stop)
    return settles_for_draw(chance if view.to_move == question.seat else 1 - chance, gomoku.is_late(view))


def warm_up(question: Question[RowView], control: Control) -> None:
    if _is_gomoku(question) and question.level in _ENGINE_LEVELS:
        gomoku.warm_up(question, control)


def _is_gomoku(question: Question[RowView]) -> bool:
    return question.view.options.length == 5


def _search(question: Question[RowView], effort: Effort, control: Control) -> str:
    sheet = _sheet(question)
    return sheet.grid.name(search.choose(sheet, _timed(question, effort), _rng(question), control.stop))


def _timed(question: Question[RowView], effort: Effort) -> Effort:
    return effort._replace(seconds=question.within(effort.seconds) or 0)


def _sheet(question: Question[RowView]) -> Sheet:
    sheet = Sheet(question.view)
    if len(sheet.marks) == sheet.grid.width * sheet.grid.height:
        raise Refusal("no_legal_move")
    return sheet


def _rng(question: Question[RowView]) -> random.Random:
    return random.Random(f"{question.seed} {len(question.view.moves)}")
