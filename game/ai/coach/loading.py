"""Brings in a board for the prover. The proof search is loaded only when it is first needed."""

from concurrent.futures import Future
from functools import cache, lru_cache

from game.ai.build import Build
from game.ai.coach.board import Board
from game.ai.coach.prover import Prover
from game.ai.coach.window_board import WindowBoard
from game.ai.contract import Control
from game.ai.gomoku.loading import KERNEL
from game.ai.loading import start_loading, wait_for
from game.rules.in_a_row import RowOptions, RowPosition


def wait_for_board(options: RowOptions, control: Control) -> Board | None:
    """None if the wait was stopped. The loading goes on regardless."""
    return wait_for(*_start(), control) if options.length == 5 else _window_board(options)


def wait_for_prover(position: RowPosition, control: Control) -> Prover | None:
    if (board := wait_for_board(position.options, control)) is None:
        return None
    board.set_position(position)
    return Prover(board, control.stop, control.heartbeat)


_window_board = lru_cache(maxsize=1)(WindowBoard)


@cache
def _start() -> tuple[Future[Board], Build]:
    def make() -> Board:
        from game.ai.coach.five_board import FiveBoard

        return FiveBoard()

    return start_loading(KERNEL, make)
