"""What the study board asks and is told. Light to import: the searches load only in the worker."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec import Struct

from game.ai.contract import Control
from game.ai.gomoku.budget import Budget, spare_cores
from game.ai.gomoku.loading import wait_for_engine
from game.ai.gomoku.report import Report
from game.core.grid import Cell
from game.rules.in_a_row import RowPosition

JOBS = "game.ai.study.jobs"
"""The worker's module."""


class Analyst(NamedTuple):
    name: str
    reports: Callable[[RowPosition, int, Control], Iterator[Report]]
    """Yields so many best lines, ever deeper, until stopped. It is pickled, and may raise `Refusal`."""


class AnalysisRequest(Struct, frozen=True):
    position: RowPosition
    analyst: Analyst
    count: int


class ProofRequest(Struct, frozen=True):
    position: RowPosition
    within: int = 0
    """The attacker is known to win within so many moves; 0 if no win is known."""


class Solution(NamedTuple):
    length: int
    """The attacker's moves, the five included."""
    line: tuple[Cell, ...]
    """Both sides' moves, against the longest defence."""


class Try(NamedTuple):
    """A defence that is proved to lose."""

    move: Cell
    length: int
    """Of the attacker's win after it."""


def _own_reports(position: RowPosition, count: int, control: Control) -> Iterator[Report]:
    if engine := wait_for_engine(control):
        engine.position.set_position(position)
        yield from engine.analyse(Budget(threads=spare_cores()), count, stop=control.stop)


OWN_ENGINE = Analyst("Quadrille", _own_reports)
