"""The hint for a fleet puzzle. It has the clues and the player's marks, and works out the rest."""

from typing import Literal, NamedTuple

from game.ai.contract import Control, Question
from game.ai.fleet_puzzle.solver import Reason, Solver
from game.core.grid import Cell
from game.rules.fleet_puzzle import Line, Mark, PuzzleView


class Deduction(NamedTuple):
    reason: Reason | Literal["mistake", "stuck"]
    mark: Mark = "clear"
    cells: tuple[Cell, ...] = ()
    """The cells that should get the mark."""
    because: tuple[Cell, ...] = ()
    line: Line | None = None
    length: int = 0


def hint(question: Question[PuzzleView], control: Control) -> Deduction:
    """Wrong marks first, since nothing follows from them. `stuck` is for a puzzle that was made elsewhere."""
    view = question.view
    solution, solver = Solver(view.clues), Solver(view.clues)
    solution.solve("hard")
    ship, water = solver.chart.mask(view.ship), solver.chart.mask(view.water)
    if wrong := ship & solution.water | water & solution.ship:
        return Deduction("mistake", "clear", solver.cells(wrong))
    solver.ship, solver.water = ship & solution.ship, water & solution.water
    if (step := solver.next_step("hard")) is None:
        return Deduction("stuck")
    cells, because = solver.cells(step.ship or step.water), solver.cells(step.because)
    return Deduction(step.reason, "ship" if step.ship else "water", cells, because, step.line, step.length)
