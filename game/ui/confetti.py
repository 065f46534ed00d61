"""Paper falling over the whole window after a win."""

import random

from game.core.grid import Grid
from game.ui import theme
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.physics import Debris, polygon

_ACROSS = 20
_SLIPS = 44
"""Each is a patch to repaint in every frame."""
_SLIP = ((-0.1, -0.055), (0.1, -0.055), (0.1, 0.055), (-0.1, 0.055))


class Confetti(Debris):
    def __init__(self) -> None:
        super().__init__(gravity=7, drag=0.2)

    def throw(self) -> None:
        for _ in range(_SLIPS):
            start = (random.uniform(0, _ACROSS), random.uniform(-4, 0.4))
            velocity = (random.uniform(-3, 3), random.uniform(0, 5))
            slip = polygon(random.choice(theme.BALLS), _SLIP)
            self.add(start, velocity, 0.08, random.uniform(2, 3.2), slip, solid=False)

    def draw_over(self, canvas: Canvas) -> None:
        self.draw(canvas, Placement(Grid(_ACROSS, _ACROSS), canvas.bounds, canvas.bounds.width / _ACROSS))
