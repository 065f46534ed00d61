"""Makes a fleet puzzle from a seed. All chance is `Rng`'s, so a seed is one puzzle on every machine."""

from game.ai.fleet_puzzle.solver import Solver
from game.core.errors import Refusal
from game.core.grid import Cell, Grid
from game.core.rng import Rng
from game.rules.fleet_puzzle import GRADES, Clues, Grade, PuzzleOptions
from game.rules.sea_battle import Fleet, SeaBattleOptions, fleet_text
from game.rules.sea_battle.chart import chart_of
from game.rules.sea_battle.fleet import in_order

FLEETS = {6: (3, 2, 2, 1, 1, 1), 8: (4, 3, 3, 2, 2, 1, 1, 1), 10: (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)}
"""The ships for each size of field."""


def generate(size: int, grade: Grade, seed: int) -> PuzzleOptions:
    """A puzzle that this grade's deductions solve, and the grade below does not.

    Each deduction holds in every solution, so a puzzle that they solve has only one.
    """
    if size not in FLEETS or grade not in GRADES:
        raise Refusal("bad_options", f"no {grade} puzzles of size {size}")
    rng, easier = Rng(seed), GRADES[max(0, GRADES.index(grade) - 1)]
    while True:
        # Starting from what the grade below needs is cheap, and taking cells away nearly always defeats it.
        fleet = _lay_out(size, rng)
        given = _fewest(size, fleet, _enough(size, fleet, easier, rng), grade)
        if grade == easier or not Solver(Clues.of(size, fleet, given)).solve(easier):
            names = " ".join(map(Grid(size, size).name, sorted(given)))
            return PuzzleOptions(size, grade, fleet_text(SeaBattleOptions(size), fleet), names)


def _lay_out(size: int, rng: Rng) -> Fleet:
    chart = chart_of(size, False)
    while True:
        claimed, ships = 0, []
        for length in FLEETS[size]:
            if free := [spot for spot in chart.spots[length] if not spot.hull & claimed]:
                spot = rng.choice(free)
                claimed |= spot.claim
                ships.append(spot.ship)
        if len(ships) == len(FLEETS[size]):
            return in_order(ships)


def _enough(size: int, fleet: Fleet, grade: Grade, rng: Rng) -> list[Cell]:
    """Give a cell wherever the solver is stuck. Most are ship, which tells more and looks better."""
    hulls = {cell for ship in fleet for cell in ship.cells}
    given: list[Cell] = []
    solver = Solver(Clues.of(size, fleet, given))
    while not solver.solve(grade):
        unknown, stuck = solver.cells(solver.unknown), solver
        given.append(rng.choice([cell for cell in unknown if cell in hulls] if rng.below(4) else unknown))
        solver = Solver(Clues.of(size, fleet, given))
        solver.ship |= stuck.ship
        solver.water |= stuck.water
    return given


def _fewest(size: int, fleet: Fleet, given: list[Cell], grade: Grade) -> list[Cell]:
    """Without the cells that this grade can do without."""
    for cell in given.copy():
        fewer = [other for other in given if other != cell]
        if Solver(Clues.of(size, fleet, fewer)).solve(grade):
            given = fewer
    return given
