"""Taking a tour, and stopping at each of its screens once in each language."""

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from game.ui import i18n
from tools.driver import Driver
from tools.screens import TOURS


def visit(
    tour: str, size: tuple[int, int], languages: Iterable[str], text_size: int = 100
) -> Iterator[tuple[str, Driver]]:
    with tempfile.TemporaryDirectory(prefix="quadrille-tour-") as folder:
        game = Driver(Path(folder), size)
        game.shell.change(folder=folder, language="en", text_size=text_size)
        game.send()
        game.resize(size)  # It may have grown to make room for the text.
        try:
            for stop in TOURS[tour](game):
                for language in languages:
                    if language != i18n.language():
                        game.shell.change(language=language)
                        game.send(dt=0)
                    yield stop, game
        finally:
            game.close()
