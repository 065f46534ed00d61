"""Inside the worker process: answer one job at a time, and drop whatever a newer message replaces."""

import importlib
import os
import signal
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import Any, Literal, NamedTuple, Protocol

from game.ai.contract import Control, Question


class Link(Protocol):
    """One end of a pipe; its class differs between systems."""

    def send(self, message: Any, /) -> None: ...
    def recv(self) -> Any: ...
    def poll(self) -> bool: ...
    def close(self) -> None: ...


class Job(NamedTuple):
    revision: int
    function: str
    question: Question[Any]


class Reply(NamedTuple):
    revision: int
    kind: Literal["answer", "status", "failure"]
    value: Any


def serve(module: str, link: Link) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)  # The window comes first on a busy machine.
    jobs: SimpleQueue[tuple[Job, threading.Event]] = SimpleQueue()
    threading.Thread(target=_listen, args=(link, jobs), daemon=True).start()
    try:
        while True:
            job, stop = jobs.get()
            if not stop.is_set():
                link.send(_answer(module, job, stop, link))
    except OSError:
        return  # The game has gone.


def _answer(module: str, job: Job, stop: threading.Event, link: Link) -> Reply:
    control = Control(stop, lambda status: link.send(Reply(job.revision, "status", status)))
    try:
        function = getattr(importlib.import_module(module), job.function)
        return Reply(job.revision, "answer", function(job.question, control))
    except Exception:
        return Reply(job.revision, "failure", traceback.format_exc())


def _listen(link: Link, jobs: SimpleQueue[tuple[Job, threading.Event]]) -> None:
    stop = threading.Event()
    try:
        while True:
            job = link.recv()
            stop.set()
            if job is not None:
                stop = threading.Event()
                jobs.put((job, stop))
    finally:
        # The pipe closes however the game ends, SIGKILL included, so no worker outlives it.
        os._exit(0)
