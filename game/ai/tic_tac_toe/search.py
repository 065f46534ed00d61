"""Alpha-beta search for any sheet and length of line, in plain Python so that it never waits to compile."""

import random
import time
from contextlib import suppress
from threading import Event
from typing import NamedTuple

from game.ai.tic_tac_toe.sheet import Sheet
from game.ai.tic_tac_toe.windows import Windows
from game.core.grid import Cell

_WIN = 10**9
_DECIDED = _WIN - 1000
_WIDTH = 10
"""How many moves a position is searched for. It covers every move of the classic game."""


class Effort(NamedTuple):
    depth: int
    nodes: int
    seconds: float = 2.8


class _OutOfBudget(Exception):
    pass


def choose(sheet: Sheet, effort: Effort, rng: random.Random, stop: Event) -> Cell:
    if urgent := sheet.winning_cells(sheet.own) or sheet.winning_cells(sheet.opponent):
        return rng.choice(urgent)
    if not sheet.marks:
        return sheet.centre
    row, column = divmod(_Search(Windows(sheet), effort, stop).best_move(rng), sheet.grid.width)
    return column, row


def chance(sheet: Sheet, effort: Effort, stop: Event) -> float:
    """For the side to move: 1 or 0 if a forced result is found, and otherwise a half."""
    if sheet.winning_cells(sheet.own):
        return 1
    score = _Search(Windows(sheet), effort, stop).deepest_score()
    return float(score > 0) if abs(score) >= _DECIDED else 0.5


class _Search:
    def __init__(self, board: Windows, effort: Effort, stop: Event) -> None:
        self._board, self._effort, self._stop = board, effort, stop
        self._nodes_left = effort.nodes
        self._deadline = time.monotonic() + effort.seconds
        self._best_moves: dict[int, int] = {}

    def best_move(self, rng: random.Random) -> int:
        moves = self._moves(0) or sorted(self._board.free)
        choice = moves[0]
        rng.shuffle(moves)  # The first of equally good moves is played.
        for depth in range(1, min(self._effort.depth, len(self._board.free)) + 1):
            alpha, best = -_WIN, moves[0]
            try:
                for move in moves:
                    if (score := self._score_move(move, 0, depth - 1, 1, alpha, _WIN)) > alpha:
                        alpha, best = score, move
            except _OutOfBudget:
                break
            choice = best
            moves.sort(key=lambda move: move != choice)
            if abs(alpha) >= _DECIDED:
                break
        return choice

    def deepest_score(self) -> int:
        score = 0
        with suppress(_OutOfBudget):
            for depth in range(1, min(self._effort.depth, len(self._board.free)) + 1):
                score = self._score(0, depth, 0, -_WIN, _WIN)
        return score

    def _moves(self, side: int) -> list[int]:
        board = self._board
        moves = board.promising(side)
        if board.forks(1 - side):
            answers = {*board.gaps(1 - side, 2), *board.gaps(side, 2)}
            moves = [move for move in moves if move in answers]
        known = self._best_moves.get(board.key)
        return sorted(moves[:_WIDTH], key=lambda move: move != known)

    def _score_move(self, move: int, side: int, depth: int, ply: int, alpha: int, beta: int) -> int:
        self._nodes_left -= 1
        if self._nodes_left < 0 or self._stop.is_set() or time.monotonic() > self._deadline:
            raise _OutOfBudget
        self._board.mark(move, side)
        score = -self._score(1 - side, depth, ply, -beta, -alpha)
        self._board.erase(move, side)
        return score

    def _score(self, side: int, depth: int, ply: int, alpha: int, beta: int) -> int:
        """For a side that cannot win at once: the move before would have had to block."""
        board = self._board
        if blocks := set(board.gaps(1 - side, 1)):
            if len(blocks) > 1:
                return ply + 2 - _WIN
            return self._score_move(blocks.pop(), side, depth, ply + 1, alpha, beta)
        if board.forks(side):
            return _WIN - ply - 3
        if depth == 0:
            return 3 * board.worth[side] - 2 * board.worth[1 - side]
        moves = self._moves(side)
        if not moves:
            return 0
        for move in moves:
            score = self._score_move(move, side, depth - 1, ply + 1, alpha, beta)
            if score > alpha:
                alpha, self._best_moves[board.key] = score, move
                if alpha >= beta:
                    break
        return alpha
