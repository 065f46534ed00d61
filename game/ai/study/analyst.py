"""What the study board asks and is told. Light to import: the searches load only in the worker."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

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


class Enquiry(NamedTuple):
    position: RowPosition
    analyst: Analyst
    count: int


class Claim(NamedTuple):
    """The attacker of this position is known to win within so many moves, or else 0."""

    position: RowPosition
    within: int = 0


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
