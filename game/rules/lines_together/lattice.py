"""The ground of Lines Together: places for balls at odd coordinates, and corridors between them.

A *place* is a cell of the 9×9 board of Color Lines; a *cell* is one of the 19×19 lattice.
"""

from collections import deque
from collections.abc import Collection, Sequence
from itertools import pairwise

from game.core.grid import Cell, Grid
from game.rules.lines import CLASSIC

BOARD = CLASSIC
"""The options of the Color Lines game that the team plays."""
PLACES = BOARD.grid
LATTICE = Grid(2 * PLACES.width + 1, 2 * PLACES.height + 1)
SIGHT = 4
"""How many cells an agent sees each way."""
STEPS: dict[str, Cell] = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
DOORS: tuple[Cell, ...] = ((8, 18), (10, 0), (0, 8), (18, 10), (4, 0), (14, 18), (18, 4), (0, 14))
"""Where each seat's agent enters. No ball ever crosses the rim."""


def is_corridor(cell: Cell) -> bool:
    return LATTICE.holds(cell) and not cell[0] & cell[1] & 1


def cell_of(place: Cell) -> Cell:
    return 2 * place[0] + 1, 2 * place[1] + 1


def beside(cell: Cell, step: str) -> Cell:
    dx, dy = STEPS[step]
    return cell[0] + dx, cell[1] + dy


def place_beside(cell: Cell, step: str) -> Cell | None:
    x, y = near = beside(cell, step)
    return (x // 2, y // 2) if LATTICE.holds(near) and not is_corridor(near) else None


def sides(place: Cell) -> list[Cell]:
    """The cells from which an agent can reach into a place."""
    return LATTICE.neighbours(cell_of(place))


def in_sight(eye: Cell, cell: Cell) -> bool:
    return abs(eye[0] - cell[0]) <= SIGHT and abs(eye[1] - cell[1]) <= SIGHT


def trail(path: Sequence[Cell]) -> tuple[Cell, ...]:
    """The cells that a ball crosses on a path of places, both ends included."""
    cells = [cell_of(path[0])]
    for here, there in pairwise(path):
        cells += [(here[0] + there[0] + 1, here[1] + there[1] + 1), cell_of(there)]
    return tuple(cells)


_WAYS = {
    cell: [(step, beside(cell, step)) for step in STEPS if is_corridor(beside(cell, step))]
    for cell in LATTICE.cells()
}


def route(start: Cell, goals: Collection[Cell]) -> list[str]:
    """The steps of a shortest walk to the nearest of some corridor cells."""
    steps: dict[Cell, list[str]] = {start: []}
    queue = deque([start])
    while (cell := queue.popleft()) not in goals:
        for step, near in _WAYS[cell]:
            if near not in steps:
                steps[near] = [*steps[cell], step]
                queue.append(near)
    return steps[cell]


def step_aside(cell: Cell) -> str | None:
    """The step to a crossing from a cell between two places, where a ball could roll. Else None."""
    between_places = sum(place_beside(cell, step) is not None for step in STEPS) == 2
    return _WAYS[cell][0][0] if between_places else None
