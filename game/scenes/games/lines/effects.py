"""What flies over a Color Lines board: bursts, points and tumbling balls."""

import random
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.core.grid import Grid
from game.rules.lines import Line
from game.scenes.games.lines import art
from game.ui import theme
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.context import Ui
from game.ui.layout import Point, around
from game.ui.motion import clamp, ease_out
from game.ui.physics import Debris

_POINTS_SECONDS = 1.1


@dataclass
class _Points:
    text: str
    at: Point
    age: float = 0


def _paint_ball(colour: int, width: float, canvas: Canvas, centre: Point, cell: float, angle: float) -> None:
    art.draw_ball(canvas, centre, cell * width, colour, angle=angle)


class Effects:
    def __init__(self, ui: Ui, grid: Grid, ball: float = art.BALL) -> None:
        """`ball` is a ball's width, in cells."""
        self._ui, self._grid, self._ball = ui, grid, ball
        side, low, high = grid.width, -0.25, grid.width + 0.25
        walls = [*(((x, -side), (x, high)) for x in (low, high)), ((low, high), (high, high))]
        self._shards = Debris(walls=walls)
        # A roof under the board, off which the balls roll to either side.
        roof = [((side / 2, side + 0.7), (x, side + 4)) for x in (1, side - 1)]
        self._balls = Debris(gravity=20, walls=roof)
        self._points: list[_Points] = []

    @property
    def tumbling(self) -> bool:
        return self._balls.moving

    def burst(self, line: Line) -> None:
        xs, ys = zip(*line.cells, strict=True)
        self._points.append(_Points(f"+{line.points}", (sum(xs) / len(xs), sum(ys) / len(ys))))
        if not self._ui.reduce_motion:
            light, plain, dark = art.shades(line.colour)
            for x, y in line.cells:
                count = max(4, 60 // len(line.cells))
                self._shards.burst(
                    (x + 0.5, y + 0.5), (light, plain, plain, dark, theme.WHITE), count, 5.5, 4.5
                )

    def tumble(self, board: bytes) -> None:
        if not self._ui.reduce_motion:
            for (x, y), colour in zip(self._grid.cells(), board, strict=True):
                if colour:
                    kick = (
                        random.uniform(-1.4, 1.4) + (x - self._grid.width // 2) * 0.3,
                        random.uniform(-4.5, -1.5),
                    )
                    paint = partial(_paint_ball, colour, self._ball)
                    self._balls.add((x + 0.5, y + 0.5), kick, self._ball / 2, 3.6, paint)

    def clear(self) -> None:
        self._shards.clear()
        self._balls.clear()
        self._points.clear()

    def update(self, dt: float) -> None:
        if self._shards.moving or self._balls.moving or self._points:
            self._ui.redraw()
        self._shards.update(dt)
        self._balls.update(dt)
        for points in self._points:
            points.age += dt
        self._points = [points for points in self._points if points.age < _POINTS_SECONDS]

    def draw(self, ui: Ui, place: Placement, area: FRect) -> None:
        with ui.clipped(area):
            self._shards.draw(ui, place)
            self._balls.draw(ui, place)
        style = theme.DISPLAY.sized(place.cell * 0.52).tinted(theme.ACCENT)
        for points in self._points:
            share = points.age / _POINTS_SECONDS
            centre = place.centre((points.at[0], max(0, points.at[1] - 0.6 * ease_out(share))))
            opacity = clamp(3 * (1 - share))
            ui.sprite(
                "sprites/glow", around(centre, place.cell * 1.7, place.cell), opacity * 0.6, colour=theme.BAR
            )
            ui.text(points.text, around(centre, place.cell * 3), style, "centre", opacity)
