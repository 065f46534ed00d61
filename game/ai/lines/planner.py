"""A good move in any mode, from what the player sees. It needs no compiler.

A rule of thumb ranks all the moves; the best are then played, and their boards judged together.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from game.ai.lines.outlook import Outlook
from game.ai.lines.prospects import prospects_for
from game.ai.lines.solver import Solver, roll
from game.core.errors import Refusal
from game.core.grid import Cell
from game.rules.lines import LinesView, find_lines, move_text
from game.rules.lines.arcade import level_at
from game.rules.lines.pieces import FREE, colour_of

_SHORTLIST = 40
_MOST_ALIKE = 4
"""One good ball, or one good goal, must not fill the list."""
_EXIT = 0.001
"""Of moves with equal priors, those that leave the open ground free come first."""
_TEMPO = 2.0
"""In free cells, for a move that brings no new balls."""
_UNSEEN = 1.0
"""In free cells, against each ball that will land nobody knows where."""
_LOST = -1e6


class _Move(NamedTuple):
    start: Cell
    goal: Cell
    may_clear: bool


def best_move(view: LinesView) -> str:
    """The same view always gets the same answer."""
    options = view.options
    colours = sorted({*map(colour_of, view.board + bytes(view.next_colours))} - {0} or {1})
    if not (moves := _shortlist(view, colours)):
        raise Refusal("no_legal_move")
    boards, bonuses = zip(*(_play(view, move) for move in moves), strict=True)
    outlook = Outlook(options.grid, list(boards), colours)
    worths = outlook.room() + prospects_for(options).worths(outlook) + bonuses
    if not options.arrivals:  # No ball may be left without enough of its colour.
        worths -= options.fewest * np.array(list(map(Solver(options).lower_bound, boards)))
    start, goal, _ = moves[np.argmax(worths)]
    return move_text(start, goal)


def _with_preview(view: LinesView, board: bytes | bytearray) -> bytes:
    landed = bytearray(board)
    for cell, piece in zip(view.next_cells, view.next_colours, strict=False):
        offset = view.options.grid.offset(cell)
        landed[offset] = landed[offset] or piece
    return bytes(landed)


def _play(view: LinesView, move: _Move) -> tuple[bytes, float]:
    """All that is certain to follow from a move, and the worth of what that board does not show."""
    options, board = view.options, bytearray(view.board)
    start, goal = map(options.grid.offset, move[:2])
    board[start], board[goal] = FREE, board[start]
    if move.may_clear and (cleared := roll(view.board, move.start, move.goal, options)) != board:
        return cleared, _TEMPO
    landed, arrivals = _with_preview(view, board), level_at(options, view.lines).arrivals
    if board.count(FREE) <= arrivals and not find_lines(landed, list(view.next_cells), options):
        return landed, _LOST
    return landed, -_UNSEEN * (arrivals - board.count(FREE) + landed.count(FREE))


def _shortlist(view: LinesView, colours: list[int]) -> list[_Move]:
    grid, prospects = view.options.grid, prospects_for(view.options)
    now = coming = Outlook(grid, [view.board], colours)
    if view.next_cells:
        coming = Outlook(grid, [_with_preview(view, view.board)], colours)
    balls, regions = np.flatnonzero(~now.free & ~now.stones), now.regions[:, 0]
    is_legal = (regions[now.sides[:, balls], None] == regions).any(0) & now.free.T
    may_clear = prospects.may_clear(now, balls)
    priors = prospects.move_priors(coming, balls) + may_clear + _EXIT * (now.exits[balls] - now.exits.T)
    ranked = np.argsort(np.where(is_legal, -priors, np.inf), None, "stable")[: is_legal.sum()]
    cells, moves, uses = list(grid.cells()), list[_Move](), Counter[object]()
    for index in ranked.tolist():
        row, goal = divmod(index, len(cells))
        start = int(balls[row])
        if max(uses[start], uses[goal, view.board[start]]) < _MOST_ALIKE:
            uses.update((start, (goal, view.board[start])))
            moves.append(_Move(cells[start], cells[goal], bool(may_clear[row, goal])))
            if len(moves) == _SHORTLIST:
                break
    return moves
