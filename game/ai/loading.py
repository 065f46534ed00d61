"""Brings in a compiled kernel without keeping a player from answering `stop`."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from threading import Thread
from typing import TypeVar

from game.ai.build import Build
from game.ai.contract import COMPILING, THINKING, Control, Handicap

T = TypeVar("T")

_POLL_SECONDS = 0.01
_STUCK_POLLS = 18_000
"""Three minutes without progress. Counting polls leaves out the time that a computer spends asleep."""


def start_loading(kernel: Path, make: Callable[[], T]) -> tuple[Future[T], Build]:
    """In a thread, compiles what the cache lacks and then runs `make`, which imports the kernel."""
    build = Build(kernel)
    loading: Future[T] = Future()

    def load() -> None:
        try:
            build.run()
            loading.set_result(make())
        except Exception as error:
            loading.set_exception(error)

    Thread(target=load, name="kernel loader", daemon=True).start()
    return loading, build


def wait_for(loading: Future[T], build: Build, control: Control) -> T | None:
    """None if the wait was stopped. The loading goes on regardless."""
    reported, polls = None, 0
    while not loading.done():
        if (share := build.share) != reported:
            if reported is None or share is None:
                control.report(THINKING if share is None else COMPILING)
            control.progress(share or 0)
            reported, polls = share, 0
        if control.stop.is_set():
            return None
        if (polls := polls + 1) > _STUCK_POLLS:
            raise TimeoutError("The kernel has stopped loading.")
        control.heartbeat()
        wait([loading], _POLL_SECONDS)
    if reported is not None:
        control.report(THINKING)
    if error := build.import_error:
        is_missing = isinstance(error, ModuleNotFoundError) and error.name == "numba"
        control.warn(Handicap(is_missing, f"{type(error).__name__}: {error}"))
    return loading.result()
