"""The geometry of a position: where a ball can roll, and which balls vanish. A board is square."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from math import isqrt
from typing import NamedTuple

from game.core.errors import Refusal
from game.core.grid import AXES, Cell, Grid
from game.rules.lines.options import CLASSIC, SIZES, LinesOptions
from game.rules.lines.pieces import JOKER, MOST_COLOURS, STONE, can_move, colour_of, is_bomb

Board = bytes | bytearray

_ANY_GRID = Grid(SIZES[-1], SIZES[-1])
_SQUARE = ((0, 0), (1, 0), (0, 1), (1, 1))


class Ball(NamedTuple):
    cell: Cell
    colour: int
    """Or any other of the `pieces`."""


class Line(NamedTuple):
    """One line, square or block, or several of a colour that share a ball."""

    cells: tuple[Cell, ...]
    colour: int
    points: int


def grid_of(board: Board) -> Grid:
    side = isqrt(len(board))
    return Grid(side, side)


@cache
def neighbours(grid: Grid) -> dict[Cell, list[Cell]]:
    return {cell: grid.neighbours(cell) for cell in grid.cells()}


def points_for(balls: int, fewest: int = CLASSIC.length) -> int:
    return 2 * fewest + 2 * (balls - fewest) ** 2


def move_text(start: Cell, goal: Cell) -> str:
    return f"{_ANY_GRID.name(start)}-{_ANY_GRID.name(goal)}"


def parse_move(move: str, grid: Grid = CLASSIC.grid) -> tuple[Cell, Cell]:
    start, _, goal = move.partition("-")
    return grid.parse(start), grid.parse(goal)


def _flood(
    grid: Grid, start: Cell, passable: Callable[[int], object], goal: Cell | None = None
) -> dict[Cell, Cell]:
    """Breadth-first search from a cell: each cell reached, and the one before it."""
    came_from, queue, sides = {start: start}, deque([start]), neighbours(grid)
    while queue and goal not in came_from:
        cell = queue.popleft()
        for near in sides[cell]:
            if near not in came_from and passable(grid.offset(near)):
                came_from[near] = cell
                queue.append(near)
    return came_from


def find_path(board: Board, start: Cell, goal: Cell) -> tuple[Cell, ...]:
    """A shortest way through free side-neighbours, both ends included; empty if there is none."""
    came_from = _flood(grid_of(board), start, lambda offset: not board[offset], goal)
    if goal not in came_from:
        return ()
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return tuple(reversed(path))


def path_of(board: Board, move: str) -> tuple[Cell, ...]:
    """The way that a move takes. Raises `Refusal` if it cannot be made."""
    grid = grid_of(board)
    start, goal = parse_move(move, grid)
    if not can_move(piece := board[grid.offset(start)]):
        raise Refusal("stone" if piece == STONE else "no_ball", grid.name(start))
    if board[grid.offset(goal)]:
        raise Refusal("occupied", grid.name(goal))
    if not (path := find_path(board, start, goal)):
        raise Refusal("no_path", grid.name(goal))
    return path


def rolls(board: Board) -> Iterator[tuple[Cell, Cell]]:
    """Every ball with every cell that it can reach."""
    grid = grid_of(board)
    met: set[Cell] = set()
    goals: dict[Cell, list[Cell]] = {}
    for cell, piece in zip(grid.cells(), board, strict=True):
        if not piece and cell not in met:
            region = list(_flood(grid, cell, lambda offset: not board[offset]))
            met.update(region)
            for ball in {near for free in region for near in neighbours(grid)[free]}:
                if can_move(board[grid.offset(ball)]):
                    goals.setdefault(ball, []).extend(region)
    return ((ball, goal) for ball in sorted(goals) for goal in goals[ball])


def can_roll(board: Board) -> bool:
    grid = grid_of(board)
    return any(
        can_move(board[grid.offset(near)])
        for (cell, sides), piece in zip(neighbours(grid).items(), board, strict=True)
        if not piece
        for near in sides
    )


def _lines(grid: Grid, matches: Board, cell: Cell) -> Iterable[Iterable[Cell]]:
    return (grid.run(matches, cell, axis) for axis in AXES)


def _squares(grid: Grid, matches: Board, cell: Cell) -> Iterable[Iterable[Cell]]:
    """A larger rectangle is found as the squares of four that make it up."""
    squares = ([(cell[0] - x + dx, cell[1] - y + dy) for dx, dy in _SQUARE] for x, y in _SQUARE)
    return (square for square in squares if all(grid.holds(c) and matches[grid.offset(c)] for c in square))


def _blocks(grid: Grid, matches: Board, cell: Cell) -> Iterable[Iterable[Cell]]:
    return [_flood(grid, cell, matches.__getitem__)]


_SHAPES = {"lines": _lines, "squares": _squares, "blocks": _blocks}
_MATCHES = {
    colour: bytes(piece == JOKER or colour_of(piece) == colour for piece in range(256))
    for colour in range(1, MOST_COLOURS + 1)
}
"""For `bytes.translate`: 1 for each piece that counts as a colour."""


def find_lines(board: Board, through: list[Cell], options: LinesOptions = CLASSIC) -> tuple[Line, ...]:
    """What vanishes through these balls. A joker may be in lines of several colours."""
    grid, fewest = options.grid, options.fewest
    groups: list[tuple[int, set[Cell]]] = []
    for cell in through:
        piece = board[grid.offset(cell)]
        for colour in _MATCHES if piece == JOKER else _MATCHES.keys() & {colour_of(piece)}:
            for cells in map(set, _SHAPES[options.shape](grid, board.translate(_MATCHES[colour]), cell)):
                if len(cells) >= fewest:
                    joined = [group for group in groups if group[0] == colour and group[1] & cells]
                    groups = [group for group in groups if group not in joined]
                    groups.append((colour, cells.union(*(others for _, others in joined))))
    # A line of jokers alone was found once for each colour.
    return tuple(
        Line(tuple(sorted(cells)), colour, points_for(len(cells), fewest))
        for colour, cells in groups
        if not any(cells < others or (cells == others and other < colour) for other, others in groups)
    )


def find_damage(board: Board, lines: Iterable[Line]) -> tuple[tuple[Cell, ...], tuple[Ball, ...]]:
    """The bombs that these lines set off, in order, and all that is destroyed outside the lines."""
    grid = grid_of(board)
    cleared = dict.fromkeys(cell for line in lines for cell in line.cells)
    if STONE not in board and not is_bomb(max(board)):
        return (), ()
    sides = (near for cell in cleared for near in neighbours(grid)[cell])
    hit = {near: STONE for near in sides if board[grid.offset(near)] == STONE}
    bombs = [cell for cell in cleared if is_bomb(board[grid.offset(cell)])]
    for x, y in bombs:  # The list grows as one bomb sets off another.
        for near in ((x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)):
            if grid.holds(near) and near not in cleared and near not in hit and board[grid.offset(near)]:
                hit[near] = board[grid.offset(near)]
                if is_bomb(hit[near]):
                    bombs.append(near)
    return tuple(bombs), tuple(map(Ball, hit, hit.values()))
