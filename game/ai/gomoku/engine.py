"""Iterative deepening within a budget, and proofs."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event, Thread

import numpy as np

from game.ai.gomoku.budget import Budget
from game.ai.gomoku.kernel.fours import win_by_fours
from game.ai.gomoku.kernel.ordering import list_legal_moves
from game.ai.gomoku.kernel.search import search_root
from game.ai.gomoku.kernel.shapes import FIVE_SHAPE
from game.ai.gomoku.kernel.state import (
    DECIDED,
    EVEN_ODDS_SCALE,
    NOWHERE,
    POINT_MASK,
    POINTS,
    TABLE_SLOTS,
    WIN,
)
from game.ai.gomoku.position import Position, cell_of, point_of
from game.ai.gomoku.report import Line, Report
from game.ai.gomoku.weights import Weights
from game.ai.jit import fill
from game.core.errors import Refusal
from game.core.grid import Cell

_ASPIRATION_WINDOW = 25
_DEPTHS_AFTER_DECISION = 3
_PROOF_NODES = 5_000
_POLL_SECONDS = 0.01


@dataclass(frozen=True)
class Analysis:
    move: Cell
    score: int = 0
    """An estimate for the side to move, even when it is near WIN: the search skips moves."""
    depth: int = 0
    """0 if the move needed no search, and has no score."""
    nodes: int = 0
    proof: tuple[Cell, ...] = ()
    """If a win is proved: both sides' moves, up to the five."""


