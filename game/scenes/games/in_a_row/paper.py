"""Tic-tac-toe's look: pen on squared paper."""

import math
import random
from collections.abc import Sequence
from functools import cache

import pygame
from pygame import FRect, Rect, Surface

from game.core.colour import Colour
from game.core.grid import Cell, Grid
from game.scenes.games.in_a_row.look import Look
from game.ui import sprites, theme
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.i18n import _
from game.ui.layout import Point, around, inset
from game.ui.motion import between, clamp, ease_in_out
from game.ui.theme import Role, css

_PAPER, _RULING = Role("paper.sheet"), Role("paper.ruling")
_FRAME, _PENCIL = Role("paper.frame"), Role("paper.pencil")
_INKS = (Role("paper.cross"), Role("paper.nought"))
_HANDS = 12
"""How many slightly different crosses and noughts there are."""
_FRAMES = 18

Stroke = list[Point]


@cache
def _strokes(colour: Colour, hand: int) -> list[Stroke]:
    """A mark as a hand would draw it, in a cell from 0 to 1."""
    wobble = random.Random(hand * 2 + colour)

    def near(value: float, spread: float = 0.035) -> float:
        return value + wobble.uniform(-spread, spread)

    steps = [step / 24 for step in range(25)]
    if colour == Colour.BLACK:
        strokes = []
        for left, right in ((0.22, 0.78), (0.78, 0.22)):
            start, end, bow = (near(left), near(0.22)), (near(right), near(0.78)), near(0, 0.03)
            points = [(between(start, end, t), math.sin(t * math.pi) * bow) for t in steps]
            strokes.append([(x + sway, y) for (x, y), sway in points])
        return strokes
    begin, wide, tall, phase = near(-1.3, 0.4), near(0.285, 0.015), near(0.3, 0.015), near(0, 3)
    ring = []
    for t in (step / 40 for step in range(41)):
        turn = begin - t * math.tau * 1.07
        size = 1.06 - 0.12 * t + 0.025 * math.sin(2 * turn + phase)
        ring.append((0.5 + math.cos(turn) * wide * size, 0.5 + math.sin(turn) * tall * size))
    return [ring]


def _pen_mark(canvas: Canvas, size: int, colour: Colour, hand: int, frame: int = _FRAMES) -> Surface:
    def make() -> Surface:
        strokes, body = _strokes(colour, hand), ""
        ink = css(canvas.rgb(_INKS[colour]))
        for index, stroke in enumerate(strokes):
            drawn = ease_in_out(frame / _FRAMES * len(strokes) - index)
            points = " ".join(
                f"{x * size:.2f},{y * size:.2f}" for x, y in stroke[: round(drawn * len(stroke))]
            )
            body += (
                f'<polyline points="{points}" fill="none" stroke="{ink}" stroke-linecap="round" '
                f'stroke-linejoin="round" stroke-width="{0.8 + size * 0.062:.2f}"/>'
            )
        return sprites.from_svg(body, (size, size))

    return canvas.cached(("pen", size, colour, hand, frame), make)


class Paper(Look):
    mark_seconds = 0.3
    label_ink = _PENCIL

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
        sheet.fill(canvas.rgb(_PAPER))
        step = cells.width // grid.width
        thin = max(1, round(canvas.scale * (1 if step < 90 * canvas.scale else 2)))
        ruled = cells if labelled else sheet.get_rect()
        for x in range(1, grid.width):
            sheet.fill(canvas.rgb(_RULING), (cells.x + x * step - thin // 2, ruled.y, thin, ruled.height))
        for y in range(1, grid.height):
            sheet.fill(canvas.rgb(_RULING), (ruled.x, cells.y + y * step - thin // 2, ruled.width, thin))
        if labelled:
            pygame.draw.rect(sheet, canvas.rgb(_FRAME), cells.inflate(thin, thin), thin)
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
        hand, frame = (cell[0] * 5 + cell[1] * 7) % _HANDS, math.ceil(clamp(share) * _FRAMES)
        canvas.blit(
            _pen_mark(canvas, canvas.px(place.cell), colour, hand, frame), place.centre(cell), opacity
        )

    def draw_badge(self, canvas: Canvas, centre: Point, width: float, colour: Colour) -> None:
        canvas.box(around(centre, width * 1.08), _PAPER, width * 0.24)
        canvas.blit(_pen_mark(canvas, canvas.px(width * 1.08), colour, 0), centre)

    def draw_last(self, canvas: Canvas, place: Placement, cell: Cell, numbered: bool) -> None:
        rect = inset(place.rect(cell), 1 + place.cell * 0.025)
        canvas.box(rect, theme.ACCENT, place.cell * 0.14, opacity=0.22)

    def draw_number(self, canvas: Canvas, place: Placement, cell: Cell, colour: Colour, number: int) -> None:
        size = clamp(place.cell * 0.3, 9, 18)
        style = theme.STRONG.sized(size).tinted(theme.CARD)
        label = around((0, 0), canvas.text_width(str(number), style) + 3, size + 1)
        label.bottomright = inset(place.rect(cell), 1).bottomright
        canvas.box(label, _PAPER, 3)
        canvas.text(str(number), label, style, "centre")

    def draw_ring(self, canvas: Canvas, place: Placement, cell: Cell, ink: theme.Colour) -> None:
        """A square, since a circle would pass for a nought."""
        canvas.box(place.rect(cell), None, place.cell * 0.14, ink, min(6, 1 + place.cell * 0.07))

    def draw_line_number(
        self, canvas: Canvas, place: Placement, cell: Cell, colour: Colour, number: int
    ) -> None:
        """Large and central, since here the order matters more than the mark."""
        width = clamp(place.cell * 0.5, 14, 40)
        canvas.disc(place.centre(cell), width, theme.WHITE)
        style = theme.STRONG.sized(width * 0.78).tinted(theme.CARD)
        canvas.text(str(number), around(place.centre(cell), width + 2), style, "centre")

    def draw_line(self, canvas: Canvas, place: Placement, line: Sequence[Cell], share: float = 1) -> None:
        first, last, over = place.centre(line[0]), place.centre(line[-1]), 0.2 / (len(line) - 1)
        end = between(first, last, -over + (1 + 2 * over) * ease_in_out(share))
        canvas.stroke([between(first, last, -over), end], theme.ACCENT, min(place.cell * 0.5, 60), 0.6)
