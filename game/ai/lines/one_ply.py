"""A player for any mode that looks one move ahead. With less attention it stands in for a person."""

import random
from functools import cache

from game.core.grid import AXES, Cell
from game.rules.lines import LinesOptions, LinesView, find_lines
from game.rules.lines.board import rolls
from game.rules.lines.pieces import FREE, JOKER, colour_of

_BOXES = {"squares": ((2, 2),), "blocks": ((4, 2), (2, 4), (3, 3))}


@cache
def _windows(options: LinesOptions) -> dict[Cell, list[list[int]]]:
    """For each cell, the sets of offsets around it that a player would try to fill with one colour."""
    grid = options.grid
    shapes = [[(dx * i, dy * i) for i in range(options.length)] for dx, dy in AXES]
    if options.shape in _BOXES:
        shapes = [[(x, y) for x in range(wide) for y in range(high)] for wide, high in _BOXES[options.shape]]
    windows: dict[Cell, list[list[int]]] = {cell: [] for cell in grid.cells()}
    for cells in ([(x + dx, y + dy) for dx, dy in shape] for x, y in grid.cells() for shape in shapes):
        if all(map(grid.holds, cells)):
            for cell in cells:
                windows[cell].append([grid.offset(other) for other in cells if other != cell])
    return windows


def choose(view: LinesView, chance: random.Random, attention: float = 1) -> tuple[Cell, Cell]:
    """`attention` is the share of the balls that it thinks of moving."""
    options, grid = view.options, view.options.grid

    @cache
    def worth(cell: Cell, colour: int, without: int = -1) -> float:
        """Of a ball of this colour there."""
        best = 0.0
        for window in _windows(options)[cell]:
            pieces = [view.board[at] for at in window if view.board[at] and at != without]
            like = sum(piece == JOKER or colour_of(piece) == colour for piece in pieces)
            best = max(best, 3**like / 4 ** (len(pieces) - like))
        return best

    def gain(move: tuple[Cell, Cell]) -> float:
        start, goal = move
        piece = view.board[origin := grid.offset(start)]
        colours = range(1, 8) if piece == JOKER else [colour_of(piece)]
        shared = any(origin in window for window in _windows(options)[goal])
        there = max(worth(goal, colour, origin if shared else -1) for colour in colours)
        if there >= 3 ** (options.fewest - 1) / 16:
            board = bytearray(view.board)
            board[origin], board[grid.offset(goal)] = FREE, piece
            there += 1000 * sum(line.points for line in find_lines(board, [goal], options))
        blocking = max(worth(start, colour) for colour in range(1, 8))
        return (
            there - max(worth(start, colour) for colour in colours) * 1.3 + 0.3 * blocking + chance.random()
        )

    moves = list(rolls(view.board))
    noticed = {start for start in dict(moves) if chance.random() < attention}
    return max([move for move in moves if move[0] in noticed] or moves, key=gain)
