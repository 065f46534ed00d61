"""Keeping the one loop fair: long work goes in slices, and a standstill is charged to nobody."""

import asyncio
import time
from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]
"""Long work, which yields wherever it can be interrupted."""

_SLICE_SECONDS = 0.003
_BEAT_SECONDS = 0.025
_STALL_SECONDS = 2 * _BEAT_SECONDS
"""A longer gap between two beats is a stall: the time beyond this is not counted."""


class GameTime:
    """Monotonic seconds, less the time for which the loop stood still, whatever stopped it."""

    def __init__(self) -> None:
        self.lost = 0.0
        self._last_beat = time.monotonic()

    def now(self) -> float:
        return min(time.monotonic(), self._last_beat + _STALL_SECONDS) - self.lost

    def beat(self) -> None:
        """Call it once: each beat schedules the next."""
        now = time.monotonic()
        self.lost += max(0.0, now - self._last_beat - _STALL_SECONDS)
        self._last_beat = now
        asyncio.get_running_loop().call_later(_BEAT_SECONDS, self.beat)


class Turns:
    """However much long work waits, a turn of the loop has only one slice of it."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def run(self, steps: Steps[None], wanted: Callable[[], bool]) -> None:
        """Run the steps in slices until they end, or until `wanted` returns False."""
        try:
            while await self._slice(steps, wanted):
                pass
        finally:
            steps.close()

    async def _slice(self, steps: Steps[None], wanted: Callable[[], bool]) -> bool:
        async with self._lock:
            await asyncio.sleep(0)  # With the lock held, so that the next in line waits for a later turn.
            if wanted():
                deadline = time.perf_counter() + _SLICE_SECONDS
                return any(time.perf_counter() > deadline for _ in steps)
            return False
