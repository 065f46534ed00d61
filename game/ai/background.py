"""Compiles the kernels while the player is busy with other things, so that they are ready when needed."""

import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from pathlib import Path

from game.ai import cache as disk
from game.ai.build import Build, lock, missing
from game.ai.worker_process import lower_priority

KERNELS = [Path(__file__).with_name(name) / "kernel" for name in ("lines", "gomoku")]
"""The quickest to compile, and the likeliest to be needed, comes first."""

_NICENESS = 10
"""Not the lowest priority: a worker may be waiting for this process."""


def compile_missing(kernels: list[Path] = KERNELS) -> None:
    """Returns when the cache is full. It starts a process only if no other window has one at this work."""
    if (wanted := missing(kernels)) and (folder := disk.folder(wanted[0])):
        with lock(folder.parent) as is_free, suppress(OSError):
            if is_free:
                context = multiprocessing.get_context("spawn")
                process = context.Process(target=_compile, args=(wanted,), daemon=True)
                process.start()
                process.join()


def _compile(kernels: list[Path]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    lower_priority(_NICENESS)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(Exception):  # The worker that needs the kernel will meet the same error, and report it.
        for kernel in kernels:
            Build(kernel).run()
            if not disk.is_ready(kernel):
                break  # The disk is full, or numba does not load.


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
