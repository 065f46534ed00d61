"""Brings in a compiled kernel without keeping a player from answering `stop`."""

import importlib.util
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from threading import Thread
from typing import TypeVar

from game.ai import cache as disk
from game.ai.contract import COMPILING, THINKING, Control

T = TypeVar("T")


def start_loading(kernel: Path, make: Callable[[], T]) -> tuple[Future[T], bool]:
    """Runs `make`, which imports the kernel, in a thread. Also returns whether that has to compile it."""
    compiles = not disk.is_ready(kernel) and importlib.util.find_spec("numba") is not None
    loading: Future[T] = Future()

    def load() -> None:
        try:
            made = make()
        except Exception as error:
            loading.set_exception(error)
            return
        if compiles:
            disk.mark_ready(kernel)
        loading.set_result(made)

    Thread(target=load, name="kernel loader", daemon=True).start()
    return loading, compiles


def wait_for(loading: Future[T], compiles: bool, control: Control) -> T | None:
    """None if the wait was stopped. The loading goes on regardless."""
    if compiles and not loading.done():
        control.report(COMPILING)
    while not wait([loading], timeout=0.01).done:
        if control.stop.is_set():
            return None
    if compiles:  # Also when an earlier wait, since stopped, said that it was compiling.
        control.report(THINKING)
    return loading.result()