class Engine:
    def __init__(self, weights: Weights | None = None) -> None:
        self.position = Position(weights)
        self._state = self.position.state

    def forget(self) -> None:
        """Drops what earlier searches learnt, so that the next depends on its arguments alone."""
        s = self._state
        for field in (s.table, s.refuted, s.history):
            fill(field, 0)
        s.age = 0

    def think(self, budget: Budget, seed: int = 0, stop: Event | None = None) -> Analysis:
        """The best legal move found within the budget."""
        s, started = self._state, time.perf_counter()
        points = self._candidate_points()
        if not points:
            raise Refusal("no_legal_move")
        s.age += 1
        s.leaf_fours = budget.fours
        fill(s.root_noise, budget.whim and np.random.default_rng(seed).integers(budget.whim + 1, size=POINTS))
        deadline = None if budget.seconds is None else started + budget.seconds
        with self._limited(min(budget.nodes // 4, _PROOF_NODES), deadline, stop):
            proof = self._prove(budget.fours)
        spent = int(s.nodes)
        if proof:
            return Analysis(proof[0], WIN - len(proof), 1, spent, proof)
        if len(points) == 1:
            return Analysis(cell_of(points[0]))
        s.root_count = len(points)
        s.root_moves[: len(points)] = points
        with self._limited(budget.nodes - spent, deadline, stop):
            score, depth = self._deepen(budget)
        return Analysis(cell_of(s.root_moves[0]), score, depth, spent + int(s.nodes))

    def analyse(
        self, budget: Budget, count: int = 1, among: Sequence[Cell] = (), stop: Event | None = None
    ) -> Iterator[Report]:
        """Reports the best `count` moves after each depth, until the budget ends or the result is clear.

        There is always a first report. It has fewer lines if fewer moves answer a threat, unless `among`
        names the moves to compare. The position must not change until the iterator ends or is closed.
        """
        s, position = self._state, self.position
        legal = {cell for cell in position.empty_cells() if not position.forbids(cell)}
        points = [point_of(cell) for cell in dict.fromkeys(among or self.candidates()) if cell in legal]
        if not points:
            raise Refusal("no_legal_move")
        s.age += 1
        s.leaf_fours = budget.fours
        fill(s.root_noise, 0)
        if among:
            fill(s.root_gap, 0)
        deadline = None if budget.seconds is None else time.perf_counter() + budget.seconds
        fives = [cell_of(p) for p in points if FIVE_SHAPE in position.shapes(cell_of(p), position.side)]
        if fives:
            yield Report(1, 0, tuple(Line((five,), 1.0, WIN - 1, 1) for five in fives[:count]))
            return
        with self._limited(_PROOF_NODES, deadline, stop):
            proof = self._prove(budget.fours)
        lines: list[Line] = []
        nodes = decided = 0
        for depth in range(1, budget.depth + 1):
            limits = (budget.nodes - nodes, deadline, stop) if lines else (Budget().nodes, None, None)
            with self._limited(*limits):
                lines = self._best_lines(points, count, depth, [line.score for line in lines])
            if s.halted:
                return
            nodes += int(s.nodes)
            if proof and point_of(proof[0]) in points:
                won = Line(proof, 1.0, WIN - len(proof), len(proof) // 2 + 1)
                lines = [won, *(line for line in lines if line.moves[0] != proof[0])][:count]
            yield Report(depth, nodes, tuple(lines))
            decided = decided + 1 if all(abs(line.score) >= DECIDED for line in lines) else 0
            if decided > _DEPTHS_AFTER_DECISION:
                return

    def _best_lines(self, points: list[int], count: int, depth: int, guesses: list[int]) -> list[Line]:
        """Each line is the best of the moves that are left. Sorts `points` for the next depth."""
        s, lines = self._state, []
        for index in range(min(count, len(points))):
            s.root_count = len(points) - index
            s.root_moves[: s.root_count] = points[index:]
            score = self._aspiration_search(guesses[index] if guesses else 0, depth)
            if s.halted:
                break
            points[index:] = map(int, s.root_moves[: s.root_count])
            chance = 1 / (1 + math.exp(-score / EVEN_ODDS_SCALE))
            lines.append(Line(self._variation(cell_of(points[index])), chance, score))
        return sorted(lines, key=lambda line: -line.score)

    def _variation(self, move: Cell | None) -> tuple[Cell, ...]:
        s, position, line = self._state, self.position, []
        while move and not s.stone[point_of(move)] and not position.forbids(move):
            line.append(move)
            position.play(move)
            if position.five_cell(position.side):
                break
            key = int(s.key) ^ position.side
            slots = (s.table[key % TABLE_SLOTS ^ way] for way in (0, 1))
            point = next((int(entry) & POINT_MASK for stored, entry in slots if stored == key), NOWHERE)
            move = position.five_cell(1 - position.side) or (cell_of(point) if point else None)
        for _ in line:
            position.take_back()
        return tuple(line)

    def prove_win(self, budget: Budget, stop: Event | None = None) -> tuple[Cell, ...]:
        """A win by continuous fours for the side to move, or nothing if none was found."""
        deadline = None if budget.seconds is None else time.perf_counter() + budget.seconds
        with self._limited(budget.nodes, deadline, stop):
            return self._prove(budget.fours)

    def candidates(self) -> list[Cell]:
        """The legal moves worth a search, likeliest first. Empty only if there is no legal move."""
        return [cell_of(point) for point in self._candidate_points()]

    def _candidate_points(self) -> list[int]:
        s, position, side = self._state, self.position, self.position.side
        if not position.stones:
            return [point_of((position.grid.width // 2, position.grid.height // 2))]
        if win := position.five_cell(side):
            return [point_of(win)]
        if (block := position.five_cell(1 - side)) and not position.forbids(block):
            return [point_of(block)]
        listed = list_legal_moves(s, side, True) or list_legal_moves(s, side, False)
        points: list[int] = (np.sort(np.array(s.moves[0][:listed], int))[::-1] & POINT_MASK).tolist()
        return points

    def _deepen(self, budget: Budget) -> tuple[int, int]:
        s = self._state
        score = finished = decided = 0
        for depth in range(1, budget.depth + 1):
            found = self._aspiration_search(score, depth)
            if s.halted:
                break
            score, finished = found, depth
            decided = decided + 1 if abs(score) >= DECIDED else 0
            if decided > _DEPTHS_AFTER_DECISION:
                break
        return score, finished

    def _aspiration_search(self, guess: int, depth: int) -> int:
        """Searches in a narrow window, widening it until the score falls inside."""
        s = self._state
        window = _ASPIRATION_WINDOW if depth > 3 and abs(guess) < DECIDED else 2 * WIN
        alpha, beta = max(guess - window, -WIN), min(guess + window, WIN)
        while True:
            score = search_root(s, self.position.side, depth, alpha, beta)
            if s.halted or alpha < score < beta:
                return score
            window = 2 * window if abs(score) < DECIDED else 2 * WIN
            if score <= alpha:
                alpha = max(score - window, -WIN)
            else:
                beta = min(score + window, WIN)

    def _prove(self, fours: int) -> tuple[Cell, ...]:
        """Finds any win by fours, then the shortest that the budget allows."""
        s, side = self._state, self.position.side
        if not win_by_fours(s, side, 0, fours, NOWHERE, True):
            return ()
        line = self._read_proof()
        for fewer in range(len(line) // 2):
            if 0 < win_by_fours(s, side, 0, fewer, NOWHERE, True) < len(line):
                return self._read_proof()
        return line

    def _read_proof(self) -> tuple[Cell, ...]:
        s, position, side = self._state, self.position, self.position.side
        line: list[Cell] = []
        while not position.five_cell(side):
            line.append(cell_of(s.fours_line[s.placed]))
            position.play(line[-1])
            block = position.five_cell(side)
            replies = (
                cell for cell in (block, *position.empty_cells()) if cell and not position.forbids(cell)
            )
            if (reply := next(replies, None)) is None:
                break  # The rules call it a draw when only fouls are left.
            line.append(reply)
            position.play(reply)
        five = position.five_cell(side)
        proof = (*line, five) if five and position.side == side else ()
        for _ in line:
            position.take_back()
        return proof

    @contextmanager
    def _limited(self, nodes: int, deadline: float | None, stop: Event | None) -> Iterator[None]:
        """Compiled code can read neither a clock nor an event, so a thread watches them for it."""
        s, done = self._state, Event()
        s.nodes, s.node_limit, s.halted = 0, nodes, False
        if deadline is None and stop is None:
            yield
            return

        def watch() -> None:
            while not (stop and stop.is_set()):
                left = _POLL_SECONDS if deadline is None else deadline - time.perf_counter()
                if left <= 0:
                    break
                if done.wait(min(left, _POLL_SECONDS)):
                    return
            s.halted = True

        watcher = Thread(target=watch, name="engine clock", daemon=True)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()
