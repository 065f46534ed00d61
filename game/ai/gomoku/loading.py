"""Brings in the engine without keeping a player from answering `stop`."""

from concurrent.futures import Future
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from game.ai.build import Build
from game.ai.contract import Control
from game.ai.loading import start_loading, wait_for

if TYPE_CHECKING:
    from game.ai.gomoku.engine import Engine

KERNEL = Path(__file__).with_name("kernel")


def wait_for_engine(control: Control) -> "Engine | None":
    """This process's engine, or None if the wait was stopped. The loading goes on regardless."""
    return wait_for(*_start(), control)


@cache
def _start() -> "tuple[Future[Engine], Build]":
    def make() -> "Engine":
        from game.ai.gomoku.engine import Engine

        return Engine()

    return start_loading(KERNEL, make)
