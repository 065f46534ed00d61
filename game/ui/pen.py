"""The ballpoint pen and the pencils that all hand-drawn art is made with.

A drawing is a list of strokes in the order of a hand, so it can be shown half done. Its wobble comes from a
seed: the same drawing always gives the same pixels.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from pygame import Surface

from game.core.grid import Cell, Grid
from game.ui import sprites
from game.ui.cache import PICTURES
from game.ui.layout import Point
from game.ui.motion import between
from game.ui.sprites import Size
from game.ui.theme import Colour, Role, Theme, css

INK, RED, LEAD = Role("pen.blue"), Role("pen.red"), Role("pen.lead")
PAPER, RULING = Role("paper.sheet"), Role("paper.ruling")

NIB = 4.4

_STEPS = 8
"""Of a straight line, between which it may bend."""
_STEP_PIXELS = 20
"""A short line has fewer steps: it bends by less than a pixel, and shading is hundreds of them."""
_BENDS = {
    steps: [
        (n / steps, math.sin(n / steps * math.pi), math.sin(n / steps * math.tau)) for n in range(steps + 1)
    ]
    for steps in range(1, _STEPS + 1)
}
_SHADING_NIBS = 120
_SLANT = -0.95
"""Of a right hand's shading, in radians."""


class _Stroke(NamedTuple):
    points: Sequence[Point]
    element: str
    """SVG, with a place for the points."""
    length: float
    """What it adds to the time that the drawing takes; a fill takes none."""


def hand_for(cell: Cell) -> int:
    """A seed, so that neighbours differ but only a few pictures are made."""
    return (cell[0] * 5 + cell[1] * 7) % 12


def squared_sheet(theme: Theme, grid: Grid, cell: int, scale: float) -> Surface:
    """Printed paper with one square to a cell."""
    sheet = Surface((grid.width * cell, grid.height * cell), 0, 32)
    sheet.fill(theme.rgb(PAPER))
    sprites.rule_grid(sheet, sheet.get_rect(), cell, theme.rgb(RULING), max(1, round(scale)))
    return sheet


def shaded_sheet(
    theme: Theme, size: Size, ground: Colour, colour: Colour, nib: float, weight: float, opacity: float
) -> Surface:
    """Faint strokes all over, with a nib in pixels. One square of them is drawn, and repeated."""
    side = round(nib * _SHADING_NIBS)

    def make() -> Surface:
        pen, tile = Pen(theme, (side, side), (side, side), nib=nib), Surface((side, side), 0, 32)
        pen.hatch(rectangle(-8, -8, side + 8, side + 8), colour, 5 * nib, weight, opacity)
        tile.fill(theme.rgb(ground))
        tile.blit(pen.picture())
        return tile

    tile, sheet = PICTURES.get((theme, ground, colour, nib, weight, opacity), make), Surface(size, 0, 32)
    sheet.blits([(tile, (x, y)) for x in range(0, size[0], side) for y in range(0, size[1], side)])
    return sheet


def circle(centre: Point, radius: float, corners: int = 28) -> list[Point]:
    turns = (math.tau * corner / corners for corner in range(corners))
    return [(centre[0] + radius * math.cos(turn), centre[1] + radius * math.sin(turn)) for turn in turns]


