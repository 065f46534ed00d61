"""The Color Lines hint, as the worker runs it."""

import gc
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from game.ai.build import Build
from game.ai.contract import Control, Question
from game.ai.loading import start_loading, wait_for
from game.rules.lines import LinesView

if TYPE_CHECKING:
    from game.ai.lines.adviser import Adviser


def hint(question: Question[LinesView], control: Control) -> str | None:
    """None only if it was stopped."""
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
