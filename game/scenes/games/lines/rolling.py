"""Moving the balls of a Color Lines board, by clicks, drags or keys."""

import math
from abc import abstractmethod

from game.core.grid import Cell, Grid
from game.core.rules import ViewT
from game.rules.lines import LinesView, move_text, parse_move
from game.rules.lines.pieces import STONE
from game.scenes.games.lines.board import LinesBoard
from game.scenes.play.game_scene import GameScene
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.table.table import Table
from game.ui.board import BoardCursor, Placement
from game.ui.layout import Point

_SLIP = 0.45
"""How far a press may wander, in cells, and still be a click."""


class RollingScene(GameScene[ViewT]):
    board: LinesBoard
    place: Placement

    def __init__(self, shell: Shell, kind: GameKind, table: Table) -> None:
        super().__init__(shell, kind, table)
        self._cursor = BoardCursor(self._pick, lambda: self.board.select(None), self._drag, self._drop)
        self._grip: tuple[Cell, Point] | None = None
        """The ball under a held button, and where it was pressed."""

    @property
    @abstractmethod
    def position(self) -> LinesView:
        """The one in which the player's next move is made."""

    @property
    def grid(self) -> Grid:
        return self.position.options.grid

    def hurry(self) -> None:
        self.board.hurry()

    def _pick(self, cell: Cell) -> None:
        self._grip = None
        if not self.grid.holds(cell):
            return
        self.catch_up()
        selected, anchor, ui = self.board.selected, self.place.rect(cell), self.shell.ui
        piece = self.position.board[self.grid.offset(cell)]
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
        cell, start, moves = self.place.cell_at(point), self.board.selected, self.position.moves
        carried, self.board.carried, self._grip = self.board.carried, None, None
        if carried and start and self.grid.holds(cell) and not self.position.board[self.grid.offset(cell)]:
            self._cursor.cell = cell
            self.submit(move_text(start, cell), self.place.rect(cell))
            if self.position.moves > moves:
                self.board.skip_roll()
