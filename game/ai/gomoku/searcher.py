"""The alpha-beta search of one thread, from the root."""

from collections.abc import Sequence

import numpy as np

from game.ai.gomoku.kernel.search import search_root
from game.ai.gomoku.kernel.state import DECIDED, WIN
from game.ai.gomoku.kernel.table import Table, stored_move
from game.ai.gomoku.position import Position, cell_of, point_of
from game.ai.jit import fill
from game.core.grid import Cell

_ASPIRATION_WINDOW = 25


class Searcher:
    def __init__(self, position: Position, table: Table) -> None:
        self.position, self._table = position, table
        self.points: list[int] = []
        """The first moves, the best so far in front."""
        self.best: list[tuple[int, int]] = []
        """The best of them with their scores, from the last depth that was finished."""
        self.depth = 0.0

    def forget(self) -> None:
        s = self.position.state
        for field in (s.refuted, s.history, s.correction):
            fill(field, 0)

    def start(self, points: Sequence[int], fours: int) -> None:
        self.points, self.best, self.depth = list(points), [], 0.0
        self.position.state.leaf_fours = fours
        fill(self.position.state.root_proved, 0)

    def search(self, depth: float, count: int) -> bool:
        """Finds the best `count` moves, each among those that are left. False if it was halted."""
        s, best = self.position.state, []
        for index in range(min(count, len(self.points))):
            s.root_count = left = len(self.points) - index
            s.root_moves[:left] = self.points[index:]
            score = self._aspiration_search(self.best[index][1] if index < len(self.best) else 0, depth)
            self.points[index:] = np.asarray(s.root_moves[:left]).tolist()
            if s.halted:
                return False
            best.append((self.points[index], score))
        self.best, self.depth = sorted(best, key=lambda pair: -pair[1]), depth
        self.points[: len(best)] = [point for point, _ in self.best]
        return True

    def settle(self, point: int, score: int) -> None:
        """Gives a first move the score that it is proved to have."""
        self.position.state.root_proved[point] = score
        others = [other for other in self.points if other != point]
        self.points = [point, *others] if score > 0 else [*others, point]

    def variation(self, move: Cell) -> tuple[Cell, ...]:
        """A first move, and the play that the table expects after it."""
        with self.position.after(move):
            return move, *self.position.line(self._expected_move)

    def _expected_move(self) -> Cell | None:
        position = self.position
        point = stored_move(position.state, self._table, position.side)
        move = position.five_cell(1 - position.side) or cell_of(point)
        return None if position.state.stone[point_of(move)] or position.forbids(move) else move

    def _aspiration_search(self, guess: int, depth: float) -> int:
        """Searches in a narrow window, widening it until the score falls inside."""
        s = self.position.state
        window = _ASPIRATION_WINDOW if depth > 3 and abs(guess) < DECIDED else 2 * WIN
        alpha, beta = max(guess - window, -WIN), min(guess + window, WIN)
        while True:
            score = search_root(s, self._table, self.position.side, depth, alpha, beta)
            if s.halted or alpha < score < beta:
                return int(score)
            window = 2 * window if abs(score) < DECIDED else 2 * WIN
            if score <= alpha:
                alpha = max(score - window, -WIN)
            else:
                beta = min(score + window, WIN)
