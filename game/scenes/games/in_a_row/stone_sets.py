"""Gomoku's board and stones in each medium."""

from abc import ABC, abstractmethod

import pygame
from pygame import Rect, Surface

from game.core.colour import Colour
from game.core.grid import Cell, Grid
from game.core.resources import ASSETS
from game.ui import sprites, theme
from game.ui.cache import PICTURES
from game.ui.canvas import Canvas
from game.ui.layout import Point, around
from game.ui.motion import clamp, ease_out
from game.ui.pen import INK, LEAD, PAPER, Pen, circle, rectangle, shaded_sheet
from game.ui.theme import Role

_INK, _FAINT_INK = Role("wood.ink"), Role("wood.faint_ink")
_PENCIL = Role("wood.pencil")
_FINE_STEP = 12
"""With fewer pixels between them, dark lines and star points would hide the stones."""
_STONES = (
    (Role("wood.black_shine"), Role("wood.black"), Role("wood.black_dark")),
    (Role("wood.white_shine"), Role("wood.white"), Role("wood.white_dark")),
)
_SPRITE = 1.3
"""The stone's picture is wider than the stone, to hold its shadow."""


def _star_points(grid: Grid) -> list[Cell]:
    if min(grid.width, grid.height) < 9:
        return []
    edge = 3 if min(grid.width, grid.height) >= 12 else 2
    corners = [(x, y) for x in (edge, grid.width - 1 - edge) for y in (edge, grid.height - 1 - edge)]
    return corners + [(grid.width // 2, grid.height // 2)] * (grid.width * grid.height % 2)


class StoneSet(ABC):
    @abstractmethod
    def make_board(self, canvas: Canvas, size: sprites.Size, cells: Rect, grid: Grid) -> Surface: ...

    @abstractmethod
    def draw_stone(
        self,
        canvas: Canvas,
        centre: Point,
        width: float,
        colour: Colour,
        hand: int,
        share: float,
        opacity: float,
    ) -> None:
        """`share` is how far it has appeared."""

    def draw_badge(self, canvas: Canvas, centre: Point, width: float, colour: Colour) -> None:
        self.draw_stone(canvas, centre, width, colour, 0, 1, 1)


def _load_wood() -> Surface:
    """With four bytes a pixel, it is scaled six times as fast."""
    return pygame.image.load(ASSETS / "sprites" / "wood.jpg").convert(Surface((1, 1), 0, 32))


class WoodenSet(StoneSet):
    def make_board(self, canvas: Canvas, size: sprites.Size, cells: Rect, grid: Grid) -> Surface:
        grain = PICTURES.get("wood", _load_wood)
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

    def draw_stone(
        self,
        canvas: Canvas,
        centre: Point,
        width: float,
        colour: Colour,
        hand: int,
        share: float,
        opacity: float,
    ) -> None:
        dropping = width * (1.3 - 0.3 * ease_out(share))
        self._draw(canvas, centre, dropping, colour, opacity * clamp(0.5 + 2 * share), opacity == 1)

    def draw_badge(self, canvas: Canvas, centre: Point, width: float, colour: Colour) -> None:
        if colour == Colour.BLACK:
            canvas.disc(centre, width + 2, theme.DISABLED)
        self._draw(canvas, centre, width, colour, 1, 0)

    def _draw(
        self, canvas: Canvas, centre: Point, width: float, colour: Colour, opacity: float, shadow: float
    ) -> None:
        light, body, dark = _STONES[colour]
        edge = canvas.theme.edge(body)
        values = {"light": light, "colour": body, "dark": dark, "edge": edge or dark}
        rect = around(centre, width * _SPRITE)
        canvas.sprite("sprites/stone", rect, opacity, shadow=shadow, edged=int(bool(edge)), **values)


class InkedSet(StoneSet):
    def make_board(self, canvas: Canvas, size: sprites.Size, cells: Rect, grid: Grid) -> Surface:
        step = cells.width // grid.width
        lines = cells.inflate(-step, -step)
        corners = rectangle(*lines.topleft, *lines.bottomright)
        pen = Pen(canvas.theme, size, size, nib=clamp(step / 30, 0.9, 1.5 * canvas.scale))
        board = Surface(size, 0, 32)
        board.fill(canvas.rgb(PAPER))
        ground = theme.mix(PAPER, _PENCIL, 0.16)
        board.blit(shaded_sheet(canvas.theme, lines.size, ground, _PENCIL, pen.nib, 2.2, 0.13), lines)
        strength = 0.6 if step >= _FINE_STEP else 0.25
        for x in range(lines.x + step, lines.right, step):
            pen.line((x, lines.top), (x, lines.bottom), INK, 0.85, strength)
        for y in range(lines.y + step, lines.bottom, step):
            pen.line((lines.left, y), (lines.right, y), INK, 0.85, strength)
        pen.frame(corners, INK, 1.8)
        for x, y in _star_points(grid) if step >= _FINE_STEP else ():
            pen.fill(circle((lines.x + x * step, lines.y + y * step), step * 0.085), INK)
        pen.draw_on(board)
        return board

    def draw_stone(
        self,
        canvas: Canvas,
        centre: Point,
        width: float,
        colour: Colour,
        hand: int,
        share: float,
        opacity: float,
    ) -> None:
        size = (max(1, canvas.px(width)),) * 2
        canvas.blit(canvas.sketch(_sketch_stone, size, colour, seed=hand, share=share), centre, opacity)


def _sketch_stone(pen: Pen, colour: Colour) -> None:
    """Black is shaded in with lead; White is an empty ring."""
    middle, shape = (50, 50), circle((50, 50), 43)
    pen.fill(shape, theme.WHITE)
    pen.ring(middle, 44, LEAD, 1.25)
    if colour == Colour.BLACK:
        pen.hatch(shape, LEAD, 9, 1.4, 0.85)
        pen.hatch(shape, LEAD, 12, 0.9, 0.6, 0.7)
        pen.fill(shape, LEAD, 0.55)
        pen.trace(circle(middle, 31)[16:20], PAPER, 1, 0.8)
    else:
        pen.trace(circle(middle, 33)[1:7], LEAD, 0.6, 0.5)
