"""Holds one thread's searches to a budget."""

import time
from threading import Event, Lock, Thread
from typing import Self

from game.ai.gomoku.budget import Budget
from game.ai.gomoku.kernel.state import State

_POLL_SECONDS = 0.01


class Meter:
    """Compiled code can read neither a clock nor an event, so a thread watches them for it."""

    def __init__(self, state: State, budget: Budget, stop: Event | None = None) -> None:
        self._state, self._most, self._stop = state, budget.nodes, stop
        self._deadline = None if budget.seconds is None else time.perf_counter() + budget.seconds
        self._done = Event()
        self._watcher = Thread(target=self._watch, name="engine clock", daemon=True)
        self._lock = Lock()
        self._is_expired = self._is_granted = False
        state.nodes = 0

    def __enter__(self) -> Self:
        if self._deadline is not None or self._stop:
            self._watcher.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._done.set()
        if self._watcher.ident:
            self._watcher.join()

    @property
    def nodes(self) -> int:
        return int(self._state.nodes)

    @property
    def is_spent(self) -> bool:
        return self._is_expired or self.nodes >= self._most

    def allow(self, nodes: int | None = None) -> None:
        """Lets the kernel search so many more nodes, or all that are left, within the budget."""
        s = self._state
        with self._lock:
            s.node_limit = self._most if nodes is None else min(self._most, self.nodes + nodes)
            s.halted, self._is_granted = self._is_expired, False

    def grant(self, nodes: int) -> None:
        """As `allow`, even past the budget. For the few nodes that an answer cannot do without."""
        s = self._state
        with self._lock:
            s.node_limit, s.halted, self._is_granted = self.nodes + nodes, False, True

    def expire(self) -> None:
        """Any thread may call this."""
        with self._lock:
            self._is_expired = True
            if not self._is_granted:
                self._state.halted = True

    def _watch(self) -> None:
        while not (self._stop and self._stop.is_set()):
            left = _POLL_SECONDS if self._deadline is None else self._deadline - time.perf_counter()
            if left <= 0:
                break
            if self._done.wait(min(left, _POLL_SECONDS)):
                return
        self.expire()
