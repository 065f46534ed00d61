"""A study's board with all that is marked on it, on the screen and in pictures alike."""

from collections.abc import Mapping
from typing import NamedTuple

from pygame import FRect

from game.core.colour import Stone
from game.core.grid import Cell
from game.core.tree import CIRCLE, CROSS, SQUARE, TRIANGLE
from game.scenes.games.in_a_row.board import Diagram, draw_board
from game.scenes.games.in_a_row.look import Look
from game.ui import theme
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.fonts import printable
from game.ui.layout import Point, around
from game.ui.theme import Role

BEST, OTHER, LOST = (theme.mix(Role(name), theme.BLACK, 0.3) for name in ("hint", "ball_4", "foul"))

_ON_SPOT, _LABEL, _ON_LABEL = Role("on_foul"), Role("study.label"), Role("study.on_label")
_SHAPES: dict[str, tuple[tuple[Point, ...], ...]] = {
    TRIANGLE: (((0, -1.1), (1.05, 0.75), (-1.05, 0.75), (0, -1.1)),),
    SQUARE: (((-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85), (-0.85, -0.85)),),
    CROSS: (((-0.8, -0.8), (0.8, 0.8)), ((0.8, -0.8), (-0.8, 0.8))),
}
_LONGEST_LABEL = 6


class Spot(NamedTuple):
    """A move that the computer has judged."""

    cell: Cell
    figure: str
    fill: theme.Colour


class Sheet(NamedTuple):
    diagram: Diagram
    labels: Mapping[Cell, str] = {}
    branches: tuple[Stone, ...] = ()
    """The moves that the tree has from here."""
    spots: tuple[Spot, ...] = ()


def draw_sheet(ui: Ui, rect: FRect, look: Look, sheet: Sheet) -> Placement:
    place, view = draw_board(ui, rect, look, sheet.diagram), sheet.diagram.view
    if sheet.diagram.line:
        return place
    spots = {spot.cell for spot in sheet.spots}
    for cell, figure, fill in sheet.spots:
        ui.disc(place.centre(cell), place.cell * 0.9, fill)
        style = theme.STRONG.sized(place.cell * (0.33 if len(figure) < 4 else 0.27)).tinted(_ON_SPOT)
        ui.text(figure, place.rect(cell), style, "centre")
    taken = spots | set(view.moves if sheet.diagram.numbered else ())
    for cell, label in sheet.labels.items():
        # Where a figure has the middle, the label takes the corner.
        shift, share = (0.33, 0.46) if cell in taken else (0, 0.58)
        _draw_label(ui, place.centre((cell[0] + shift, cell[1] - shift)), place.cell * share, label)
    for cell, colour in sheet.branches:
        shift, share = (0.33, 0.26) if cell in spots or cell in sheet.labels else (0, 0.36)
        look.draw_badge(ui, place.centre((cell[0] - shift, cell[1] + shift)), place.cell * share, colour)
    return place


def draw_shape(ui: Ui, centre: Point, reach: float, label: str, ink: theme.Colour) -> None:
    width = max(1.3, reach * 0.3)
    if label == CIRCLE:
        ui.ring(centre, 2 * reach + width, ink, width)
    for line in _SHAPES.get(label, ()):
        ui.stroke([(centre[0] + x * reach, centre[1] + y * reach) for x, y in line], ink, width)


def _draw_label(ui: Ui, centre: Point, height: float, label: str) -> None:
    """Square, so that it cannot be taken for a numbered stone."""
    if label == CIRCLE or label in _SHAPES:
        ui.box(around(centre, height), _LABEL, height * 0.18)
        draw_shape(ui, centre, height * 0.28, label, _ON_LABEL)
        return
    text = printable(label).strip()[:_LONGEST_LABEL]
    style = theme.STRONG.sized(height * (0.72 if len(text) < 3 else 0.5)).tinted(_ON_LABEL)
    tag = around(centre, max(height, ui.text_width(text, style) + height * 0.2), height)
    ui.box(tag, _LABEL, height * 0.18)
    ui.text(text, tag, style, "centre")
