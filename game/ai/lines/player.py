"""The Color Lines hint, as the worker runs it."""

import gc
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from game.ai.build import Build
from game.ai.contract import Control, Question
from game.ai.lines.puzzles import puzzle_of
from game.ai.lines.solver import OutOfBudgetError, Solver
from game.ai.loading import start_loading, wait_for
from game.rules.lines import LinesView, mode_of

if TYPE_CHECKING:
    from game.ai.lines.adviser import Adviser

_SEARCH = 700_000
"""Positions times cells: about a third of a second."""
_LONGEST = 30


def hint(question: Question[LinesView], control: Control) -> str | None:
    """None only if it was stopped."""
    view = question.view
    if mode_of(view.options) == "classic":  # The network knows only that board.
        adviser = wait_for(*_start(), control)
        return adviser.best_move(view) if adviser else None
    if not view.options.arrivals and (move := _solving_move(view)):
        return move
    from game.ai.lines.planner import best_move  # A puzzle need not wait for numpy.

    return best_move(view)


def _solving_move(view: LinesView) -> str | None:
    """The first of the fewest moves that clear the board, if they can be found in time."""
    options = view.options
    if (puzzle := puzzle_of(options)) and (move := puzzle.next_move(view.board, view.moves)):
        return move
    left = options.move_limit - view.moves if options.move_limit else _LONGEST
    with suppress(OutOfBudgetError):
        if solution := Solver(options, _SEARCH / len(view.board)).shortest(view.board, min(left, _LONGEST)):
            return solution[0]
    return None


@cache
def _start() -> "tuple[Future[Adviser], Build]":
    def make() -> "Adviser":
        from game.ai.lines.adviser import Adviser

        adviser = Adviser()
        gc.freeze()  # A sweep over numba's own objects would hold up a hint for 50 ms.
        return adviser

    return start_loading(Path(__file__).with_name("kernel"), make)
