"""Drawing for a file: one picture, or the frames of an animation."""

import io
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect, Surface

from game.core.record import Record
from game.rules.catalogue import replay
from game.scenes.shell.shell import Shell
from game.ui import theme
from game.ui.context import Ui
from game.ui.layout import inset

SIDE = 720
"""Of a board's picture, in units."""
MOST_FRAMES = 300
"""All are held in memory until the file is written."""
_SCALE = 2


class Picture(NamedTuple):
    size: tuple[float, float]
    paint: Callable[[Ui, FRect], None]

    def render(self, window: Ui, scale: float = _SCALE) -> Surface:
        """In the window's theme."""
        ui = Ui(Surface([round(side * scale) for side in self.size]), window.audio, window.theme)
        ui.scale, ui.reduce_motion = scale, True
        ui.begin_frame()
        ui.surface.fill(ui.rgb(theme.CARD))
        self.paint(ui, inset(ui.bounds, 20))
        return ui.surface

    def png(self, window: Ui) -> bytes:
        file = io.BytesIO()
        pygame.image.save(self.render(window), file, "board.png")
        return file.getvalue()


def evenly(count: int) -> Sequence[int]:
    """Which of so many positions an animation shows. The first and the last are among them."""
    if count <= MOST_FRAMES:
        return range(count)
    return [index * (count - 1) // (MOST_FRAMES - 1) for index in range(MOST_FRAMES)]


def of_game(shell: Shell, record: Record) -> list[Picture]:
    """Its positions. They are a watcher's views, so they give no secret away."""
    kind, match = shell.games[record.game], replay(record)
    last = len(match.moves)

    def paint(count: int, ui: Ui, rect: FRect) -> None:
        over = match.outcome is not None and (match.rules.secret or count == last)
        kind.draw_position(ui, rect, match.rules.view(match.state_at(count), None, over))

    return [Picture((SIDE * kind.boards_across, SIDE), partial(paint, count)) for count in evenly(last + 1)]
