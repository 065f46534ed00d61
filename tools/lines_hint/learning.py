"""The compiled loops of the fit: playing for lessons, and the network's gradient."""

from typing import Annotated

import numpy as np

from game.ai.jit import inlined, uncached
from game.ai.lines.kernel.board import deal, play
from game.ai.lines.kernel.features import MIXING, OUTPUT
from game.ai.lines.kernel.moves import judge_moves
from game.ai.lines.kernel.network import LOST, POOL, crowding, danger
from game.ai.lines.kernel.state import ARRIVALS, FREE, POINTS, ROWS, SLOTS, WIDTH, Mind, Position

CAPACITY = 300_000
BATCH = 256
_SHORTLIST = 24
_DISCOUNT = 0.96
_TRACE = 0.6
"""The λ of TD(λ)."""


class Lessons:
    """A ring of positions, each just after a move, with the danger that followed."""

    count: int
    board: Annotated[list[list[int]], np.int8, CAPACITY, POINTS]
    colours: Annotated[list[list[int]], np.int8, CAPACITY, ARRIVALS]
    preview: Annotated[list[int], np.int8, CAPACITY]
    due: Annotated[list[int], np.int8, CAPACITY]
    crowding: Annotated[list[float], np.float64, CAPACITY]
    danger: Annotated[list[float], np.float64, CAPACITY]
    batch: Annotated[list[int], np.int64, BATCH]
    gradient: Annotated[list[list[float]], np.float32, ROWS, WIDTH]
    slopes: Annotated[list[list[float]], np.float32, SLOTS, WIDTH]


@inlined
def _keep(lessons: Lessons, p: Position, expected: float) -> None:
    at, free = lessons.count % CAPACITY, -p.due
    for point in range(POINTS):
        lessons.board[at][point] = p.board[point]
        free += p.board[point] == FREE
    for ball in range(ARRIVALS):
        lessons.colours[at][ball] = p.colours[ball]
    lessons.preview[at], lessons.due[at] = p.preview, p.due
    lessons.crowding[at], lessons.danger[at] = crowding(free), expected
    lessons.count += 1


@uncached
def play_game(m: Mind, p: Position, after: Position, lessons: Lessons, most_moves: int) -> bool:
    """Plays on from `p`, and keeps a lesson for each move. Returns whether the board filled."""
    first, lost, future = lessons.count, False, 0.0
    while True:
        if not judge_moves(m, p, _SHORTLIST, after):
            lost = m.balls[FREE] == 0
            future = LOST if lost else 0.0
            break
        future = m.danger[0]
        if lessons.count - first == most_moves:
            break
        play(p, m.shortlist[0], after)
        _keep(lessons, after, future)
        play(p, m.shortlist[0], p)
        deal(m, p)
    for lesson in range(lessons.count - 1, first - 1, -1):
        at = lesson % CAPACITY
        expected = lessons.danger[at]
        lessons.danger[at] = (1 - _DISCOUNT) * lessons.crowding[at] + _DISCOUNT * future
        future = (1 - _TRACE) * expected + _TRACE * lessons.danger[at]
    return lost


@uncached
def add_gradient(m: Mind, p: Position, lessons: Lessons) -> float:
    """Of the squared error over the batch, which it returns."""
    loss, width, gradient, slopes = 0.0, m.width, lessons.gradient, lessons.slopes
    for index in range(BATCH):
        at = lessons.batch[index]
        for point in range(POINTS):
            p.board[point] = lessons.board[at][point]
        for ball in range(ARRIVALS):
            p.colours[ball] = lessons.colours[at][ball]
        p.preview, p.due = lessons.preview[at], lessons.due[at]
        error = danger(m, p) - lessons.danger[at]
        if m.balls[FREE] <= p.due:
            continue
        loss += error * error
        for unit in range(width):
            gradient[OUTPUT][unit] += error * max(m.sums[0][unit], 0.0)
            slopes[0][unit] = error * m.rows[OUTPUT][unit] * (m.sums[0][unit] > 0)
        for source in range(width):
            slope, pooled = 0.0, m.sums[POOL][source]
            for unit in range(width):
                gradient[MIXING + source][unit] += pooled * slopes[0][unit]
            for unit in range(width):
                slope += m.rows[MIXING + source][unit] * slopes[0][unit]
            for colour in range(1, SLOTS):
                slopes[colour][source] = slope * (m.sums[colour][source] > 0)
        for feature in range(m.features):
            row, of_slot, amount = gradient[m.row[feature]], slopes[m.slot[feature]], m.amount[feature]
            for unit in range(width):
                row[unit] += amount * of_slot[unit]
    return loss / BATCH
