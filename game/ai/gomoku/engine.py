"""Iterative deepening within a budget. Between depths, the threat search tries to prove a result."""

import math
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from threading import Event

import numpy as np

from game.ai.gomoku.budget import Budget
from game.ai.gomoku.kernel.ordering import list_legal_moves
from game.ai.gomoku.kernel.shapes import FIVE_SHAPE
from game.ai.gomoku.kernel.state import DECIDED, EVEN_ODDS_SCALE, POINT_MASK, POINTS
from game.ai.gomoku.kernel.table import Table
from game.ai.gomoku.meter import Meter
from game.ai.gomoku.position import Position, cell_of, point_of
from game.ai.gomoku.proofs import Proof, Proofs
from game.ai.gomoku.report import Line, Report
from game.ai.gomoku.searcher import Searcher
from game.ai.gomoku.threads import Threads
from game.ai.gomoku.weights import Weights
from game.ai.jit import allocate, fill
from game.core.errors import Refusal
from game.core.grid import Cell

_DEPTHS_AFTER_DECISION = 3
_FOURS_NODES = 5_000
_FIRST_DEPTH_NODES = 1_000_000
_LEAST_TURN = 20_000
"""A depth is broken off once it has taken this many nodes more than all the search before it."""
_THREATS_AFTER = 5_000
"""A smaller search does without the threat search, and so the easy levels miss what it would find."""
_LEAST_SHARE, _MOST_SHARE = 0.25, 2.0
"""The threat search's nodes for each of a depth's, from a side with no chance to one that is sure to win."""
_DEFENCE_SHARE = 1 / 3
_TIDYING_NODES = 40_000
"""The most for shortening a proof, or for proving what the search has announced."""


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
        self._table = allocate(Table)
        self._searcher = Searcher(self.position, self._table)
        self._threads = Threads(self._searcher, self._table)
        self._proofs = Proofs(self.position)
        self._proved: dict[int, Proof] = {}
        """By the first move, in the present search."""

    def forget(self) -> None:
        """Drops what earlier searches learnt, so that the next depends on its arguments alone."""
        fill(self._table.slots, 0)
        self._table.age = 0
        for part in (self._searcher, self._threads, self._proofs):
            part.forget()

    def prepare(self, threads: int) -> None:
        """Sets up the threads' boards now, which the next search would do on its clock."""
        self._threads.prepare(threads)

    def think(self, budget: Budget, seed: int = 0, stop: Event | None = None) -> Analysis:
        """The best legal move found within the budget."""
        searcher = self._searcher
        with Meter(self.position.state, budget, stop) as meter:
            self._start(self._candidate_points(), budget, seed)
            meter.allow(min(budget.nodes // 4, _FOURS_NODES))
            if proof := self._proofs.by_fours(budget.fours):
                return Analysis(proof.moves[0], proof.score, 1, meter.nodes, proof.moves)
            if len(searcher.points) == 1:
                return Analysis(cell_of(searcher.points[0]))
            depth, tidying = 0, _tidying_nodes(budget, 1)
            with self._threads.helping(budget, 1):
                for depth, nodes in self._depths(budget, meter, 1):
                    score = searcher.best[0][1]
                    if meter.nodes > _THREATS_AFTER and abs(score) < DECIDED:
                        if self._settle(self._proofs.win(meter, _share(nodes, score), tidying)):
                            break
                        self._defend(meter, nodes, depth)
        best, nodes = searcher.points[0], meter.nodes + self._threads.nodes
        if proof := self._proved.get(best):
            return Analysis(cell_of(best), proof.score, depth, nodes, proof.moves if proof.win_in > 0 else ())
        deepest = self._threads.deepest()
        if depth and abs(searcher.best[0][1]) < DECIDED and deepest.points[0] not in self._proved:
            searcher, depth = deepest, int(deepest.depth)
        return Analysis(cell_of(searcher.points[0]), searcher.best[0][1] if depth else 0, depth, nodes)

    def analyse(
        self, budget: Budget, count: int = 1, among: Sequence[Cell] = (), stop: Event | None = None
    ) -> Generator[Report, None, None]:
        """Reports the best `count` moves after each depth, until the budget ends or the result is clear.

        There is always a first report. It has fewer lines if fewer moves answer a threat, unless `among`
        names the moves to compare. The position must not change until the iterator ends or is closed.
        """
        position, searcher = self.position, self._searcher
        meter, legal = Meter(position.state, budget, stop), set(position.legal_cells())
        moves = [cell for cell in dict.fromkeys(among or self.candidates()) if cell in legal]
        self._start([point_of(move) for move in moves], budget, seed=0)
        if among:
            fill(position.state.root_gap, 0)
        for move in moves:
            if FIVE_SHAPE in position.shapes(move, position.side):
                self._settle(Proof((move,), 1))
        tidying = _tidying_nodes(budget, count)
        with meter, self._threads.helping(budget, count):
            for depth, nodes in self._depths(budget, meter, count, _FIRST_DEPTH_NODES):
                known, score = len(self._proved), searcher.best[0][1]
                if not among and meter.nodes > _THREATS_AFTER and searcher.points[0] not in self._proved:
                    self._settle(self._proofs.win(meter, _share(nodes, score), tidying))
                self._prove_lines(meter, nodes // len(searcher.best), tidying)
                if len(self._proved) > known:
                    meter.allow()
                    searcher.search(depth, count)
                yield Report(depth, meter.nodes + self._threads.nodes, self._lines()[:count])

    def prove_win(self, budget: Budget, stop: Event | None = None) -> tuple[Cell, ...]:
        """A win by continuous fours for the side to move, or nothing if none was found."""
        with Meter(self.position.state, budget, stop) as meter:
            meter.allow()
            proof = self._proofs.by_fours(budget.fours)
        return proof.moves if proof else ()

    def candidates(self) -> list[Cell]:
        """The legal moves worth a search, likeliest first. Empty only if there is no legal move."""
        return [cell_of(point) for point in self._candidate_points()]

    def _candidate_points(self) -> list[int]:
        s, position, side = self.position.state, self.position, self.position.side
        if not position.stones:
            return [point_of((position.grid.width // 2, position.grid.height // 2))]
        if win := position.five_cell(side):
            return [point_of(win)]
        if (block := position.five_cell(1 - side)) and not position.forbids(block):
            return [point_of(block)]
        listed = list_legal_moves(s, side, True) or list_legal_moves(s, side, False)
        points: list[int] = (np.sort(np.array(s.moves[0][:listed], int))[::-1] & POINT_MASK).tolist()
        return points

    def _start(self, points: list[int], budget: Budget, seed: int) -> None:
        if not points:
            raise Refusal("no_legal_move")
        self._table.age += 1
        self._proved = {}
        self._searcher.start(points, budget.fours)
        noise = budget.whim and np.random.default_rng(seed).integers(budget.whim + 1, size=POINTS)
        fill(self.position.state.root_noise, noise)

    def _depths(self, budget: Budget, meter: Meter, count: int, grant: int = 0) -> Iterator[tuple[int, int]]:
        """The last depth that was finished, and the nodes since the last yield. `grant` is for the first.

        Near a win, one depth can take fifty times as long as all before it. So a long one is broken off, to
        give the threat search its turn, and then taken up again from the table.
        """
        depth = decided = 0
        while depth < budget.depth:
            before = meter.nodes
            if grant and not depth:
                meter.grant(grant)
            else:
                meter.allow(before + _LEAST_TURN if depth else None)
            if not self._searcher.search(depth + 1, count):
                if meter.is_spent or not depth:
                    return
                yield depth, meter.nodes - before
                continue
            depth += 1
            yield depth, meter.nodes - before
            decided = decided + 1 if all(abs(score) >= DECIDED for _, score in self._searcher.best) else 0
            if decided > _DEPTHS_AFTER_DECISION:
                return

    def _settle(self, proof: Proof | None) -> bool:
        if proof:
            self._proved[point_of(proof.moves[0])] = proof
            self._searcher.settle(point_of(proof.moves[0]), proof.score)
        return proof is not None

    def _defend(self, meter: Meter, nodes: int, depth: int) -> None:
        """As long as the best move is proved to lose, searches the depth again for the next best."""
        while True:
            point, score = self._searcher.best[0]
            effort = int(_DEFENCE_SHARE * _share(nodes, -score))
            if abs(score) >= DECIDED:
                return
            if not self._settle(self._proofs.result_of(cell_of(point), False, meter, effort, effort)):
                return
            meter.allow()
            if not self._searcher.search(depth, 1):
                return

    def _prove_lines(self, meter: Meter, nodes: int, tidying: int) -> None:
        """Tries to prove each line's result, for the side that it favours."""
        for point, score in self._searcher.best:
            is_decided = abs(score) >= DECIDED
            if point not in self._proved and (is_decided or meter.nodes > _THREATS_AFTER):
                effort = max(_share(nodes, abs(score)), tidying * is_decided)
                self._settle(self._proofs.result_of(cell_of(point), score > 0, meter, effort, tidying))

    def _lines(self) -> tuple[Line, ...]:
        """The search's best moves, and any other that is proved to win. A proved win comes first."""
        scores = dict(self._searcher.best)
        lines = [
            Line(proof.moves, float(proof.win_in > 0), proof.score, proof.win_in)
            for point, proof in self._proved.items()
            if point in scores or proof.win_in > 0
        ]
        lines += [
            Line(self._searcher.variation(cell_of(point)), _chance(score), score)
            for point, score in scores.items()
            if point not in self._proved
        ]
        return tuple(sorted(lines, key=lambda line: (line.win_in <= 0, -line.score)))


def _chance(score: int) -> float:
    return 1 / (1 + math.exp(-score / EVEN_ODDS_SCALE))


def _share(nodes: int, score: int) -> int:
    """The nodes for proving the win of a side that has this score."""
    return int(nodes * (_LEAST_SHARE + (_MOST_SHARE - _LEAST_SHARE) * _chance(score) ** 8))


def _tidying_nodes(budget: Budget, count: int) -> int:
    return min(_TIDYING_NODES, budget.nodes // (8 * count))
