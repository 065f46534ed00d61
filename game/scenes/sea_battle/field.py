"""One player's waters, painted from a view alone: for a battle, a lesson or a replay."""

import math
from collections.abc import Sequence

import pygame
from pygame import FRect, Rect, Surface

from game.core.grid import Cell, Grid
from game.rules.sea_battle import FieldView, Fleet, SeaBattleOptions
from game.scenes.sea_battle.ships import draw_ship
from game.scenes.sea_battle.water import corner_radius, draw_water
from game.scenes.sea_battle.wording import column_letters
from game.ui import sprites, theme
from game.ui.board import Placement
from game.ui.cache import PICTURES
from game.ui.canvas import Canvas
from game.ui.layout import Point, around, inset
from game.ui.theme import mix, rgb

MARGIN = 26
"""The room that the letters take above a field, and the numbers to its left."""

_SHADE = rgb("#04203d")
_SMOKE = rgb("#1b1f29")
_COLD, _WARM, _HOT = rgb("#2b2a7e"), rgb("#d23f74"), rgb("#ffd84d")
_FLAME_FRAMES = 8
_SMALLEST_WITH_FIGURES = 26
"""In pixels; a smaller cell shows its chance by the size of its patch alone."""


def fleet_at_anchor(fleet: Fleet = ()) -> FieldView:
    """A field on which nobody has fired."""
    return FieldView(bool(fleet), fleet, (), (), (), tuple(ship.length for ship in fleet))


def draw_field(
    ui: Canvas,
    rect: FRect,
    options: SeaBattleOptions,
    field: FieldView,
    heat: Sequence[float] | None = None,
    time: float = 0,
    labels: bool = True,
    reveal: float = 1,
    berths: bool = False,
) -> Placement:
    """Paint all that the view holds, and return where its cells are.

    `heat` is a chance for each cell, row by row. `time` moves the water and the fires. The `labels` take
    `MARGIN` from the rectangle. `reveal` is the opacity of the ships that are afloat, and `berths` shades
    the room that they keep around them.
    """
    margin = MARGIN if labels else 0
    place = Placement.fit(ui, options.grid, inset(rect, margin / 2).move(margin / 2, margin / 2))
    if labels:
        ui.shadow(place.area)
        _draw_labels(ui, place)
    draw_water(ui, place, time)
    if not options.touching:
        _draw_berths(ui, place, field.fleet if berths else field.sunk)
    for cell in field.ring:
        ui.disc(place.centre(cell), place.cell * 0.12, theme.TEXT, 0.55)
    for ship in field.fleet:
        if ship not in field.sunk:
            draw_ship(ui, place, ship, opacity=reveal)
    for ship in field.sunk:
        draw_ship(ui, place, ship, "wreck")
    for cell, result in field.shots:
        if result == "miss":
            ui.sprite("sprites/miss", place.rect(cell))
    if heat:
        key = ("heat", tuple(heat), ui.px(place.cell))
        ui.picture(PICTURES.get(key, lambda: _heat_map(place.grid, heat, ui.px(place.cell))), place.area)
    for cell in sorted(field.wounds, key=lambda cell: cell[1]):
        _draw_fire(ui, place, cell, time)
    if field.shots:
        ui.sprite("sprites/last-shot", place.rect(field.shots[-1].cell))
    return place


def _draw_berths(ui: Canvas, place: Placement, ships: Fleet) -> None:
    """Shade the ships' cells and those that touch them, evenly where these overlap."""
    cell, radius = ui.px(place.cell), ui.px(corner_radius(place))

    def make() -> Surface:
        shade = Surface(ui.pixels(place.area).size, pygame.SRCALPHA)
        for ship in ships:
            (left, top), (right, bottom) = ship.bow, ship.stern
            hull = Rect(left * cell, top * cell, (right - left + 1) * cell, (bottom - top + 1) * cell)
            berth = hull.inflate(2 * cell, 2 * cell).clip(shade.get_rect())
            sprites.paint_box(shade, berth, radius, _SHADE)
        return shade

    if ships:
        ui.picture(PICTURES.get(("berths", ships, place.grid, cell), make), place.area, 0.3)


def draw_sight(ui: Canvas, place: Placement, at: Point, colour: theme.Colour = theme.WHITE) -> None:
    ui.sprite("sprites/sight", place.rect(at), colour=colour)


def _draw_labels(ui: Canvas, place: Placement) -> None:
    style = theme.STRONG.sized(min(14, place.cell * 0.62)).tinted(theme.QUIET)
    for index, letter in enumerate(column_letters()[: place.grid.width]):
        x, y = place.centre((index, index))
        ui.text(letter, around((x, place.area.y - 15), MARGIN), style, "centre")
        ui.text(str(index + 1), around((place.area.x - 16, y), MARGIN), style, "centre")


def _draw_fire(ui: Canvas, place: Placement, cell: Cell, time: float) -> None:
    x, y = cell
    time += x * 0.37 + y * 0.61
    ui.sprite("sprites/glow", place.rect((x, y + 0.08)), 0.75, colour=_SMOKE)
    for puff in range(3):
        life = (time / 2.2 + puff / 3) % 1
        centre = place.centre((x + 0.4 * life**2, y - 0.15 - 0.6 * life))
        size = place.cell * (0.45 + round(life * 8) * 0.05)
        ui.sprite("sprites/glow", around(centre, size), 0.7 * math.sin(life * math.pi), colour=_SMOKE)
    turn = int(time * 12) % _FLAME_FRAMES * math.tau / _FLAME_FRAMES
    tip, left, right = 50 + 6 * math.sin(turn), 33 + 6 * math.cos(turn), 32 - 6 * math.sin(turn + 1)
    ui.sprite(
        "sprites/flame", place.rect((x, y - 0.05)), tip=round(tip), left=round(left), right=round(right)
    )


def _heat_map(grid: Grid, heat: Sequence[float], cell: int) -> Surface:
    """A likelier cell has a larger, brighter patch and its chance in figures; the best are framed."""
    canvas = Canvas(Surface((grid.width * cell, grid.height * cell), pygame.SRCALPHA), 1)
    place = Placement(grid, canvas.bounds, cell)
    best = max(heat)
    for at, chance in zip(grid.cells(), heat, strict=True):
        if chance <= 0:
            continue
        share = round((chance / best) ** 2 * 12) / 12
        patch = around(place.centre(at), 2 * round(cell * (0.25 + 0.2 * share)))
        is_best = math.isclose(chance, best)
        frame = theme.WHITE if is_best else None
        colour = mix(_COLD, _WARM, 2 * share) if share < 0.5 else mix(_WARM, _HOT, 2 * share - 1)
        canvas.box(patch, colour, cell * 0.16, frame, cell * 0.07)
        if cell >= _SMALLEST_WITH_FIGURES:
            ink = theme.ON_ACCENT if share > 0.6 else theme.WHITE
            figure = f"{round(chance * 100)}%" if chance >= 0.01 else "<1%"
            canvas.text(
                figure, place.rect(at), theme.Style(cell * (0.22 + 0.08 * share), True, ink), "centre"
            )
    return canvas.surface
