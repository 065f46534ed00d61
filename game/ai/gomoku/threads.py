"""Lazy SMP: more threads search the same position, and share what they find through the table."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from game.ai.gomoku.budget import MAX_THREADS, Budget
from game.ai.gomoku.kernel.table import Table
from game.ai.gomoku.meter import Meter
from game.ai.gomoku.searcher import Searcher
from game.ai.jit import IS_COMPILED

_DEPTH_OFFSETS = (0.5, 0.25, 0.75, 0.0)
"""Threads at different depths order their moves differently, and so do different work."""


class Threads:
    def __init__(self, leader: Searcher, table: Table) -> None:
        self._leader, self._table = leader, table
        self._searchers: list[Searcher] = []
        self._meters: list[Meter] = []

    @property
    def nodes(self) -> int:
        """Of the present search, or else the last."""
        return sum(meter.nodes for meter in self._meters)

    def deepest(self) -> Searcher:
        """Of the last search, the leader included. That one loses time to the threat search."""
        return max([self._leader, *self._searchers[: len(self._meters)]], key=lambda searcher: searcher.depth)

    def forget(self) -> None:
        for searcher in self._searchers:
            searcher.forget()

    def prepare(self, threads: int) -> list[Searcher]:
        """Sets up a board for each thread but the leader's. Uncompiled, only one could run at a time."""
        count = min(threads, MAX_THREADS) - 1 if IS_COMPILED else 0
        while len(self._searchers) < count:
            self._searchers.append(Searcher(self._leader.position.twin(), self._table))
        for searcher in self._searchers[:count]:
            searcher.position.follow(self._leader.position)
        return self._searchers[:count]

    @contextmanager
    def helping(self, budget: Budget, count: int) -> Iterator[list[Future[None]]]:
        """The leader must have its first moves. The threads end with the block."""
        searchers = self.prepare(budget.threads)
        self._meters = [Meter(searcher.position.state, budget) for searcher in searchers]
        with ThreadPoolExecutor(MAX_THREADS, "engine") as pool:
            for searcher in searchers:
                searcher.start(self._leader.points, budget.fours)
                own, leaders = searcher.position.state, self._leader.position.state
                own.root_gap[:], own.root_noise[:] = leaders.root_gap, leaders.root_noise
            runs = [pool.submit(self._deepen, index, budget, count) for index in range(len(searchers))]
            try:
                yield runs
            finally:
                for meter in self._meters:
                    meter.expire()
        for run in runs:
            run.result()

    def _deepen(self, index: int, budget: Budget, count: int) -> None:
        searcher, offset = self._searchers[index], _DEPTH_OFFSETS[index % len(_DEPTH_OFFSETS)]
        self._meters[index].allow()
        for depth in range(1, budget.depth + 1):
            searcher.position.state.root_proved[:] = self._leader.position.state.root_proved
            if not searcher.search(min(depth + offset, budget.depth), count):
                return
