"""Playing on a Color Lines board, by clicks, drags or keys. A subclass draws what stands beside it."""

import math
from abc import abstractmethod

from pygame import FRect

from game.core.grid import Cell
from game.rules.lines import LinesView, move_text, parse_move
from game.rules.lines.pieces import STONE
from game.scenes.games.lines import art
from game.scenes.games.lines.board import LinesBoard
from game.scenes.play.game_scene import GameScene
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.table.table import Request, Snapshot, Table
from game.ui.board import BoardCursor, Placement, draw_cursor
from game.ui.context import Ui
from game.ui.layout import Point, board_and_panel
from game.ui.scroll import scrolling

_SLIP = 0.45
"""How far a press may wander, in cells, and still be a click."""


class BoardScene(GameScene[LinesView]):
    def __init__(self, shell: Shell, kind: GameKind, table: Table) -> None:
        super().__init__(shell, kind, table)
        self.grid = self.view.options.grid
        self.board = LinesBoard(shell.ui, self.view, self.scored)
        self.place = Placement(self.grid, FRect(), 1)
        self.tumbled = False
        """Whether the balls have fallen off, and left only a trace."""
        self._cursor = BoardCursor(self._pick, lambda: self.board.select(None), self._drag, self._drop)
        self._grip: tuple[Cell, Point] | None = None
        """The ball under a held button, and where it was pressed."""

    @abstractmethod
    def draw_panel(self, ui: Ui, panel: FRect) -> None: ...

    @abstractmethod
    def draw_result(self, ui: Ui, panel: FRect) -> None: ...

    @property
    def scored(self) -> bool:
        """Whether a clear shows its points. Without new balls the aim is only an empty board."""
        return self.view.options.arrivals > 0

    @property
    def game_options(self) -> object:
        return self.view.options

    @property
    def busy(self) -> bool:
        return self.board.busy

    def show(self, previous: Snapshot[LinesView]) -> None:
        self.tumbled, self._grip = False, None
        self.board.show(self.view, animate=self.snapshot.cause in ("move", "redo"))

    def request(self, request: Request, anchor: FRect | None = None) -> None:
        if request is Request.HINT:
            self.board.select(None)
        super().request(request, anchor)

    def advised(self) -> None:
        if not self.board.selected:
            self._cursor.cell = parse_move(self.advice, self.grid)[1]  # So that Enter takes the advice.

    def animate(self, dt: float) -> None:
        self.board.update(dt, self.shell.settings.fast_balls)

    def hurry(self) -> None:
        self.board.hurry()

    def draw(self, ui: Ui, area: FRect) -> None:
        rect, panel = board_and_panel(area)
        self._draw_board(ui, rect)
        with scrolling(ui, f"panel {self.result_due}", panel) as room:
            (self.draw_result if self.result_due else self.draw_panel)(ui, room)
        self.board.effects.draw(ui, self.place, area)
        self.confetti.draw_over(ui)

    def _draw_board(self, ui: Ui, rect: FRect) -> None:
        self.place = art.fit(ui, rect, self.grid)
        aimed = None if self.result_due else self._cursor.aim(ui, "board", self.place)
        shaken = self.board.draw(ui, rect, aimed, self.tumbled)
        if self.advice:
            self.board.draw_hint(ui, shaken, *parse_move(self.advice, self.grid), aimed)
        draw_cursor(ui, "board", shaken, aimed)

    def _pick(self, cell: Cell) -> None:
        self._grip = None
        if not self.grid.holds(cell):
            return
        self.catch_up()
        selected, anchor, ui = self.board.selected, self.place.rect(cell), self.shell.ui
        piece = self.view.board[self.grid.offset(cell)]
        if self.snapshot.outcome:
            self.refuse("game_over", anchor)
        elif piece == STONE:
            self.refuse("stone", anchor)
        elif piece:
            self.board.select(cell)
            self.shell.notices.clear_bubble()
            ui.audio.play("select")
            if ui.regions.pointer and not ui.regions.by_keyboard:
                self._grip = cell, ui.regions.pointer
        elif selected:
            self.submit(move_text(selected, cell), anchor)
        elif self.advice and cell == parse_move(self.advice, self.grid)[1]:
            self.submit(self.advice, anchor)
        else:
            self.refuse("no_ball", anchor)

    def _drag(self, point: Point) -> None:
        if self._grip and (self.board.carried or math.dist(point, self._grip[1]) > self.place.cell * _SLIP):
            self.board.selected, self.board.carried = self._grip[0], point
            self.shell.ui.redraw()

    def _drop(self, point: Point) -> None:
        """Anywhere but on a free cell, the ball goes back and stays picked."""
        cell, start, moves = self.place.cell_at(point), self.board.selected, self.view.moves
        carried, self.board.carried, self._grip = self.board.carried, None, None
        if carried and start and self.grid.holds(cell) and not self.view.board[self.grid.offset(cell)]:
            self._cursor.cell = cell
            self.submit(move_text(start, cell), self.place.rect(cell))
            if self.view.moves > moves:
                self.board.skip_roll()
