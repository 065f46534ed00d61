"""The sea under a field, and the clock that moves it."""

import math
from functools import cache
from random import Random

import pygame
from pygame import Surface

from game.ui import sprites
from game.ui.board import Placement
from game.ui.cache import PICTURES
from game.ui.canvas import Canvas
from game.ui.context import Ui

_RADIUS = 12
_FRAME_SECONDS = 1 / 12
_REST_AFTER = 20
_WAVE_SECONDS = 5
_WAVES_ACROSS = 6
_GRID_LIGHT = (20, 22, 20)


class Tide:
    """The time of the water and the fires. It stands still when nobody is playing."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._stirred_at = ui.time
        self.time = 0.0

    def stir(self) -> None:
        self._stirred_at = self._ui.time

    def update(self, dt: float) -> None:
        ui = self._ui
        if ui.reduce_motion or ui.time - max(self._stirred_at, ui.input_at) > _REST_AFTER:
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
            chance.choice((0.05, 0.065, 0.08)),
            chance.random(),
        )
        for x in range(_WAVES_ACROSS)
        for y in range(_WAVES_ACROSS)
    ]


def _sea(side: int, cells: int, line: int, radius: int) -> Surface:
    sea = sprites.sprite("sprites/sea", (side, side)).copy()
    for step in range(1, cells):
        at = side * step // cells - line // 2
        sea.fill(_GRID_LIGHT, (at, 0, line, side), pygame.BLEND_RGB_ADD)
        sea.fill(_GRID_LIGHT, (0, at, side, line), pygame.BLEND_RGB_ADD)
    return sprites.round_off(sea, radius)


def corner_radius(place: Placement) -> float:
    return min(_RADIUS, place.cell * 0.35)


def draw_water(ui: Canvas, place: Placement, time: float = 0) -> None:
    area = place.area
    shape = (ui.px(area.width), place.grid.width, max(1, ui.px(1)), ui.px(corner_radius(place)))
    ui.picture(PICTURES.get(("sea", shape), lambda: _sea(*shape)), area)
    for x, y, width, phase in _waves():
        life = (time / _WAVE_SECONDS + phase) % 1
        height = max(1, ui.px(area.width * width / 4))
        centre = (
            area.x + area.width * (x + 0.05 * (life - 0.5)),
            area.y + area.height * (y - 0.008 * math.sin(life * math.pi)),
        )
        wavelet = sprites.sprite("sprites/wavelet", (4 * height, height))
        ui.blit(wavelet, centre, 0.3 * math.sin(life * math.pi) ** 2)
