"""The sea under a field, and the clock that moves it."""

import math
from collections.abc import Sequence
from functools import cache
from random import Random

import pygame
from pygame import FRect, Surface

from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.context import Ui
from game.ui.layout import around
from game.ui.sprites import rule_grid
from game.ui.theme import Role

_RADIUS = 12
_FRAME_SECONDS = 1 / 12
_REST_AFTER = 20
_WAVE_SECONDS = 5
_WAVES_ACROSS = 6
_WAVE_WIDTHS = (0.05, 0.065, 0.08)
_UNSEEN = 0.25
_DRIFT = 0.05
_DEPTHS = {part: Role(f"sea.{part}") for part in ("near", "middle", "far")}
_GRID_LIGHT = Role("sea.grid_light")


class WaterClock:
    """The time of the water and the fires. It stands still when nobody is playing."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._woken_at = ui.time
        self.time = 0.0

    def wake(self) -> None:
        self._woken_at = self._ui.time

    def update(self, dt: float) -> None:
        ui = self._ui
        if ui.reduce_motion or ui.time - max(self._woken_at, ui.input_at) > _REST_AFTER:
            return
        if (self.time + dt) // _FRAME_SECONDS != self.time // _FRAME_SECONDS:
            ui.redraw()
        self.time += dt


@cache
def _waves() -> list[tuple[float, float, float, float]]:
    """Each wavelet's place and width as shares of the field, and its phase."""
    chance = Random(4)
    return [
        (
            0.07 + 0.86 * (x + chance.random()) / _WAVES_ACROSS,
            0.03 + 0.94 * (y + chance.random()) / _WAVES_ACROSS,
            chance.choice(_WAVE_WIDTHS),
            chance.random(),
        )
        for x in range(_WAVES_ACROSS)
        for y in range(_WAVES_ACROSS)
    ]


def corner_radius(place: Placement) -> float:
    return min(_RADIUS, place.cell * 0.35)


def still_water(ui: Canvas, cells: int, cell: int, line: int) -> Surface:
    """A ruled square of sea, to be painted on. Lengths are in pixels."""
    side = cells * cell
    sea = ui.render("sprites/sea", (side, side), **_DEPTHS).copy()
    rule_grid(sea, sea.get_rect(), cell, ui.rgb(_GRID_LIGHT), line, pygame.BLEND_RGB_ADD)
    return sea


def draw_waves(ui: Canvas, place: Placement, time: float, hulls: Sequence[FRect]) -> None:
    """Wavelets that rise, drift and fade, wherever they stay clear of the hulls."""
    left, top, side, _height = place.area
    heights = {width: max(1, ui.px(side * width / 4)) for width in _WAVE_WIDTHS}
    pictures = {width: ui.render("sprites/wavelet", (4 * high, high)) for width, high in heights.items()}
    for x, y, width, phase in _waves():
        life = (time / _WAVE_SECONDS + phase) % 1
        swell, middle = math.sin(life * math.pi), (left + side * x, top + side * y)
        if swell > _UNSEEN and around(middle, side * (width + _DRIFT), side * 0.02).collidelist(hulls) < 0:
            centre = (middle[0] + side * _DRIFT * (life - 0.5), middle[1] - side * 0.008 * swell)
            ui.blit(pictures[width], centre, 0.32 * swell**2)
