"""A grid on the screen, and the pointer or cursor that picks its cells."""

import math
from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from game.core.grid import Cell, Grid
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.context import Ui
from game.ui.keys import ARROWS, Key
from game.ui.layout import Point, around
from game.ui.motion import clamp
from game.ui.regions import LEFT, Press, Region


class Placement(NamedTuple):
    """Where a grid's cells are."""

    grid: Grid
    area: FRect
    cell: float

    @classmethod
    def fit(cls, canvas: Canvas, grid: Grid, room: FRect) -> "Placement":
        """Cells of a whole number of pixels, in the middle of the room."""
        cell = max(1 / canvas.scale, canvas.snap(min(room.width / grid.width, room.height / grid.height)))
        area = around(room.center, cell * grid.width, cell * grid.height)
        return cls(grid, FRect(canvas.snap(area.x), canvas.snap(area.y), *area.size), cell)

    def point(self, at: Point) -> Point:
        """A position given in cells from the top left corner."""
        return self.area.x + at[0] * self.cell, self.area.y + at[1] * self.cell

    def centre(self, cell: Point) -> Point:
        return self.point((cell[0] + 0.5, cell[1] + 0.5))

    def rect(self, cell: Point) -> FRect:
        return around(self.centre(cell), self.cell)

    def cell_at(self, point: Point) -> Cell:
        """The cell under a point; it may lie off the grid."""
        x, y = (point[0] - self.area.x) / self.cell, (point[1] - self.area.y) / self.cell
        return math.floor(x), math.floor(y)


class BoardCursor:
    """Makes a board answer alike to the mouse and to the arrow keys with Enter or Space."""

    def __init__(
        self,
        pick: Callable[[Cell], None],
        other: Callable[[], None] | None = None,
        drag: Callable[[Point], None] | None = None,
        drop: Callable[[Point], None] | None = None,
    ) -> None:
        """`other` is for the right button; `drag` and `drop` follow the left one after a pick."""
        self._pick, self._other, self._drag, self._drop = pick, other, drag, drop
        self.cell: Cell | None = None
        self.hint: Cell | None = None
        """A hint on show. Enter takes it even while the mouse has the cursor hidden."""

    def aim(
        self, ui: Ui, key: str, place: Placement, frame: FRect | None = None, wants_focus: bool = True
    ) -> Cell | None:
        """Take input, also on the frame around the cells. Returns the cell that is pointed at."""
        grid = place.grid
        cell = self.cell if self.cell and grid.holds(self.cell) else (grid.width // 2, grid.height // 2)

        def press(press: Press) -> None:
            if press.button == LEFT:
                self.cell = place.cell_at(press.point)
                self._pick(self.cell)
            elif self._other:
                self._other()

        def keys(pressed: Key) -> bool:
            if pressed.chord in ARROWS:
                dx, dy = ARROWS[pressed.name]
                x, y = clamp(cell[0] + dx, 0, grid.width - 1), clamp(cell[1] + dy, 0, grid.height - 1)
                self.cell = (int(x), int(y))
            elif pressed.activates and ui.regions.by_keyboard:
                self._pick(cell)
            elif pressed.activates and self.hint:
                self._pick(self.hint)
            return pressed.activates or pressed.chord in ARROWS

        ui.add(
            Region(
                key,
                frame or place.area,
                press=press,
                drag=self._drag,
                release=self._drop,
                keys=keys,
                default=wants_focus,
                focusable=wants_focus,
            )
        )
        if ui.focused(key):
            return cell
        if (
            ui.hovered(key)
            and ui.regions.pointer
            and grid.holds(hovered := place.cell_at(ui.regions.pointer))
        ):
            return hovered
        return None


def draw_cursor(ui: Ui, key: str, place: Placement, cell: Cell | None) -> None:
    if cell and ui.focused(key):
        ui.box(place.rect(cell).inflate(6, 6), None, place.cell * 0.2 + 2, theme.WELL, 5)
        ui.box(place.rect(cell).inflate(4, 4), None, place.cell * 0.2 + 1, theme.FOCUS, 3)
