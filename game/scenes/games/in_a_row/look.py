"""What differs on the screen between Gomoku and tic-tac-toe."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

from pygame import FRect, Rect, Surface

from game.core.colour import Colour
from game.core.grid import Cell, Grid, column_name
from game.ui import theme
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.layout import Point, around
from game.ui.sprites import Size

MARKER = theme.Role("paper.marker")


class Look(ABC):
    mark_seconds: float
    """How long a mark takes to appear."""
    label_ink: theme.Colour
    light_width: float
    """In cells."""
    light_opacity: float

    @abstractmethod
    def side_name(self, colour: Colour) -> str: ...

    @abstractmethod
    def sound(self, colour: Colour) -> str: ...

    @abstractmethod
    def margin(self, rect: FRect, labelled: bool) -> float:
        """The room around the cells."""

    @abstractmethod
    def make_ground(self, canvas: Canvas, size: Size, cells: Rect, grid: Grid, labelled: bool) -> Surface:
        """The empty board. Lengths are in pixels."""

    @abstractmethod
    def draw_mark(
        self,
        canvas: Canvas,
        place: Placement,
        cell: Cell,
        colour: Colour,
        share: float = 1,
        opacity: float = 1,
    ) -> None:
        """`share` is how far the mark has appeared."""

    @abstractmethod
    def draw_badge(self, canvas: Canvas, centre: Point, width: float, colour: Colour) -> None:
        """A side's mark on a dark card."""

    @abstractmethod
    def draw_last(self, canvas: Canvas, place: Placement, cell: Cell, numbered: bool) -> None:
        """Point out the last move, which is drawn already."""

    @abstractmethod
    def draw_number(
        self, canvas: Canvas, place: Placement, cell: Cell, colour: Colour, number: int
    ) -> None: ...

    @abstractmethod
    def draw_line(
        self, canvas: Canvas, place: Placement, line: Sequence[Cell], share: float = 1, numbered: bool = False
    ) -> None:
        """The winning stroke. It leaves room for the numbers, which are drawn after it."""

    def draw_light(
        self, canvas: Canvas, place: Placement, line: Sequence[Cell], ink: theme.Colour, share: float
    ) -> None:
        """A band that the line's marks are then drawn on."""
        ends = place.centre(min(line)), place.centre(max(line))
        canvas.stroke(ends, ink, place.cell * self.light_width, self.light_opacity * share)
        if edge := canvas.theme.edge(MARKER):
            canvas.stroke(_around_band(*ends, place.cell * self.light_width / 2), edge, 2, share)

    def draw_ring(self, canvas: Canvas, place: Placement, cell: Cell, ink: theme.Colour) -> None:
        """Where the theme outlines markers, a light ink has that edge to show it on the light board."""
        width = min(6, 1 + place.cell * 0.07)
        if edge := canvas.theme.edge(MARKER):
            self._draw_round(canvas, place.rect(cell).inflate(5, 5), edge, width + 5)
        self._draw_round(canvas, place.rect(cell), ink, width)

    def _draw_round(self, canvas: Canvas, rect: FRect, ink: theme.Colour, width: float) -> None:
        canvas.ring(rect.center, rect.width + 3, ink, width)

    def draw_line_number(
        self, canvas: Canvas, place: Placement, cell: Cell, colour: Colour, number: int
    ) -> None:
        """On a move of a line that the coach shows."""
        self.draw_number(canvas, place, cell, colour, number)

    def draw_ground(self, canvas: Canvas, rect: FRect, grid: Grid, labelled: bool = True) -> Placement:
        place, board = _fit_board(canvas, rect, grid, self.margin(rect, labelled))
        pixels = canvas.pixels(board)
        cells = canvas.pixels(place.area).move(-pixels.x, -pixels.y)

        def make() -> Surface:
            ground = self.make_ground(canvas, pixels.size, cells, grid, labelled)
            return canvas.medium.trim(ground, round(min(14 * canvas.scale, min(pixels.size) * 0.055)))

        canvas.shadow(board, min(14, rect.width * 0.03))
        canvas.picture(canvas.cached((type(self), pixels.size, *cells, grid, labelled), make), board)
        if labelled:
            _draw_coordinates(canvas, place, self.label_ink)
        return place


def _around_band(start: Point, end: Point, radius: float) -> list[Point]:
    """The closed outline of a stroke with round ends."""
    across = math.atan2(end[1] - start[1], end[0] - start[0]) + math.pi / 2
    points = [
        (x + radius * math.cos(angle), y + radius * math.sin(angle))
        for (x, y), first in ((start, across), (end, across + math.pi))
        for angle in (first + math.pi * step / 12 for step in range(13))
    ]
    return [*points, points[0]]


def _fit_board(canvas: Canvas, rect: FRect, grid: Grid, margin: float) -> tuple[Placement, FRect]:
    """The cells, and the board around them: all of a square room for a square grid."""
    place = Placement.fit(canvas, grid, rect.inflate(-2 * margin, -2 * margin))
    spare = min(rect.width - place.area.width, rect.height - place.area.height)
    return place, place.area.inflate(spare, spare)


def _draw_coordinates(canvas: Canvas, place: Placement, ink: theme.Colour) -> None:
    grid = place.grid
    style = theme.STRONG.sized(min(13.5, place.cell * 0.52)).tinted(ink)
    for x in range(grid.width):
        at = (place.centre((x, 0))[0], place.area.bottom + 12)
        canvas.text(column_name(x).upper(), around(at, place.cell, 16), style, "centre")
    for y in range(grid.height):
        at = (place.area.left - 12, place.centre((0, y))[1])
        canvas.text(str(grid.row_number(y)), around(at, 24, 16), style, "centre")
