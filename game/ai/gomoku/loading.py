"""Brings in the engine without keeping a player from answering `stop`."""

import contextlib
import importlib.util
from concurrent.futures import Future, wait
from functools import cache
from threading import Thread
from typing import TYPE_CHECKING

from game.ai.contract import COMPILING, THINKING, Control
from game.ai.gomoku import cache as disk

if TYPE_CHECKING:
    from game.ai.gomoku.engine import Engine

_READY = "ready"
"""A file that says that the whole kernel is in the cache."""


def wait_for_engine(control: Control) -> "Engine | None":
    """This process's engine, or None if the wait was stopped. The loading goes on regardless."""
    loading, compiles = _start()
    announced = compiles and not loading.done()
    if announced:
        control.report(COMPILING)
    while not wait([loading], timeout=0.01).done:
        if control.stop.is_set():
            return None
    if announced:
        control.report(THINKING)
    return loading.result()


@cache
def _start() -> "tuple[Future[Engine], bool]":
    folder = disk.folder()
    cached = folder is not None and (folder / _READY).exists()
    compiles = not cached and importlib.util.find_spec("numba") is not None
    loading: Future[Engine] = Future()

    def load() -> None:
        try:
            from game.ai.gomoku.engine import Engine

            engine = Engine()
        except Exception as error:
            loading.set_exception(error)
            return
        if folder and compiles:
            with contextlib.suppress(OSError):
                (folder / _READY).touch()
        loading.set_result(engine)

    Thread(target=load, name="engine loader", daemon=True).start()
    return loading, compiles
