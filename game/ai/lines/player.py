"""The Color Lines hint, as the worker runs it."""

import gc
import random
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from game.ai.build import Build
from game.ai.contract import Control, Question
from game.ai.lines import one_ply
from game.ai.loading import start_loading, wait_for
from game.rules.lines import LinesView, mode_of, move_text

if TYPE_CHECKING:
    from game.ai.lines.adviser import Adviser


def hint(question: Question[LinesView], control: Control) -> str | None:
    """None only if it was stopped."""
    if mode_of((view := question.view).options) != "classic":  # The network knows only that board.
        return move_text(*one_ply.choose(view, random.Random(view.board)))
    adviser = wait_for(*_start(), control)
    return adviser.best_move(question.view) if adviser else None


@cache
def _start() -> "tuple[Future[Adviser], Build]":
    def make() -> "Adviser":
        from game.ai.lines.adviser import Adviser

        adviser = Adviser()
        gc.freeze()  # A sweep over numba's own objects would hold up a hint for 50 ms.
        return adviser

    return start_loading(Path(__file__).with_name("kernel"), make)
