"""The board's geometry, and the memory that the kernel works in."""

from typing import Annotated

import numpy as np

from game.core.grid import AXES, Cell
from game.rules.lines import CLASSIC

ARRIVALS, LENGTH = CLASSIC.arrivals, CLASSIC.length
"""The kernel and its weights are for the classic game alone."""
STRIDE = CLASSIC.grid.width + 1
POINTS = 128
CELLS = CLASSIC.grid.width * CLASSIC.grid.height
FIRST, END = STRIDE + 1, STRIDE * (CLASSIC.grid.height + 1)
"""Every cell's point is in this range."""
FREE, WALL = 0, 8
UNKNOWN = 0
"""In place of a next ball's colour or point."""
SIDES = (-STRIDE, -1, 1, STRIDE)
STEPS = (1, STRIDE, STRIDE + 1, STRIDE - 1)

PREVIEWS = ("cells", "colours", "none")
SHOWS_CELLS, SHOWS_NOTHING = 0, 2

SLOTS = 8
"""The network sums features in a slot for each colour, and in slot 0 for the board as a whole."""
WIDTH = 32
ROWS = 2600
MOST_FEATURES = 512
MOST_MOVES = 1700
"""Balls times free cells is at most 40 × 41."""


def point_of(cell: Cell) -> int:
    return FIRST + cell[1] * STRIDE + cell[0]


def cell_of(point: int) -> Cell:
    y, x = divmod(point - FIRST, STRIDE)
    return x, y


def _rims(cell: Cell) -> int:
    return 4 - len(CLASSIC.grid.neighbours(cell))


_WINDOWS = [
    window
    for dx, dy in AXES
    for x, y in CLASSIC.grid.cells()
    if CLASSIC.grid.holds((window := [(x + i * dx, y + i * dy) for i in range(LENGTH)])[-1])
]
WINDOWS = len(_WINDOWS)
"""A window is five cells in a line."""
WINDOW_POINTS = np.array([[point_of(cell) for cell in window] for window in _WINDOWS])
WINDOW_KIND = np.array(
    [0 if _rims(w[2]) else 1 if w[0][0] == w[1][0] or w[0][1] == w[1][1] else 2 for w in _WINDOWS]
)
"""Along the rim, straight across the inside, or diagonal."""
RIMS = np.array(
    [_rims(cell_of(point)) if CLASSIC.grid.holds(cell_of(point)) else 0 for point in range(POINTS)]
)
COUNT_BITS = 4
COUNT_MASK = (1 << COUNT_BITS) - 1
TALLY = np.array([1 << COUNT_BITS * colour for colour in range(WALL)])
"""Adding these up counts each colour in four bits of its own."""


class Position:
    board: Annotated[list[int], np.int8, POINTS]
    colours: Annotated[list[int], np.int8, ARRIVALS]
    points: Annotated[list[int], np.int8, ARRIVALS]
    preview: int
    due: int
    """How many of the first `colours` will land, nobody knows where, before the next move."""
    spent: bool
    """Whether the last move used up the preview."""


class Mind:
    rows: Annotated[list[list[float]], np.float32, ROWS, WIDTH]
    """All the network's weights."""
    width: int
    """`WIDTH`. Given a constant, the compiler unrolls a loop that it should vectorise."""
    random: int

    region: Annotated[list[int], np.int64, POINTS]
    """Which connected set of free cells a point is in, from 1; 0 for a ball or the wall."""
    region_size: Annotated[list[int], np.int64, CELLS]
    suppliers: Annotated[list[list[int]], np.int64, CELLS, SLOTS]
    """For each region and colour, the `bit` of every ball that can roll into it."""
    bit: Annotated[list[int], np.int64, POINTS]
    exits: Annotated[list[int], np.int64, POINTS]
    """Free neighbours."""
    balls: Annotated[list[int], np.int64, SLOTS]
    queue: Annotated[list[int], np.int64, POINTS]

    features: int
    slot: Annotated[list[int], np.int64, MOST_FEATURES]
    row: Annotated[list[int], np.int64, MOST_FEATURES]
    amount: Annotated[list[float], np.float32, MOST_FEATURES]
    census: Annotated[list[int], np.int64, 64]
    sums: Annotated[list[list[float]], np.float32, SLOTS + 1, WIDTH]

    tally: Annotated[list[int], np.int64, WINDOWS]
    lift: Annotated[list[float], np.float64, POINTS]
    drop: Annotated[list[list[float]], np.float64, POINTS, SLOTS]
    uses: Annotated[list[list[int]], np.int64, POINTS, SLOTS]
    moves: Annotated[list[int], np.int64, MOST_MOVES]
    prior: Annotated[list[float], np.float64, MOST_MOVES]
    shortlist: Annotated[list[int], np.int64, MOST_MOVES]
    danger: Annotated[list[float], np.float64, MOST_MOVES]
    """Of each move on the shortlist."""
