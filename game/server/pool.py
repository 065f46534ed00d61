"""The worker processes in which a server's computer players think."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from game.ai import relay
from game.ai.contract import Question
from game.ai.worker import Worker, WorkerError

_POLL_SECONDS = 0.005


class Pool:
    """At most `size` jobs run at once, and the rest wait in order. A process starts when it is first needed.

    Each running job has a thread, since starting and ending a process would hold the loop up.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._threads = ThreadPoolExecutor(size, "pool")
        self._idle: list[Worker] = []
        self._jobs = 0
        self._closed = False

    @property
    def share(self) -> float:
        """How much of a worker's time one more job can count on, up to 1."""
        return min(1.0, self._size / (self._jobs + 1))

    @property
    def pids(self) -> list[int]:
        """Of the processes that wait for a job."""
        return [pid for worker in list(self._idle) if (pid := worker.pid)]

    async def run(self, function: str, *arguments: object) -> Any:
        """See `relay.Call`. Raises `WorkerError`.

        A job that is cancelled after it began runs on, so that a worker which hangs is still found out.
        """
        self._jobs += 1
        try:
            call = relay.Call(function, arguments)
            return await asyncio.get_running_loop().run_in_executor(self._threads, self._work, call)
        finally:
            self._jobs -= 1

    def rest(self) -> None:
        """End the idle processes."""
        if self.pids:
            self._threads.submit(self._end_idle)

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown(cancel_futures=True)
        self._end_idle()

    def _work(self, call: relay.Call) -> Any:
        try:
            worker = self._idle.pop()  # The last to be used is the likeliest to have its engine loaded.
        except IndexError:
            worker = Worker(relay.__name__)
        try:
            worker.ask(relay.run.__name__, Question(call, "", 0))
            while (reply := worker.poll()) is None:
                if self._closed:
                    raise WorkerError("The server is stopping.")
                time.sleep(_POLL_SECONDS)
            return reply.value
        finally:
            self._idle.append(worker)

    def _end_idle(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()
