"""Marking a puzzle's cells: by a click or a drag along a line, by keys, or a whole line by its count."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.core.grid import Cell
from game.rules.fleet_puzzle import Line, Mark, PuzzleView
from game.scenes.games.fleet_puzzle.board import count_rect
from game.ui import theme
from game.ui.board import Placement, draw_cursor
from game.ui.context import Ui
from game.ui.keys import ARROWS, Key
from game.ui.layout import Point
from game.ui.motion import clamp
from game.ui.regions import LEFT, Press, Region

_BOARD = "puzzle"
_KEY_MARKS: dict[str, Mark] = {"enter": "ship", "space": "water", "delete": "clear", "backspace": "clear"}


class Stroke(NamedTuple):
    mark: Mark
    start: Cell
    end: Cell

    def cells(self, view: PuzzleView) -> list[Cell]:
        """Skips cells whose mark differs from the first one's, so that water can be drawn across a ship."""
        (left, top), (right, bottom) = sorted((self.start, self.end))
        first = "clear" if self.start in dict(view.clues.given) else view.mark_at(self.start)
        return [
            (x, y)
            for x, y in view.changeable(self.mark)
            if left <= x <= right
            and top <= y <= bottom
            and ((x, y) == self.start or view.mark_at((x, y)) in (first, "clear"))
        ]


class Marking:
    def __init__(
        self,
        ui: Ui,
        view: PuzzleView,
        mark: Callable[[Mark, list[Cell]], None],
        refuse: Callable[[str, FRect], None],
    ) -> None:
        self._ui, self._mark, self._refuse = ui, mark, refuse
        self.view = view
        self.place = Placement(view.options.grid, FRect(), 1)
        self.tool: Mark = "ship"
        """What the left button marks. The right one marks the other."""
        self._stroke: Stroke | None = None
        self._cursor: Cell = (view.options.size // 2,) * 2
        self._last_mark: Mark = "water"

    @property
    def preview(self) -> PuzzleView:
        """The view as it will be when the button is let go."""
        view, stroke = self.view, self._stroke
        return view.with_marks(stroke.mark, stroke.cells(view)) if stroke else view

    def take_input(self, ui: Ui, place: Placement) -> None:
        self.place = place
        ui.add(
            Region(
                _BOARD,
                place.area,
                press=self._press,
                drag=self._drag,
                release=self._release,
                keys=self._key,
                default=True,
                right_drags=True,
            )
        )
        for line in self.view.clues.lines:
            key, rect = f"count {line.vertical} {line.number}", count_rect(place, line)
            ui.add(Region(key, rect, click=partial(self._fill, [line], rect), focusable=False))
            ui.box(rect, theme.WHITE, rect.height / 2, opacity=0.12 * ui.glow(key))
        if ui.hovered(_BOARD) and ui.regions.pointer and not self._stroke:
            ui.box(place.rect(self._cell_near(ui.regions.pointer)), theme.WHITE, 7, opacity=0.12)
        draw_cursor(ui, _BOARD, place, self._cursor)

    def _cell_near(self, point: Point) -> Cell:
        return self._on_board(self.place.cell_at(point))

    def _on_board(self, cell: Cell) -> Cell:
        last = self.view.options.size - 1
        return int(clamp(cell[0], 0, last)), int(clamp(cell[1], 0, last))

    def _begin(self, mark: Mark, cell: Cell) -> Stroke:
        """A mark that is there already is taken back."""
        is_undone = self.view.mark_at(cell) == mark and cell not in dict(self.view.clues.given)
        return Stroke("clear" if is_undone else mark, cell, cell)

    def _finish(self, stroke: Stroke) -> None:
        self._last_mark = stroke.mark
        if cells := stroke.cells(self.view):
            self._mark(stroke.mark, cells)
        elif stroke.start in dict(self.view.clues.given):
            self._refuse("given_cell", self.place.rect(stroke.start))

    def _press(self, press: Press) -> None:
        other: Mark = "water" if self.tool == "ship" else "ship"
        self._cursor = self._cell_near(press.point)
        self._stroke = self._begin(self.tool if press.button == LEFT else other, self._cursor)

    def _drag(self, point: Point) -> None:
        if self._stroke:
            (x, y), (start_x, start_y) = self._cell_near(point), self._stroke.start
            self._stroke = self._stroke._replace(
                end=(x, start_y) if abs(x - start_x) >= abs(y - start_y) else (start_x, y)
            )

    def _release(self, point: Point) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke:
            self._finish(stroke)

    def _fill(self, lines: list[Line], anchor: FRect) -> None:
        """Water on what is left of those lines whose counts are met."""
        view = self.view
        if not (met := [line for line in lines if not view.lacking(line)]):
            self._refuse("line_not_met", anchor)
        elif cells := sorted({cell for line in met for cell in line.cells} - view.ship - view.water):
            self._mark("water", cells)

    def _key(self, key: Key) -> bool:
        regions, view = self._ui.regions, self.view
        if key.name in ARROWS and not (key.ctrl or key.alt):
            (x, y), (dx, dy) = self._cursor, ARROWS[key.name]
            self._cursor = self._on_board((x + dx, y + dy))
            if key.shift and self._cursor in view.changeable(self._last_mark):
                self._mark(self._last_mark, [self._cursor])
        elif key.chord not in (*_KEY_MARKS, "w"):
            return False
        elif not regions.by_keyboard:
            pass  # The first key only shows the cursor.
        elif key.chord == "w":
            self._fill(
                [line for line in view.clues.lines if self._cursor in line.cells],
                self.place.rect(self._cursor),
            )
        else:
            self._finish(self._begin(_KEY_MARKS[key.chord], self._cursor))
        regions.by_keyboard = True
        return True
