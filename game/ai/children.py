"""The programs that a worker has started. A hung one would not end with the worker by itself."""

import os
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress

running: set[int] = set()
listeners: list[Callable[[tuple[int, ...]], None]] = []
"""Each is told all the process ids whenever they change."""


def note(pid: int, is_running: bool) -> None:
    (running.add if is_running else running.discard)(pid)
    for listener in listeners:
        listener(tuple(running))


def kill(pids: Iterable[int]) -> None:
    """Outside Windows each must lead a process group, so that what a wrapper script started ends too."""
    for pid in tuple(pids):
        with suppress(OSError):
            if sys.platform == "win32":
                os.kill(pid, signal.SIGTERM)
            else:
                os.killpg(pid, signal.SIGKILL)
