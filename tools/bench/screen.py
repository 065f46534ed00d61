"""A screen for the benchmarks that open a real window."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tools.virtual_screen import NoScreen, Screen, virtual_screen


@contextmanager
def bench_screen(width: int = 1440, height: int = 900) -> Iterator[Screen]:
    """This process and its children open their windows on it. Without Xvfb, the program ends and says why."""
    try:
        with virtual_screen(width, height) as screen:
            os.environ.update(screen.env)
            yield screen
            if pygame := sys.modules.get("pygame"):
                pygame.display.quit()  # Before its screen goes.
    except NoScreen as error:
        sys.exit(f"This benchmark needs a virtual screen: {error}.")
