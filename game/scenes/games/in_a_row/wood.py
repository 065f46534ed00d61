"""Gomoku's look: stones on wood."""

from collections.abc import Sequence

import pygame
from pygame import FRect, Rect, Surface

from game.core.colour import Colour
from game.core.grid import Cell, Grid
from game.core.resources import ASSETS
from game.scenes.games.in_a_row.look import Look
from game.ui import sprites, theme
from game.ui.board import Placement
from game.ui.cache import PICTURES
from game.ui.canvas import Canvas
from game.ui.i18n import _
from game.ui.layout import Point, around
from game.ui.motion import between, clamp, ease_in_out, ease_out
from game.ui.theme import Role

_INK, _FAINT_INK = Role("wood.ink"), Role("wood.faint_ink")
_FINE_STEP = 12
"""With fewer pixels between them, dark lines and star points would hide the stones."""
_STONES = (
    (Role("wood.black_shine"), Role("wood.black"), Role("wood.black_dark")),
    (Role("wood.white_shine"), Role("wood.white"), Role("wood.white_dark")),
)
_STONE = 0.95
_SPRITE = 1.3
"""The stone's picture is wider than the stone, to hold its shadow."""


def _star_points(grid: Grid) -> list[Cell]:
    if min(grid.width, grid.height) < 9:
        return []
    edge = 3 if min(grid.width, grid.height) >= 12 else 2
    corners = [(x, y) for x in (edge, grid.width - 1 - edge) for y in (edge, grid.height - 1 - edge)]
    return corners + [(grid.width // 2, grid.height // 2)] * (grid.width * grid.height % 2)


def _draw_stone(
    canvas: Canvas, centre: Point, width: float, colour: Colour, opacity: float, shadow: float
) -> None:
    light, body, dark = _STONES[colour]
    rect = around(centre, width * _SPRITE)
    canvas.sprite("sprites/stone", rect, opacity, light=light, colour=body, dark=dark, shadow=shadow)


class Wood(Look):
    mark_seconds = 0.16
    label_ink = _INK

    def side_name(self, colour: Colour) -> str:
        return (_("Black"), _("White"))[colour]

    def sound(self, colour: Colour) -> str:
        return "stone"

    def margin(self, rect: FRect, labelled: bool) -> float:
        return 26 if labelled else rect.width * 0.015

    def make_ground(
        self, canvas: Canvas, size: sprites.Size, cells: Rect, grid: Grid, labelled: bool
    ) -> Surface:
        grain = PICTURES.get("wood", lambda: pygame.image.load(ASSETS / "sprites" / "wood.jpg"))
        part = grain.subsurface(0, 0, *(min(grain.width, round(side / canvas.scale * 1.45)) for side in size))
        board = pygame.transform.smoothscale(part, size)
        step, thin = cells.width // grid.width, max(1, round(canvas.scale))
        left, top = cells.x + step // 2, cells.y + step // 2
        lines = Rect(left, top, step * (grid.width - 1) + thin, step * (grid.height - 1) + thin)
        lines.move_ip(-(thin // 2), -(thin // 2))
        ink = canvas.rgb(_INK if step >= _FINE_STEP else _FAINT_INK)
        for x in range(grid.width):
            board.fill(ink, (lines.x + x * step, lines.y, thin, lines.height))
        for y in range(grid.height):
            board.fill(ink, (lines.x, lines.y + y * step, lines.width, thin))
        pygame.draw.rect(board, ink, lines.inflate(2 * thin, 2 * thin), thin)
        star = sprites.disc(thin + 2 * max(2, round(step * 0.085)), ink)
        for x, y in _star_points(grid) if step >= _FINE_STEP else ():
            board.blit(
                star, star.get_rect(center=(lines.x + x * step + thin // 2, lines.y + y * step + thin // 2))
            )
        return board

    def draw_mark(
        self,
        canvas: Canvas,
        place: Placement,
        cell: Cell,
        colour: Colour,
        share: float = 1,
        opacity: float = 1,
    ) -> None:
        width = place.cell * _STONE * (1.3 - 0.3 * ease_out(share))
        _draw_stone(canvas, place.centre(cell), width, colour, opacity * clamp(0.5 + 2 * share), opacity == 1)

    def draw_badge(self, canvas: Canvas, centre: Point, width: float, colour: Colour) -> None:
        if colour == Colour.BLACK:
            canvas.disc(centre, width + 2, theme.DISABLED)
        _draw_stone(canvas, centre, width, colour, 1, 0)

    def draw_last(self, canvas: Canvas, place: Placement, cell: Cell, numbered: bool) -> None:
        if numbered:
            canvas.ring(place.centre(cell), place.cell * _STONE + 2, theme.BAD, place.cell * 0.07)
        else:
            canvas.disc(place.centre(cell), place.cell * 0.27, theme.BAD)

    def draw_number(self, canvas: Canvas, place: Placement, cell: Cell, colour: Colour, number: int) -> None:
        style = theme.STRONG.sized(place.cell * 0.42).tinted(_STONES[colour.other][1])
        canvas.text(str(number), around(place.centre(cell), place.cell * 0.74), style, "centre")

    def draw_line(self, canvas: Canvas, place: Placement, line: Sequence[Cell], share: float = 1) -> None:
        drawn = ease_in_out(share)
        for cell in line[: 1 + int(drawn * (len(line) - 1) + 0.2)]:
            canvas.ring(place.centre(cell), place.cell * _STONE + 3, theme.BALLS[0], place.cell * 0.07)
        start = place.centre(line[0])
        canvas.stroke(
            [start, between(start, place.centre(line[-1]), drawn)], theme.BALLS[0], place.cell * 0.13
        )
