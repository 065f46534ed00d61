"""Paper falling over the whole window after a win."""

import random

from game.core.grid import Grid
from game.ui import theme
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.shards import Shards

_ACROSS = 20
_SLIPS = 44
"""Each is a patch to repaint in every frame."""
_SLIP = ((-0.1, -0.055), (0.1, -0.055), (0.1, 0.055), (-0.1, 0.055))


class Confetti(Shards):
    def __init__(self) -> None:
        super().__init__(gravity=7, drag=0.2)

    def throw(self) -> None:
        for _ in range(_SLIPS):
            start = (random.uniform(0, _ACROSS), random.uniform(-4, 0.4))
            velocity = (random.uniform(-3, 3), random.uniform(0, 5))
            self.add(start, velocity, random.uniform(2, 3.2), random.choice(theme.BALLS), _SLIP)

    def draw_over(self, canvas: Canvas) -> None:
        self.draw(canvas, Placement(Grid(_ACROSS, _ACROSS), canvas.bounds, canvas.bounds.width / _ACROSS))
