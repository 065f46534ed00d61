"""Things that fly, fall and bounce. Decoration only; lengths are in board cells, so resizing is free."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from game.ui import painters
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.layout import Point
from game.ui.theme import Colour

if TYPE_CHECKING:
    import pymunk

Painter = Callable[[Canvas, Point, float, float, float], None]
"""Draws a piece, given its centre, the size of a cell, its angle in radians and what is left of its size."""

_LONGEST_STEP = 1 / 110
_SHRINK_SECONDS = 0.45
_MOST_PIECES = 220
"""Bursts that come one upon another add no shards past this."""


@dataclass
class _Piece:
    body: "pymunk.Body"
    shape: "pymunk.Shape"
    life: float
    paint: Painter


class Debris:
    def __init__(
        self, gravity: float = 26, drag: float = 1, walls: Sequence[tuple[Point, Point]] = ()
    ) -> None:
        """`drag` is the share of its speed that a piece keeps after a second."""
        self._gravity, self._drag, self._walls = gravity, drag, walls
        self._space: pymunk.Space | None = None
        self._pieces: list[_Piece] = []

    @property
    def moving(self) -> bool:
        return bool(self._pieces)

    def clear(self) -> None:
        self._space, self._pieces = None, []

    def add(
        self, at: Point, velocity: Point, radius: float, life: float, paint: Painter, solid: bool = True
    ) -> None:
        """A round piece. Those that are not `solid` hit the walls but pass through each other."""
        import pymunk  # Not needed to open the window, and slow to import.

        body = pymunk.Body(1, pymunk.moment_for_circle(1, 0, radius))
        body.position, body.velocity = at, velocity
        body.angular_velocity = random.uniform(-2, 2) if solid else random.uniform(-14, 14)
        shape = pymunk.Circle(body, radius)
        shape.elasticity, shape.friction = 0.62, 0.7
        shape.filter = pymunk.ShapeFilter(group=0 if solid else 1)
        self._open_space().add(body, shape)
        self._pieces.append(_Piece(body, shape, life, paint))

    def burst(
        self,
        at: Point,
        colours: Sequence[Colour],
        count: int,
        speed: float,
        lift: float = 0,
        size: float = 0.13,
    ) -> None:
        """Shards thrown in all directions, and `lift` upwards."""
        for _ in range(min(count, _MOST_PIECES - len(self._pieces))):
            turn, push = random.uniform(0, math.tau), random.uniform(0.3, 1)
            dx, dy = math.cos(turn) * push, math.sin(turn) * push
            radius = size * random.uniform(0.45, 1.1)
            start, velocity = (at[0] + dx * 0.25, at[1] + dy * 0.25), (dx * speed, dy * speed - lift)
            paint = shard(random.choice(colours), radius)
            self.add(start, velocity, radius * 0.7, random.uniform(1.1, 1.9), paint, solid=False)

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
                piece.paint(canvas, centre, cell, piece.body.angle, min(1, piece.life / _SHRINK_SECONDS))

    def _open_space(self) -> "pymunk.Space":
        import pymunk

        if self._space is None:
            self._space = space = pymunk.Space()
            space.gravity, space.damping, space.collision_slop = (0, self._gravity), self._drag, 0.01
            for start, end in self._walls:
                wall = pymunk.Segment(space.static_body, start, end, 0.25)
                wall.elasticity, wall.friction = 0.75, 0.7
                space.add(wall)
        return self._space


def polygon(colour: Colour, corners: Sequence[Point]) -> Painter:
    radius = max(math.hypot(*corner) for corner in corners)

    def paint(canvas: Canvas, centre: Point, cell: float, angle: float, left: float) -> None:
        pixels = cell * left * canvas.scale
        cos, sin = math.cos(angle) * pixels, math.sin(angle) * pixels
        x0, y0 = centre[0] * canvas.scale, centre[1] * canvas.scale
        points = tuple([(x0 + x * cos - y * sin, y0 + x * sin + y * cos) for x, y in corners])
        reach = int(radius * pixels) + 3
        area = (int(x0) - reach, int(y0) - reach, 2 * reach, 2 * reach)
        canvas.paint(painters.polygon, area, canvas.rgb(colour), points)

    return paint


def shard(colour: Colour, radius: float) -> Painter:
    sides = random.choice((3, 3, 4))
    turns = [(corner + random.uniform(-0.25, 0.25)) * math.tau / sides for corner in range(sides)]
    return polygon(colour, [(math.cos(turn) * radius, math.sin(turn) * radius) for turn in turns])
