"""The sea in paint: moving water, and ships that burn."""

import math

import pygame
from msgspec.structs import replace
from pygame import FRect, Surface

from game.ai.debrief.heat_map import HeatMap
from game.core.grid import Cell
from game.rules.sea_battle import FieldView, Fleet, Ship
from game.scenes.games.sea_battle.art.base import SeaArt, Waters, draw_heat
from game.scenes.games.sea_battle.ships import draw_ship, ship_picture, ship_rect
from game.scenes.games.sea_battle.water import corner_radius, draw_waves, still_water
from game.ui import sprites, theme
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.context import Ui
from game.ui.layout import around, inset
from game.ui.theme import Role

_SHADE, _SMOKE = Role("sea.shade"), Role("sea.smoke")
_FOG, _FOG_GRID = Role("sea.fog"), Role("sea.fog_grid")
_FLAME_FRAMES = 8
_FIRE_FRAMES_A_SECOND = 12


class PaintedSea(SeaArt):
    def draw(self, ui: Ui, place: Placement, waters: Waters) -> None:
        field, shaded, heat, time, reveal, waves = waters
        still = field if reveal >= 1 else replace(field, fleet=())
        radius = ui.px(corner_radius(place))
        picture = ui.cached(
            ("field", place.grid, ui.px(place.cell), still, shaded, heat),
            lambda: sprites.round_off(_static_layer(ui, place, still, shaded, heat), radius),
        )
        ui.solid_picture(picture, place.area, radius)
        if waves and not heat and not ui.theme.manner.flat:
            draw_waves(ui, place, time, [ship_rect(place, ship) for ship in (*field.fleet, *field.sunk)])
        for ship in field.fleet if reveal < 1 else ():
            if ship not in field.sunk:
                draw_ship(ui, place, ship, opacity=reveal)
        for cell in sorted(field.wounds, key=lambda cell: cell[1]):
            _draw_fire(ui, place, cell, time)

    def draw_going_down(self, ui: Ui, place: Placement, ship: Ship, depth: float) -> None:
        picture = ship_picture(ui, ship.length, ui.px(place.cell), ship.vertical)
        if 0 < depth < 1 and not ui.reduce_motion:
            picture = pygame.transform.rotozoom(picture, 18 / ship.length * depth, 1 - 0.12 * depth)
        ui.blit(picture, ship_rect(place, ship).center, 1 - depth)

    def draw_fog(self, ui: Canvas, place: Placement, cell: Cell) -> None:
        ui.rule(place.rect(cell), _FOG_GRID)
        ui.box(inset(place.rect(cell), place.cell * 0.025), _FOG, corner_radius(place) * 0.6)


def _static_layer(
    ui: Canvas, shown: Placement, field: FieldView, shaded: Fleet, heat: HeatMap | None
) -> Surface:
    """All that changes only with a shot."""
    cell = ui.px(shown.cell)
    canvas = Canvas(still_water(ui, shown.grid.width, cell, max(1, ui.px(1))), 1, ui.theme)
    place = Placement(shown.grid, canvas.bounds, cell)
    if shaded:
        # On a sheet of its own, so that the shade is even where margins overlap.
        shade = Canvas(Surface(canvas.surface.size, pygame.SRCALPHA), 1, ui.theme)
        for ship in shaded:
            shade.box(ship_rect(place, ship).inflate(2 * cell, 2 * cell), _SHADE, cell * 0.22)
        canvas.picture(shade.surface, place.area, 0.3)
    for empty in field.ring:
        canvas.disc(place.centre(empty), cell * 0.12, theme.TEXT, 0.55)
    for ship in dict.fromkeys((*field.fleet, *field.sunk)):
        draw_ship(canvas, place, ship, "wreck" if ship in field.sunk else "afloat")
    for shot in field.shots:
        if shot.result == "miss":
            canvas.sprite("sprites/miss", place.rect(shot.cell))
    if heat:
        draw_heat(canvas, place, heat)
    return canvas.surface


def _draw_fire(ui: Canvas, place: Placement, cell: Cell, time: float) -> None:
    x, y = cell
    frame = int(time * _FIRE_FRAMES_A_SECOND + 3 * x + 5 * y) % _FLAME_FRAMES
    with_smoke = FRect(place.rect((x, y - 0.6)).topleft, (1.35 * place.cell, 1.7 * place.cell))
    ui.still(("fire", frame), with_smoke, lambda rect: _paint_fire(ui, place.cell, frame / _FLAME_FRAMES))


def _paint_fire(ui: Canvas, cell: float, phase: float) -> None:
    """In one turn of the flame, each puff of smoke rises to where the one above it was."""

    def at(x: float, y: float, size: float = 1) -> FRect:
        return around(((x + 0.5) * cell, (y + 1.1) * cell), size * cell)

    ui.sprite("sprites/glow", at(0, 0.08), 0.75, colour=_SMOKE)
    for puff in range(3):
        life = (phase + puff) / 3
        smoke = at(0.4 * life**2, -0.15 - 0.6 * life, 0.45 + 0.4 * life)
        ui.sprite("sprites/glow", smoke, 0.7 * math.sin(life * math.pi), colour=_SMOKE)
    turn = phase * math.tau
    tip, left, right = 50 + 6 * math.sin(turn), 33 + 6 * math.cos(turn), 32 - 6 * math.sin(turn + 1)
    ui.sprite("sprites/flame", at(0, -0.05), tip=round(tip), left=round(left), right=round(right))
