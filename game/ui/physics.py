"""Balls that bounce off one another. Decoration only; lengths are in board cells, so resizing is free."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.layout import Point
from game.ui.shards import SHRINK_SECONDS

if TYPE_CHECKING:
    import pymunk

Painter = Callable[[Canvas, Point, float, float, float], None]
"""Draws a piece, given its centre, the size of a cell, its angle in radians and what is left of its size."""

_LONGEST_STEP = 1 / 110


@dataclass
class _Piece:
    body: "pymunk.Body"
    shape: "pymunk.Shape"
    life: float
    paint: Painter


class Debris:
    def __init__(self, gravity: float, walls: Sequence[tuple[Point, Point]] = ()) -> None:
        self._gravity, self._walls = gravity, walls
        self._space: pymunk.Space | None = None
        self._pieces: list[_Piece] = []

    @property
    def moving(self) -> bool:
        return bool(self._pieces)

    def clear(self) -> None:
        self._space, self._pieces = None, []

    def prepare(self) -> None:
        """Loads the physics, which takes the time of two frames, so that `add` need not."""
        self._open_space()

    def add(self, at: Point, velocity: Point, radius: float, life: float, paint: Painter) -> None:
        import pymunk  # Not needed to open the window, and slow to import.

        body = pymunk.Body(1, pymunk.moment_for_circle(1, 0, radius))
        body.position, body.velocity = at, velocity
        body.angular_velocity = random.uniform(-2, 2)
        shape = pymunk.Circle(body, radius)
        shape.elasticity, shape.friction = 0.62, 0.7
        self._open_space().add(body, shape)
        self._pieces.append(_Piece(body, shape, life, paint))

    def update(self, dt: float) -> None:
        if self._space is None or not self._pieces:
            return
        # The steps fill the frame exactly, or motion would judder where the display's rate is not theirs.
        seconds = min(dt, 0.1)
        steps = math.ceil(seconds / _LONGEST_STEP)
        for _ in range(steps):
            self._space.step(seconds / steps)
        for piece in self._pieces:
            piece.life -= dt
            if piece.life <= 0:
                self._space.remove(piece.body, piece.shape)
        self._pieces = [piece for piece in self._pieces if piece.life > 0]

    def draw(self, canvas: Canvas, place: Placement) -> None:
        in_view, cell = canvas.visible.inflate(place.cell, place.cell), place.cell
        for piece in self._pieces:
            centre = place.point(piece.body.position)
            if in_view.collidepoint(centre):
                piece.paint(canvas, centre, cell, piece.body.angle, min(1, piece.life / SHRINK_SECONDS))

    def _open_space(self) -> "pymunk.Space":
        import pymunk

        if self._space is None:
            self._space = space = pymunk.Space()
            space.gravity, space.collision_slop = (0, self._gravity), 0.01
            for start, end in self._walls:
                wall = pymunk.Segment(space.static_body, start, end, 0.25)
                wall.elasticity, wall.friction = 0.75, 0.7
                space.add(wall)
        return self._space
