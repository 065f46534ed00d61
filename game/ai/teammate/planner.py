"""Which ball a teammate should move where, on the board as it remembers it. It looks one move ahead."""

import heapq
import random
from functools import cache, lru_cache
from typing import NamedTuple

from game.ai.contract import Control
from game.core.grid import AXES, Cell
from game.rules.lines import Ball, find_path
from game.rules.lines.board import rolls
from game.rules.lines_together import BOARD, PLACES
from game.rules.lines_together.lattice import trail
from game.rules.lines_together.sight import BALLS, FREE, PREVIEWS, UNSEEN

_WORTH = (0.0, 0.2, 1.5, 7.0, 24.0, 400.0)
"""Of five places in a row, by how many of them hold one colour."""
_OBSTACLE = 0.3
"""What is left of that for each ball of another colour among them."""
_SHORTLIST = 16
_COLOUR_OF = dict(zip(BALLS + PREVIEWS, BALLS * 2, strict=True))


class PlanRequest(NamedTuple):
    signs: str
    attention: float
    """The share of the balls that it thinks of moving."""
    seed: int
    people: tuple[Cell, ...] = ()
    """Cells that the ball should not cross."""
    start: Cell | None = None
    goal: Cell | None = None
    """Either end of the move, if a player has chosen it."""


class Plan(NamedTuple):
    ball: Ball
    goal: Cell
    length: int
    """The unbroken row of its colour that the ball makes; 0 if it leaves as long a one."""


@cache
def _windows() -> dict[Cell, list[tuple[slice, int]]]:
    """For each place, the rows of five through it as slices of the signs, with its index in each."""
    windows: dict[Cell, list[tuple[slice, int]]] = {place: [] for place in PLACES.cells()}
    for x, y in PLACES.cells():
        for dx, dy in AXES:
            places = sorted(((x + dx * n, y + dy * n) for n in range(BOARD.length)), key=PLACES.offset)
            if all(map(PLACES.holds, places)):
                first, second, *_, last = map(PLACES.offset, places)
                for index, place in enumerate(places):
                    windows[place].append((slice(first, last + 1, second - first), index))
    return windows


@lru_cache(maxsize=20_000)
def _worth(window: str) -> float:
    """A previewed ball counts as there, but completes no line."""
    colours = [_COLOUR_OF[sign] for sign in window if sign in _COLOUR_OF]
    most = BOARD.length - any(sign in PREVIEWS for sign in window)
    counts = map(colours.count, sorted(set(colours)))
    return sum(_WORTH[min(count, most)] * _OBSTACLE ** (len(colours) - count) for count in counts)


def _gain(signs: str, place: Cell, sign: str) -> float:
    """From putting a sign in a place."""
    gain = 0.0
    for window, index in _windows()[place]:
        before = signs[window]
        gain += _worth(before[:index] + sign + before[index + 1 :]) - _worth(before)
    return gain


def _without(signs: str, place: Cell) -> str:
    offset = PLACES.offset(place)
    return signs[:offset] + FREE + signs[offset + 1 :]


def _row_length(signs: str, place: Cell, sign: str) -> int:
    def run(dx: int, dy: int) -> int:
        x, y, count = place[0] + dx, place[1] + dy, 0
        while PLACES.holds((x, y)) and signs[PLACES.offset((x, y))] == sign:
            x, y, count = x + dx, y + dy, count + 1
        return count

    return 1 + max(run(dx, dy) + run(-dx, -dy) for dx, dy in AXES)


def job(request: PlanRequest, control: Control) -> list[Plan | None]:
    """For a worker. In a list, so that no plan can be told from no answer."""
    return [choose(request)]


def choose(request: PlanRequest) -> Plan | None:
    """None if it knows of no such move. A place that it has not seen counts as closed."""
    signs, chance = request.signs, random.Random(request.seed)
    board = bytes(sign in BALLS + UNSEEN for sign in signs)
    balls = {place: sign for place, sign in zip(PLACES.cells(), signs, strict=True) if sign in BALLS}
    moves = [
        (start, goal)
        for start, goal in rolls(board)
        if start in balls and request.start in (None, start) and request.goal in (None, goal)
    ]
    noticed = {place for place in balls if chance.random() < request.attention}
    moves = [move for move in moves if move[0] in noticed] or moves
    lifting = {place: _gain(signs, place, FREE) + chance.random() / 10 for place in balls}
    placing = cache(lambda goal, sign: _gain(signs, goal, sign))

    def estimate(move: tuple[Cell, Cell]) -> float:
        """Too high for a ball that only moves within its own row."""
        return lifting[move[0]] + placing(move[1], balls[move[0]])

    def gain(move: tuple[Cell, Cell]) -> float:
        start, goal = move
        is_in_the_way = request.people and set(request.people) & set(trail(find_path(board, start, goal)))
        danger = 2 * _WORTH[-2] if is_in_the_way else 0
        return lifting[start] + _gain(_without(signs, start), goal, balls[start]) - danger

    if not moves:
        return None
    start, goal = max(heapq.nlargest(_SHORTLIST, moves, key=estimate), key=gain)
    length = _row_length(_without(signs, start), goal, sign := balls[start])
    return Plan(Ball(start, int(sign)), goal, length if length > _row_length(signs, start, sign) else 0)