def rectangle(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def curve(start: Point, pull: Point, end: Point) -> list[Point]:
    shares = (step / _STEPS for step in range(_STEPS + 1))
    return [between(between(start, pull, share), between(pull, end, share), share) for share in shares]


def turned(points: Sequence[Point], angle: float, centre: Point = (0, 0)) -> list[Point]:
    (a, b), cos, sin = centre, math.cos(angle), math.sin(angle)
    return [(a + (x - a) * cos - (y - b) * sin, b + (x - a) * sin + (y - b) * cos) for x, y in points]


class Pen:
    def __init__(
        self, theme: Theme, size: Size, extent: Point = (100, 100), seed: int = 0, nib: float = NIB
    ) -> None:
        """The picture has `size` pixels and `extent` of the units that points and the nib are given in."""
        self._theme, self._size, self.nib = theme, size, nib
        self._scale = size[0] / extent[0], size[1] / extent[1]
        self._chance = Random(seed)
        self._strokes: list[_Stroke] = []

    def slip(self, reach: float) -> float:
        return self._chance.uniform(-reach, reach)

    def trace(
        self, points: Sequence[Point], colour: Colour = INK, weight: float = 1, opacity: float = 1
    ) -> None:
        """Exactly through the points. `weight` is in nibs."""
        width = max(0.9, self.nib * weight * min(self._scale))
        style = (
            f'fill="none" stroke="{css(self._theme.rgb(colour))}" stroke-width="{width:.2f}" '
            f'stroke-opacity="{opacity:.2f}" stroke-linecap="round" stroke-linejoin="round"'
        )
        length = sum(map(math.dist, points, points[1:]))
        self._strokes.append(_Stroke(points, f'<polyline points="{{}}" {style}/>', length))

    def line(
        self, start: Point, end: Point, colour: Colour = INK, weight: float = 1, opacity: float = 1
    ) -> None:
        """Meant to be straight."""
        self.trace(self._bowed(start, end), colour, weight, opacity)

    def _bowed(self, start: Point, end: Point) -> list[Point]:
        length = math.dist(start, end) or 1
        reach = min(length * 0.035, self.nib * 0.7)
        across = (start[1] - end[1]) / length, (end[0] - start[0]) / length
        bow, wave, lean = self.slip(reach), self.slip(reach / 2), self.slip(reach)
        (x, y), dx, dy, points = start, end[0] - start[0], end[1] - start[1], []
        for share, bowed, waved in _BENDS[min(_STEPS, 1 + int(length * self._scale[0] / _STEP_PIXELS))]:
            off = bow * bowed + wave * waved + lean * (share - 0.5)
            points.append((x + dx * share + across[0] * off, y + dy * share + across[1] * off))
        return points

    def outline(self, shape: Sequence[Point], colour: Colour = INK, weight: float = 1) -> None:
        """Around a shape in one go."""
        sides = pairwise([*shape, shape[0]])
        self.trace([point for side in sides for point in self._bowed(*side)], colour, weight)

    def frame(self, corners: Sequence[Point], colour: Colour = INK, weight: float = 1) -> None:
        """Side by side, each running a little past its corners."""
        for start, end in pairwise([*corners, corners[0]]):
            past = self.nib * weight * (1.3 + self.slip(0.5)) / math.dist(start, end)
            self.line(between(start, end, -past), between(start, end, 1 + past), colour, weight)

    def ring(self, centre: Point, radius: float, colour: Colour = INK, weight: float = 1) -> None:
        """Its end runs past its start, and misses it a little."""
        begin, phase, points = self.slip(0.6) - 1.6, self.slip(3), []
        for share in (step / 40 for step in range(41)):
            turn = begin - share * math.tau * 1.08
            reach = radius * (1.025 - 0.06 * share + 0.018 * math.sin(2 * turn + phase))
            points.append((centre[0] + math.cos(turn) * reach, centre[1] + math.sin(turn) * reach))
        self.trace(points, colour, weight)

    def fill(self, shape: Sequence[Point], colour: Colour, opacity: float = 1) -> None:
        style = f'fill="{css(self._theme.rgb(colour))}" fill-opacity="{opacity:.2f}"'
        self._strokes.append(_Stroke(shape, f'<polygon points="{{}}" {style}/>', 0))

    def stamp(
        self,
        path: str,
        centre: Point,
        size: float,
        degrees: float,
        fill: Colour,
        edge: Colour,
        weight: float,
        origin: Point = (0, 0),
    ) -> None:
        """A small shape that is given as an SVG path, with its `origin` at the centre."""
        place = (
            f"scale({self._scale[0]} {self._scale[1]}) translate({centre[0]} {centre[1]}) "
            f"rotate({degrees + self.slip(5)}) scale({size}) translate({-origin[0]} {-origin[1]})"
        )
        style = (
            f'fill="{css(self._theme.rgb(fill))}" fill-rule="evenodd" stroke="{css(self._theme.rgb(edge))}" '
            f'stroke-width="{self.nib * weight / size}" stroke-linejoin="round"'
        )
        self._strokes.append(_Stroke((), f'<path d="{path}" transform="{place}" {style}/>', 0))

    def hatch(
        self,
        shape: Sequence[Point],
        colour: Colour = INK,
        gap: float = 14,
        weight: float = 0.5,
        opacity: float = 0.8,
        slant: float = _SLANT,
    ) -> None:
        """Parallel strokes across a shape."""
        level = turned(shape, -slant)
        sides = list(pairwise([*level, level[0]]))
        y, last = min(y for _, y in level) + gap / 2, max(y for _, y in level)
        while y < last:
            crossings = sorted(
                a + (c - a) * (y - b) / (d - b) for (a, b), (c, d) in sides if (b <= y) != (d <= y)
            )
            for left, right in zip(crossings[::2], crossings[1::2], strict=True):
                ends = [(x + self.slip(gap * 0.25), y + self.slip(gap * 0.16)) for x in (left, right)]
                start, end = turned(ends, slant)
                self.line(start, end, colour, weight, min(1, opacity * (1 + self.slip(0.25))))
            y += gap * (1 + self.slip(0.15))

    def colour_in(self, shape: Sequence[Point], colour: Colour, pressure: float = 0.5) -> None:
        """With a pencil: a light coat, and strokes between which it shows."""
        gap = max(self.nib * 1.9, 2.6 / min(self._scale))
        self.fill(shape, PAPER)
        self.fill(shape, colour, pressure)
        self.hatch(shape, colour, gap, gap / self.nib * 0.58, min(1, pressure + 0.35))

    def picture(self, share: float = 1) -> Surface:
        """The drawing, or the first share of it."""
        left = math.inf if share >= 1 else share * sum(stroke.length for stroke in self._strokes)
        (across, down), body = self._scale, ""
        for points, element, length in self._strokes:
            if left <= 0:
                break
            drawn = points if left >= length else points[: 1 + math.ceil(len(points) * left / length)]
            body += element.format(" ".join([f"{x * across:.2f},{y * down:.2f}" for x, y in drawn]))
            left -= length
        return sprites.from_svg(body, self._size)

    def draw_on(self, sheet: Surface) -> None:
        """Stroke by stroke, for a few lines on a large sheet: even a picture's empty pixels take time."""
        (across, down), margin = self._scale, math.ceil(2 * self.nib * max(self._scale))
        for points, element, _length in self._strokes:
            xs, ys = [x * across for x, _ in points], [y * down for _, y in points]
            left, top = int(min(xs)) - margin, int(min(ys)) - margin
            path = " ".join(f"{x - left:.2f},{y - top:.2f}" for x, y in zip(xs, ys, strict=True))
            size = int(max(xs)) + margin - left, int(max(ys)) + margin - top
            sheet.blit(sprites.from_svg(element.format(path), size), (left, top))
