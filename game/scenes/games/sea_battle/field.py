"""One player's waters, painted from a view alone: for a battle, a lesson or a replay."""

import math

import pygame
from msgspec.structs import replace
from pygame import FRect, Surface

from game.ai.debrief.heat_map import HeatMap
from game.core.grid import Cell
from game.rules.sea_battle import FieldView, Fleet, SeaBattleOptions
from game.scenes.games.sea_battle.ships import draw_ship, ship_rect
from game.scenes.games.sea_battle.water import corner_radius, draw_waves, still_water
from game.scenes.games.sea_battle.wording import column_letters, percent
from game.ui import sprites, theme
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.layout import Point, around, inset
from game.ui.theme import Role, mix

MARGIN = 26
"""The room that the letters take above a field, and the numbers to its left."""

_SHADE = Role("sea.shade")
_SMOKE = Role("sea.smoke")
_COLD, _WARM, _HOT = Role("sea.cold"), Role("sea.warm"), Role("sea.hot")
_FLAME_FRAMES = 8
_FIRE_FRAMES_A_SECOND = 12
_SMALLEST_WITH_FIGURES = 26
"""In pixels; a smaller cell shows its chance by the size of its patch alone."""


def untouched_field(fleet: Fleet = ()) -> FieldView:
    """A field on which nobody has fired."""
    return FieldView(bool(fleet), fleet, (), (), (), tuple(ship.length for ship in fleet))


def draw_field(
    ui: Canvas,
    rect: FRect,
    options: SeaBattleOptions,
    field: FieldView,
    heat: HeatMap | None = None,
    time: float = 0,
    labels: bool = True,
    reveal: float = 1,
    margins: bool = False,
    waves: bool = True,
) -> Placement:
    """Paint all that the view holds, and return where its cells are.

    `time` moves the water and the fires. The `labels` take `MARGIN` from the rectangle.
    `reveal` is the opacity of the ships that are afloat, and `margins` shades
    the room that they keep around them.
    """
    margin = MARGIN if labels else 0
    place = Placement.fit(ui, options.grid, inset(rect, margin / 2).move(margin / 2, margin / 2))
    if labels:
        ui.shadow(place.area, 6)
        draw_labels(ui, place)
    still = field if reveal >= 1 else replace(field, fleet=())
    shaded = () if options.touching else field.fleet if margins else field.sunk
    radius = ui.px(corner_radius(place))
    picture = ui.cached(
        ("field", options.size, ui.px(place.cell), still, shaded, heat),
        lambda: sprites.round_off(_static_layer(ui, place, still, shaded, heat), radius),
    )
    ui.solid_picture(picture, place.area, radius)
    if waves and not heat:
        draw_waves(ui, place, time, [ship_rect(place, ship) for ship in (*field.fleet, *field.sunk)])
    for ship in field.fleet if reveal < 1 else ():
        if ship not in field.sunk:
            draw_ship(ui, place, ship, opacity=reveal)
    for cell in sorted(field.wounds, key=lambda cell: cell[1]):
        _draw_fire(ui, place, cell, time)
    for shot in field.latest:
        ui.sprite("sprites/last-shot", place.rect(shot.cell))
    return place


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
        _draw_heat(canvas, place, heat)
    return canvas.surface


def draw_sight(ui: Canvas, place: Placement, at: Point, colour: theme.Colour = theme.WHITE) -> None:
    ui.sprite("sprites/sight", place.rect(at), colour=colour)


def draw_target_frame(ui: Canvas, place: Placement, lit: float = 1) -> None:
    """Around the field that is under fire."""
    if lit > 0:
        colour = mix(theme.WELL, theme.ACCENT, round(lit * 8) / 8)
        ui.box(place.area.inflate(9, 9), None, corner_radius(place) + 4, colour, 2)


def draw_labels(ui: Canvas, place: Placement) -> None:
    style = theme.STRONG.sized(min(14, place.cell * 0.62)).tinted(theme.QUIET)
    for index, letter in enumerate(column_letters()[: place.grid.width]):
        x, y = place.centre((index, index))
        ui.text(letter, around((x, place.area.y - 15), MARGIN), style, "centre")
        ui.text(str(index + 1), around((place.area.x - 16, y), MARGIN), style, "centre")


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


def _draw_heat(canvas: Canvas, place: Placement, heat: HeatMap) -> None:
    """A likelier cell has a larger, brighter patch and its chance in figures; the best are framed."""
    best, cell = max(heat.chances), place.cell
    for at, chance in zip(place.grid.cells(), heat.chances, strict=True):
        if chance <= 0:
            continue
        share = round((chance / best) ** 2 * 12) / 12
        patch = around(place.centre(at), 2 * round(cell * (0.45 if at in heat.best else 0.25 + 0.2 * share)))
        frame = theme.WHITE if at in heat.best else None
        colour = mix(_COLD, _WARM, 2 * share) if share < 0.5 else mix(_WARM, _HOT, 2 * share - 1)
        canvas.box(patch, colour, cell * 0.16, frame, cell * 0.07)
        if cell >= _SMALLEST_WITH_FIGURES:
            ink = theme.ON_ACCENT if share > 0.6 else theme.WHITE
            canvas.text(
                percent(chance),
                place.rect(at),
                theme.Style(cell * (0.22 + 0.08 * share), True, ink),
                "centre",
            )
