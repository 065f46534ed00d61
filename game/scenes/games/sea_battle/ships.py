"""Pictures of ships, and a fleet as a row of small ones."""

from collections import Counter
from typing import Literal

import pygame
from pygame import FRect, Surface

from game.rules.sea_battle import Ship
from game.ui import theme
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.layout import Point, Stack, around
from game.ui.theme import Colour, Role, mix

Paint = Literal["afloat", "wreck", "bad"]

_PARTS = ("light", "hull", "deck", "steel", "runway", "dark", "wood", "glass", "trim", "paint")
_COLOURS = {part: Role(f"ship.{part}") for part in _PARTS}
PAINTS: dict[Paint, dict[str, Colour | float]] = {
    "afloat": {**_COLOURS, "edge": Role("ship.edge"), "line": 2, "foam": 0.2},
    "wreck": {
        **{part: mix(colour, Role("ship.soot"), 0.78) for part, colour in _COLOURS.items()},
        "hull": Role("ship.wreck"),
        "edge": Role("ship.wreck_edge"),
        "line": 4,
        "foam": 0.06,
    },
    "bad": {
        **{part: mix(colour, Role("ship.misplaced"), 0.5) for part, colour in _COLOURS.items()},
        "edge": Role("ship.misplaced_edge"),
        "line": 3,
        "foam": 0.2,
    },
}
_LIST_GAP = 0.3
_SMALLEST_LISTED = 11
"""Below this size of a cell, a fleet is listed by kind rather than ship by ship."""


def ship_picture(
    ui: Canvas, length: int, cell: int, vertical: bool = False, paint: Paint = "afloat"
) -> Surface:
    def across() -> Surface:
        return ui.render(f"sprites/ship-{length}", (length * cell, cell), **PAINTS[paint])

    def down() -> Surface:
        return upright(across())

    return ui.cached(("ship", length, cell, paint), down) if vertical else across()


def upright(picture: Surface) -> Surface:
    """Mirrored as well as turned, so that the shadow still falls down and to the right."""
    return pygame.transform.flip(pygame.transform.rotate(picture, -90), True, False)


def ship_rect(place: Placement, ship: Ship) -> FRect:
    return place.rect(ship.bow).union(place.rect(ship.stern))


def draw_ship(ui: Canvas, place: Placement, ship: Ship, paint: Paint = "afloat", opacity: float = 1) -> None:
    picture = ship_picture(ui, ship.length, ui.px(place.cell), ship.vertical, paint)
    ui.blit(picture, ship_rect(place, ship).center, opacity)


def draw_model(
    ui: Canvas, centre: Point, length: int, cell: float, paint: Paint = "afloat", opacity: float = 1
) -> None:
    """A ship away from any field."""
    ui.blit(ship_picture(ui, length, max(1, ui.px(cell)), paint=paint), centre, opacity)


def draw_fleet_list(ui: Canvas, rect: FRect, lengths: tuple[int, ...], afloat: tuple[int, ...]) -> None:
    """Every ship of a fleet, with the sunk ones dark and struck out."""
    left = Counter(afloat)
    cell = min(rect.height, rect.width / (sum(lengths) + _LIST_GAP * (len(lengths) - 1)))
    if cell < _SMALLEST_LISTED:
        _draw_kinds(ui, rect, sorted(set(lengths), reverse=True), left)
        return
    row = around(rect.center, cell * (sum(lengths) + _LIST_GAP * (len(lengths) - 1)), cell)
    ui.still(("fleet", lengths, afloat), row, lambda place: _paint_row(ui, place, lengths, left), 2)


def _paint_row(ui: Canvas, rect: FRect, lengths: tuple[int, ...], left: Counter[int]) -> None:
    row, cell = Stack(rect), rect.height
    for length in lengths:
        slot = row.left(length * cell, _LIST_GAP * cell)
        left[length] -= 1
        draw_model(ui, slot.center, length, cell, "afloat" if left[length] >= 0 else "wreck")
        if left[length] < 0:
            ui.icon("close", slot.center, theme.BAD, cell * 1.1)


def _draw_kinds(ui: Canvas, rect: FRect, kinds: list[int], left: Counter[int]) -> None:
    count_width = 30
    cell = min(24, (rect.width - count_width * len(kinds)) / sum(kinds))
    row = Stack(around(rect.center, cell * sum(kinds) + count_width * len(kinds), rect.height))
    for length in kinds:
        draw_model(ui, row.left(length * cell).center, length, cell, "afloat" if left[length] else "wreck")
        ui.text(f"×{left[length]}", row.left(count_width), theme.NOTE.sized(13))
