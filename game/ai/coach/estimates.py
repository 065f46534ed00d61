"""Who is ahead, where nothing is proved."""

import math
import random
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from game.ai.coach.window_board import WindowBoard
from game.ai.contract import Control
from game.ai.gomoku.budget import Budget
from game.ai.gomoku.levels import HINT
from game.ai.gomoku.loading import wait_for_engine
from game.ai.tic_tac_toe import search
from game.ai.tic_tac_toe.sheet import Sheet
from game.core.grid import Cell
from game.rules.in_a_row import RowPosition

if TYPE_CHECKING:
    from game.ai.gomoku.engine import Engine

LEAST_CHANCE = 0.02
"""Only a proof gives a chance of 0 or 1."""

_BUDGET = Budget(nodes=80_000, seconds=0.4)
_HINT_SECONDS = 3
_EFFORT = search.Effort(depth=9, nodes=1_200, seconds=0.4)
_LEAD_WEIGHT = 0.14
"""A count of open lines says little, so it never moves the chance far."""
_SOLVED_CELLS = 9


class Estimate(NamedTuple):
    chance: float
    """For the side to move."""
    move: Cell | None


def estimate(position: RowPosition, control: Control) -> Estimate:
    if not _empty_cells(position):
        return Estimate(0.5, None)
    if position.options.length != 5:
        return _count_lines(position, control)
    if (engine := wait_for_engine(control)) is None:
        return Estimate(0.5, None)
    engine.position.set_position(position)
    chance, move = _ask_engine(engine, control)
    return Estimate(min(1 - LEAST_CHANCE, max(LEAST_CHANCE, chance)), move)


def hinted_move(position: RowPosition, control: Control) -> Cell | None:
    """What Hint says with five in a row, given all the time that it wants."""
    if position.options.length != 5 or (engine := wait_for_engine(control)) is None:
        return None
    engine.position.set_position(position)
    engine.forget()
    return engine.think(replace(HINT, seconds=_HINT_SECONDS), stop=control.stop).move


def _empty_cells(position: RowPosition) -> int:
    return position.options.width * position.options.height - len(position.stones)


def _ask_engine(engine: "Engine", control: Control) -> Estimate:
    from game.ai.gomoku.kernel.state import EVEN_ODDS_SCALE  # Only five in a row needs numpy.

    position = engine.position
    if len(position.stones) == position.grid.width * position.grid.height:
        return Estimate(0.5, None)
    if not (candidates := engine.candidates()):
        return Estimate(0.5, None)
    if position.five_cell(position.side):
        return Estimate(1, candidates[0])
    if len(candidates) == 1:  # The engine gives no score for a forced move.
        position.play(candidates[0])
        return Estimate(1 - _ask_engine(engine, control).chance, candidates[0])
    analysis = engine.think(_BUDGET, stop=control.stop)
    return Estimate((1 + math.tanh(analysis.score / EVEN_ODDS_SCALE / 2)) / 2, analysis.move)


def _count_lines(position: RowPosition, control: Control) -> Estimate:
    move = search.choose(Sheet(position), _EFFORT, random.Random(0), control.stop)
    if _empty_cells(position) <= _SOLVED_CELLS:
        return Estimate(0.5, move)
    board = WindowBoard(position.options)
    board.set_position(position)
    before = board.lead
    board.play(move)  # The mean of before and after the move cancels the lead of having one more mark.
    return Estimate(0.5 + _LEAD_WEIGHT * (before - board.lead) / 2, move)
