"""The game's side of the worker processes in which computer players think."""

import contextlib
import threading
import time
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, NoReturn

from game.ai import children
from game.ai.contract import COMPILING, THINKING, Handicap, Question
from game.ai.worker_process import Job, Link, Reply, serve

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

PATIENCE = 30.0
"""A job that gives no sign of life for this many seconds has hung."""
_LONGEST_POLL_GAP = 0.5
"""A longer gap between polls means that the computer slept, which does not count as silence."""
_RESTARTS_A_JOB = 3


class WorkerError(Exception):
    """A computer player could not answer."""


class _Child:
    """One process and its pipe. Sending has a thread, since a full pipe would stall the window."""

    def __init__(self, module: str) -> None:
        import multiprocessing  # Not needed to open the window, and slow to import.

        context = multiprocessing.get_context("spawn")
        self.link: Link
        self.link, far_end = context.Pipe()
        self.process: BaseProcess = context.Process(target=serve, args=(module, far_end), daemon=True)
        self.process.start()
        far_end.close()
        self._children: tuple[int, ...] = ()
        self.outbox: SimpleQueue[Job | None] = SimpleQueue()
        self._sender = threading.Thread(target=self._send, daemon=True)
        self._sender.start()

    def _send(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                self.link.send(self.outbox.get())

    def receive(self) -> Reply | None:
        while self.link.poll():
            reply: Reply = self.link.recv()
            if reply.kind != "children":
                return reply
            self._children = reply.value
        return None

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        with contextlib.suppress(EOFError, OSError):
            while self.receive():
                pass
        children.kill(self._children)
        self.outbox.put(None)  # Fails on the broken pipe, which ends the sender.
        self._sender.join(1)
        self.link.close()


class Worker:
    """Runs one player module. Only the newest job counts: an older one's answer is never returned."""

    def __init__(self, module: str) -> None:
        self._module = module
        self._child: _Child | None = None
        self._job: Job | None = None
        self._revision = 0
        self._restarts = 0
        self._silence = self._polled_at = 0.0
        self._start_error: OSError | None = None
        self.status = THINKING
        self.progress = 0.0
        """How much is done, while the status is COMPILING."""
        self.handicap: Handicap | None = None
        self.news: Any = None
        """The last that the present job has told."""

    @property
    def pid(self) -> int | None:
        return self._child.process.pid if self._child else None

    def ask(self, function: str, question: Question[Any]) -> None:
        self._revision += 1
        self._job, self._restarts, self.news = Job(self._revision, function, question), 0, None
        self._silence, self._polled_at, self.status = 0, time.monotonic(), THINKING
        self._dispatch()

    def cancel(self) -> None:
        if self._job and self._child:
            self._child.outbox.put(None)
        self._job = None

    def poll(self) -> Reply | None:
        """The answer to the current job, once it is there. Raises `WorkerError` if none will come."""
        while reply := self._receive():
            self._silence = 0
            if reply.kind == "handicap":
                self.handicap = reply.value
            elif not self._job or reply.revision != self._job.revision:
                continue
            elif reply.kind == "status":
                self.status = reply.value
            elif reply.kind == "progress":
                self.progress = reply.value
            elif reply.kind == "news":
                self.news = reply.value
            elif reply.kind == "failure":
                self._fail(reply.value)
            elif reply.kind == "answer":
                self._job = None
                return reply
        if self._job:
            self._check_alive()
        return None

    def close(self) -> None:
        if self._child:
            self._child.end()
        self._child, self.status = None, THINKING

    def _dispatch(self) -> None:
        self._start_error = None
        try:
            self._child = self._child or _Child(self._module)
        except OSError as error:
            self._start_error = error
        else:
            self._child.outbox.put(self._job)

    def _receive(self) -> Reply | None:
        try:
            return self._child.receive() if self._child else None
        except (EOFError, OSError):
            self._restart()
            return None

    def _restart(self) -> None:
        self.close()
        if self._job is None:
            return
        self._restarts += 1
        if self._restarts > _RESTARTS_A_JOB:
            self._fail(f"The worker for {self._module} keeps dying.")
        self._dispatch()

    def _check_alive(self) -> None:
        if self._start_error:
            self._fail(f"The worker for {self._module} cannot be started: {self._start_error}")
        before, self._polled_at = self._polled_at, time.monotonic()
        self._silence += min(self._polled_at - before, _LONGEST_POLL_GAP)
        if self._silence > PATIENCE:
            self._fail(f"The worker for {self._module} has been silent for {PATIENCE} s.")

    def _fail(self, why: str) -> NoReturn:
        """The next job gets a fresh process, since this one may be in any state."""
        self._job = None
        self.close()
        raise WorkerError(why)


class Workers:
    """A worker for each player module, so that one game's compilation never delays another game."""

    def __init__(self) -> None:
        self._workers: dict[str, Worker] = {}
        self._warned = False

    def get(self, module: str) -> Worker:
        for name, other in self._workers.items():
            other.cancel()
            other.poll()
            if name != module and other.status != COMPILING:
                other.close()
        return self.beside(module)

    def beside(self, module: str) -> Worker:
        """Unlike `get`, it stops no other job: for a screen that covers one which is waiting for its own."""
        return self._workers.setdefault(module, Worker(module))

    def take_handicap(self) -> Handicap | None:
        """Only once: all the workers share it."""
        found = next((worker.handicap for worker in self._workers.values() if worker.handicap), None)
        if self._warned or not found:
            return None
        self._warned = True
        return found

    def close(self) -> None:
        for worker in self._workers.values():
            worker.close()
