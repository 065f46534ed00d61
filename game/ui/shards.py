"""Small things that fly through one another. Decoration only; lengths are in board cells.

There are hundreds at a time, and none needs pymunk, whose bodies are slow to make and to read.
"""

import cmath
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Rect

from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.layout import Point
from game.ui.painters import Polygons, polygons
from game.ui.theme import Colour

SHRINK_SECONDS = 0.45
"""At the end of a piece's life."""

_MOST = 200
"""Bursts that come one upon another add no shards past this."""
_GROUP = 192
"""In pixels."""
_BOUNCE = 0.47
_SLIDING = 0.002
"""The share of its speed and spin that a shard keeps after a second on the floor."""
_SKID_SECONDS = 0.06
"""What a bounce costs it, as a time on the floor."""


@dataclass(slots=True)
class _Shard:
    """Points are complex numbers, so that a product turns them."""

    at: complex
    velocity: complex
    spin: float
    life: float
    colour: Colour
    corners: list[complex]
    radius: float
    angle: float = 0


class Shards:
    def __init__(self, gravity: float = 26, drag: float = 1, box: float | None = None) -> None:
        """A shard keeps `drag` of its speed after a second. `box` is the side of a square without a lid."""
        self._gravity, self._drag, self._box = gravity, drag, box
        self._shards: list[_Shard] = []

    @property
    def moving(self) -> bool:
        return bool(self._shards)

    def clear(self) -> None:
        self._shards = []

    def add(self, at: Point, velocity: Point, life: float, colour: Colour, shape: Sequence[Point]) -> None:
        corners, spin = [complex(*corner) for corner in shape], random.uniform(-14, 14)
        radius = max(map(abs, corners))
        self._shards.append(_Shard(complex(*at), complex(*velocity), spin, life, colour, corners, radius))

    def burst(
        self,
        at: Point,
        colours: Sequence[Colour],
        count: int,
        speed: float,
        lift: float = 0,
        size: float = 0.13,
    ) -> None:
        """Thrown in all directions, and `lift` upwards."""
        for _ in range(min(count, _MOST - len(self._shards))):
            turn, push = random.uniform(0, math.tau), random.uniform(0.3, 1)
            dx, dy = math.cos(turn) * push, math.sin(turn) * push
            start, velocity = (at[0] + dx * 0.25, at[1] + dy * 0.25), (dx * speed, dy * speed - lift)
            shape = _splinter(size * random.uniform(0.45, 1.1))
            self.add(start, velocity, random.uniform(1.1, 1.9), random.choice(colours), shape)

    def update(self, dt: float) -> None:
        kept, fall = self._drag**dt, 1j * self._gravity * dt
        for shard in self._shards:
            before, shard.velocity = shard.velocity, shard.velocity * kept + fall
            shard.at += (before + shard.velocity) / 2 * dt
            shard.angle += shard.spin * dt
            shard.spin *= kept
            shard.life -= dt
            if self._box:
                _keep_in(shard, self._box, dt)
        self._shards = [shard for shard in self._shards if shard.life > 0]

    def draw(self, canvas: Canvas, place: Placement) -> None:
        """Neighbours share a mark: one larger patch is quicker to repaint than many small ones."""
        cell, origin = place.cell * canvas.scale, complex(*place.area.topleft) * canvas.scale
        groups: dict[Point, tuple[Rect, Polygons]] = {}
        for shard in self._shards:
            centre, size = origin + shard.at * cell, cell * min(1, shard.life / SHRINK_SECONDS)
            turn, x, y = cmath.rect(size, shard.angle), centre.real, centre.imag
            points = [((at := centre + corner * turn).real, at.imag) for corner in shard.corners]
            reach = int(shard.radius * size) + 3
            area = Rect(x - reach, y - reach, 2 * reach, 2 * reach)
            whole, group = groups.setdefault((x // _GROUP, y // _GROUP), (area, Polygons([])))
            whole.union_ip(area)
            group.shapes.append((canvas.rgb(shard.colour), points))
        for whole, group in groups.values():
            canvas.paint(polygons, (*whole.topleft, *whole.size), group)


def _keep_in(shard: _Shard, side: float, dt: float) -> None:
    x, y, margin = shard.at.real, shard.at.imag, 0.7 * shard.radius
    if margin <= x <= side - margin and y <= side - margin:
        return
    across, down = shard.velocity.real, shard.velocity.imag
    if not margin <= x <= side - margin:
        x, across = min(max(x, margin), side - margin), math.copysign(across * _BOUNCE, side / 2 - x)
    if y > side - margin:
        kept = _SLIDING ** (_SKID_SECONDS if down > 1 else dt)
        y, across, down = side - margin, across * kept, -down * _BOUNCE if down > 1 else 0
        shard.spin *= kept
    shard.at, shard.velocity = complex(x, y), complex(across, down)


def _splinter(radius: float) -> list[Point]:
    sides = random.choice((3, 3, 4))
    turns = [(corner + random.uniform(-0.25, 0.25)) * math.tau / sides for corner in range(sides)]
    return [(math.cos(turn) * radius, math.sin(turn) * radius) for turn in turns]
