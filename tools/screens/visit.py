"""Taking a tour, and stopping at each of its screens once in each language."""

import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from game.ui import i18n
from tools.driver import Driver
from tools.screens import TOURS


def visit(
    tour: str, size: tuple[int, int], looks: Mapping[str, str], text_size: int = 100
) -> Iterator[tuple[str, Driver]]:
    """`looks` gives each language its theme. Between the stops, the last one stays."""
    with tempfile.TemporaryDirectory(prefix="quadrille-tour-") as folder:
        game = Driver(Path(folder), size)
        game.shell.change(folder=folder, language="en", text_size=text_size, theme=[*looks.values()][-1])
        game.send()
        game.resize(size)  # It may have grown to make room for the text.
        try:
            for stop in TOURS[tour](game):
                if game.ui.labels and all(label.fading for label in game.ui.labels):
                    game.send(dt=0.2)  # A screen that has only begun to fade in is not to be seen yet.
                for language, theme in looks.items():
                    if (language, theme) != (i18n.language(), game.ui.theme.name):
                        game.shell.change(language=language, theme=theme)
                        game.send(dt=0)
                    yield stop, game
        finally:
            game.close()
