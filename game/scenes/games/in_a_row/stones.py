"""Gomoku's look: black and white stones on the crossings of a grid."""

import math
from collections.abc import Sequence
from itertools import pairwise

from pygame import FRect, Rect, Surface

from game.core.colour import Colour
from game.core.grid import Cell, Grid
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.stone_sets import InkedSet, StoneSet, WoodenSet
from game.ui import sprites, theme
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.i18n import _
from game.ui.layout import Point
from game.ui.motion import between, ease_in_out
from game.ui.pen import hand_for
from game.ui.theme import MediumName, Role

_SETS: dict[MediumName, StoneSet] = {"paint": WoodenSet(), "pen": InkedSet()}
_FIGURES = (Role("wood.white"), Role("wood.black"))
_MARKER, _LINE = Role("wood.marker"), Role("wood.line")
_STONE = 0.95


def _set(canvas: Canvas) -> StoneSet:
    return _SETS[canvas.theme.manner.medium]


class Stones(Look):
    mark_seconds = 0.16
    label_ink = Role("wood.ink")
    light_width, light_opacity = 1.22, 0.62

    def side_name(self, colour: Colour) -> str:
        return (_("Black"), _("White"))[colour]

    def sound(self, colour: Colour) -> str:
        return "stone"

    def margin(self, rect: FRect, labelled: bool) -> float:
        return 26 if labelled else rect.width * 0.015

    def make_ground(
        self, canvas: Canvas, size: sprites.Size, cells: Rect, grid: Grid, labelled: bool
    ) -> Surface:
        return _set(canvas).make_board(canvas, size, cells, grid)

    def draw_mark(
        self,
        canvas: Canvas,
        place: Placement,
        cell: Cell,
        colour: Colour,
        share: float = 1,
        opacity: float = 1,
    ) -> None:
        width, faint = place.cell * _STONE, canvas.theme.faint(opacity)
        _set(canvas).draw_stone(canvas, place.centre(cell), width, colour, hand_for(cell), share, faint)

    def draw_badge(self, canvas: Canvas, centre: Point, width: float, colour: Colour) -> None:
        _set(canvas).draw_badge(canvas, centre, width, colour)

    def draw_last(self, canvas: Canvas, place: Placement, cell: Cell, numbered: bool) -> None:
        if numbered:
            canvas.ring(place.centre(cell), place.cell * _STONE + 2, _LINE, place.cell * 0.07)
        else:
            canvas.disc(place.centre(cell), place.cell * 0.27, _MARKER)

    def draw_number(self, canvas: Canvas, place: Placement, cell: Cell, colour: Colour, number: int) -> None:
        style = theme.STRONG.sized(place.cell * (0.42 if number < 100 else 0.36)).tinted(_FIGURES[colour])
        canvas.text(str(number), place.rect(cell), style, "centre")

    def draw_line(
        self, canvas: Canvas, place: Placement, line: Sequence[Cell], share: float = 1, numbered: bool = False
    ) -> None:
        drawn = ease_in_out(share)
        reached = line[: 1 + int(drawn * (len(line) - 1) + 0.2)]
        for cell in reached:
            canvas.ring(place.centre(cell), place.cell * _STONE + 3, _LINE, place.cell * 0.07)
        start = place.centre(line[0])
        pieces = [[start, between(start, place.centre(line[-1]), drawn)]]
        if numbered:  # Only from rim to rim.
            rim = 0.46 / math.dist(line[0], line[1])
            pairs = pairwise(map(place.centre, reached))
            pieces = [[between(one, other, rim), between(other, one, rim)] for one, other in pairs]
        for piece in pieces:
            canvas.stroke(piece, _LINE, place.cell * 0.13)
