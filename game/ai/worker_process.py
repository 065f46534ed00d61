"""Inside the worker process: answer one job at a time, and drop whatever a newer message replaces."""

import importlib
import os
import signal
import sys
import threading
import time
import traceback
from functools import partial
from queue import SimpleQueue
from typing import Any, Literal, NamedTuple, Protocol

from game.ai import children
from game.ai.contract import Control, Question

_NICENESS = 5
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000
_HEARTBEAT_SECONDS = 1
_SENDING = threading.Lock()
"""A job may send from several threads."""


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


Kind = Literal["answer", "failure", "status", "progress", "heartbeat", "handicap", "news", "children"]


class Reply(NamedTuple):
    revision: int
    kind: Kind
    value: Any


def lower_priority(niceness: int) -> None:
    """The window comes first on a busy machine."""
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)


def serve(module: str, link: Link) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    lower_priority(_NICENESS)
    children.listeners.append(lambda pids: _send(link, Reply(0, "children", pids)))
    jobs: SimpleQueue[tuple[Job, threading.Event]] = SimpleQueue()
    threading.Thread(target=_listen, args=(link, jobs), daemon=True).start()
    try:
        while True:
            job, stop = jobs.get()
            if not stop.is_set():
                _send(link, _answer(module, job, stop, link))
    except OSError:
        children.kill(children.running)  # The game has gone.


def _send(link: Link, reply: Reply) -> None:
    with _SENDING:
        link.send(reply)


def _answer(module: str, job: Job, stop: threading.Event, link: Link) -> Reply:
    last_beat = time.monotonic()

    def send(kind: Kind, value: object) -> None:
        _send(link, Reply(job.revision, kind, value))

    def heartbeat() -> None:
        nonlocal last_beat
        if time.monotonic() > last_beat + _HEARTBEAT_SECONDS:
            last_beat = time.monotonic()
            send("heartbeat", None)

    control = Control(
        stop,
        partial(send, "status"),
        partial(send, "progress"),
        heartbeat,
        partial(send, "handicap"),
        partial(send, "news"),
    )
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
        children.kill(children.running)
        os._exit(0)
