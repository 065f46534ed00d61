"""A good move in Classic, from what the player sees. Importing this compiles the kernel, or loads it."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ai.jit import IS_COMPILED, allocate, fill
from game.ai.lines.kernel.board import deal, play
from game.ai.lines.kernel.moves import judge_moves
from game.ai.lines.kernel.network import LOST
from game.ai.lines.kernel.state import (
    ARRIVALS,
    FREE,
    POINTS,
    PREVIEWS,
    UNKNOWN,
    WALL,
    WIDTH,
    Mind,
    Position,
    cell_of,
    point_of,
)
from game.core.errors import Refusal
from game.core.grid import Cell
from game.core.resources import ASSETS
from game.rules.lines import CLASSIC, LinesView, move_text

WEIGHTS = ASSETS / "weights" / "lines-1.npz"

_CELL_POINTS = [point_of(cell) for cell in CLASSIC.grid.cells()]


class Effort(NamedTuple):
    shortlist: int
    """Moves that the network judges."""
    finalists: int = 1
    """The best of those, which are followed for one more move."""
    deals: int = 0
    """Guesses at the unknown balls, for each finalist."""
    replies: int = 0
    """The shortlist after each guess."""


GLANCE = Effort(64)
"""All that plain Python has time for."""
LOOK_AHEAD = Effort(64, 5, 8, 12)


def new_mind(rows: NDArray[Any]) -> Mind:
    mind = allocate(Mind)
    mind.width = WIDTH
    fill(mind.rows, rows)
    return mind


def set_up(
    position: Position, board: bytes, preview: str, colours: Sequence[int] = (), cells: Sequence[Cell] = ()
) -> None:
    walled = np.full(POINTS, WALL)
    walled[_CELL_POINTS] = list(board)
    unknown = [UNKNOWN] * ARRIVALS
    fill(position.board, walled)
    fill(position.colours, np.array([*colours, *unknown][:ARRIVALS]))
    fill(position.points, np.array([*map(point_of, cells), *unknown][:ARRIVALS]))
    position.preview, position.due, position.spent = PREVIEWS.index(preview), 0, False


class Adviser:
    def __init__(self, effort: Effort = LOOK_AHEAD if IS_COMPILED else GLANCE) -> None:
        with np.load(WEIGHTS) as weights:
            self._mind = new_mind(weights["rows"])
        self._effort = effort
        self._now, self._next, self._scratch = allocate(Position), allocate(Position), allocate(Position)

    def best_move(self, view: LinesView) -> str:
        """The same view always gets the same answer."""
        mind, effort = self._mind, self._effort
        set_up(self._now, view.board, view.options.preview, view.next_colours, view.next_cells)
        count = min(effort.finalists, judge_moves(mind, self._now, effort.shortlist, self._scratch))
        if not count:
            raise Refusal("no_legal_move")
        finalists = {int(mind.shortlist[place]): float(mind.danger[place]) for place in range(count)}
        chance = random.Random(view.board)
        # Every finalist meets the same guesses, so that luck cancels out. They count twice as much
        # as the first impression, which steadies them.
        for guess in [chance.randrange(1, 1 << 30) for _ in range(effort.deals)]:
            for move in finalists:
                finalists[move] += 2 * self._danger_after(move, guess) / effort.deals
        start, goal = divmod(min(finalists, key=finalists.__getitem__), POINTS)
        return move_text(cell_of(start), cell_of(goal))

    def _danger_after(self, move: int, guess: int) -> float:
        mind = self._mind
        mind.random = guess
        play(self._now, move, self._next)
        deal(mind, self._next)
        if judge_moves(mind, self._next, self._effort.replies, self._scratch):
            return float(mind.danger[0])
        return 0 if mind.balls[FREE] else LOST
