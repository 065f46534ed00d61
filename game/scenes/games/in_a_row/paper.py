"""Tic-tac-toe's look: pen on squared paper."""

from collections.abc import Sequence

import pygame
from pygame import FRect, Rect, Surface

from game.core.colour import Colour
from game.core.grid import Cell, Grid
from game.scenes.games.in_a_row.look import MARKER, Look
from game.ui import sprites, theme
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.i18n import _
from game.ui.layout import Point, around, inset
from game.ui.motion import between, clamp, ease_in_out
from game.ui.pen import LEAD, PAPER, RULING, Pen, hand_for, rectangle
from game.ui.theme import Role

_FRAME, _PENCIL = Role("paper.frame"), Role("paper.pencil")
_INKS = (Role("paper.cross"), Role("paper.nought"))
_FIGURE = Role("paper.figure")
_LARGEST_RULED = 6


def _mark(pen: Pen, colour: Colour) -> None:
    if colour == Colour.WHITE:
        pen.ring((50, 50), 29, _INKS[colour], 1.6)
        return
    for left, right in ((22, 78), (78, 22)):
        start, end = ((x + pen.slip(3.5), y + pen.slip(3.5)) for x, y in ((left, 22), (right, 78)))
        pen.line(start, end, _INKS[colour], 1.6)


def _pen_mark(canvas: Canvas, size: int, colour: Colour, hand: int = 0, share: float = 1) -> Surface:
    return canvas.sketch(_mark, (size, size), colour, seed=hand, share=share, nib=3.9 + 50 / max(1, size))


def _printed(canvas: Canvas, sheet: Surface, cells: Rect, grid: Grid, labelled: bool) -> None:
    step = cells.width // grid.width
    thin = max(1, round(canvas.scale * (1 if step < 90 * canvas.scale else 2)))
    sprites.rule_grid(sheet, cells, step, canvas.rgb(RULING), thin)
    if labelled:
        pygame.draw.rect(sheet, canvas.rgb(_FRAME), cells.inflate(thin, thin), thin)


def _ruled(canvas: Canvas, sheet: Surface, cells: Rect, grid: Grid, labelled: bool) -> None:
    """A small game gets the classic crossing lines; a large one a frame around the paper's own squares."""
    step = cells.width // grid.width
    pen = Pen(canvas.theme, sheet.size, sheet.size, nib=clamp(cells.width / 180, 1.3, 4 * canvas.scale))
    if max(grid.width, grid.height) <= _LARGEST_RULED:
        fine = cells.inflate(-step * 0.14, -step * 0.14)
        if step > 100 * canvas.scale:
            sprites.rule_grid(sheet, cells, -(-step // 4), canvas.rgb(Role("backdrop.ruling")), canvas.px(1))
        for x in range(cells.x + step, cells.right, step):
            pen.line((x, fine.top), (x, fine.bottom), LEAD)
        for y in range(cells.y + step, cells.bottom, step):
            pen.line((fine.left, y), (fine.right, y), LEAD)
    else:
        sprites.rule_grid(sheet, cells, step, canvas.rgb(RULING), max(1, canvas.px(1)))
        edge = cells if labelled else cells.inflate(-8, -8)
        pen.frame(rectangle(*edge.topleft, *edge.bottomright), weight=0.8)
    pen.draw_on(sheet)


_GRIDS = {"paint": _printed, "pen": _ruled}


class Paper(Look):
    mark_seconds = 0.3
    label_ink = _PENCIL
    light_width, light_opacity = 0.8, 0.2

    def side_name(self, colour: Colour) -> str:
        return (_("Crosses"), _("Noughts"))[colour]

    def sound(self, colour: Colour) -> str:
        return ("cross", "nought")[colour]

    def margin(self, rect: FRect, labelled: bool) -> float:
        return 24 if labelled else 0

    def make_ground(
        self, canvas: Canvas, size: sprites.Size, cells: Rect, grid: Grid, labelled: bool
    ) -> Surface:
        sheet = Surface(size, 0, 32)
        sheet.fill(canvas.rgb(PAPER))
        _GRIDS[canvas.theme.manner.medium](canvas, sheet, cells, grid, labelled)
        return sheet

    def draw_mark(
        self,
        canvas: Canvas,
        place: Placement,
        cell: Cell,
        colour: Colour,
        share: float = 1,
        opacity: float = 1,
    ) -> None:
        picture = _pen_mark(canvas, canvas.px(place.cell), colour, hand_for(cell), ease_in_out(share))
        canvas.blit(picture, place.centre(cell), canvas.theme.faint(opacity))

    def draw_badge(self, canvas: Canvas, centre: Point, width: float, colour: Colour) -> None:
        canvas.box(around(centre, width * 1.08), PAPER, width * 0.24)
        canvas.blit(_pen_mark(canvas, canvas.px(width * 1.08), colour), centre)

    def draw_last(self, canvas: Canvas, place: Placement, cell: Cell, numbered: bool) -> None:
        rect = inset(place.rect(cell), 1 + place.cell * 0.025)
        canvas.box(rect, MARKER, place.cell * 0.14, opacity=0.22)
        if edge := canvas.theme.edge(MARKER):
            canvas.box(rect, None, place.cell * 0.14, edge, 2)

    def draw_number(self, canvas: Canvas, place: Placement, cell: Cell, colour: Colour, number: int) -> None:
        size = clamp(place.cell * 0.3, 9, 18)
        style = theme.STRONG.sized(size).tinted(_FIGURE)
        label = around((0, 0), canvas.text_width(str(number), style) + 3, size + 1)
        label.bottomright = inset(place.rect(cell), 1).bottomright
        canvas.box(label, PAPER, 3)
        canvas.text(str(number), label, style, "centre")

    def _draw_round(self, canvas: Canvas, rect: FRect, ink: theme.Colour, width: float) -> None:
        """A square, since a circle would pass for a nought."""
        canvas.box(rect, None, rect.width * 0.14, ink, width)

    def draw_line_number(
        self, canvas: Canvas, place: Placement, cell: Cell, colour: Colour, number: int
    ) -> None:
        """Large and central, since here the order matters more than the mark."""
        width = clamp(place.cell * 0.5, 14, 40)
        canvas.disc(place.centre(cell), width, PAPER)
        style = theme.STRONG.sized(width * 0.78).tinted(_FIGURE)
        canvas.text(str(number), around(place.centre(cell), width + 2), style, "centre")

    def draw_line(
        self, canvas: Canvas, place: Placement, line: Sequence[Cell], share: float = 1, numbered: bool = False
    ) -> None:
        first, last, over = place.centre(line[0]), place.centre(line[-1]), 0.2 / (len(line) - 1)
        end = between(first, last, -over + (1 + 2 * over) * ease_in_out(share))
        canvas.stroke([between(first, last, -over), end], MARKER, min(place.cell * 0.5, 60), 0.6)
