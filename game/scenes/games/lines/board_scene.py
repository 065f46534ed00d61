"""Playing on one Color Lines board. A subclass draws what stands beside it."""

from abc import abstractmethod

from pygame import FRect

from game.rules.lines import LinesView, parse_move
from game.scenes.games.lines import art
from game.scenes.games.lines.board import LinesBoard
from game.scenes.games.lines.rolling import RollingScene
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.table.table import Request, Snapshot, Table
from game.ui.board import Placement, draw_cursor
from game.ui.context import Ui
from game.ui.layout import board_and_panel
from game.ui.scroll import scrolling


class BoardScene(RollingScene[LinesView]):
    def __init__(self, shell: Shell, kind: GameKind, table: Table) -> None:
        super().__init__(shell, kind, table)
        self.board = LinesBoard(shell.ui, self.view, self.scored)
        self.place = Placement(self.grid, FRect(), 1)
        self.tumbled = False
        """Whether the balls have fallen off, and left only a trace."""

    @abstractmethod
    def draw_panel(self, ui: Ui, panel: FRect) -> None: ...

    @abstractmethod
    def draw_result(self, ui: Ui, panel: FRect) -> None: ...

    @property
    def position(self) -> LinesView:
        return self.view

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

    def draw(self, ui: Ui, area: FRect) -> None:
        rect, panel = board_and_panel(area)
        self._draw_board(ui, rect)
        with scrolling(ui, f"panel {self.result_due}", panel) as room, ui.arriving(self.result_due):
            (self.draw_result if self.result_due else self.draw_panel)(ui, room)
        self.board.effects.draw(ui, self.place, area)
        self.confetti.draw_over(ui)

    def _draw_board(self, ui: Ui, rect: FRect) -> None:
        self.place = art.fit(ui, rect, self.grid)
        is_hinted = self.advice and not self.board.selected
        self._cursor.hint = parse_move(self.advice, self.grid)[1] if is_hinted else None
        aimed = None if self.result_due else self._cursor.aim(ui, "board", self.place)
        shaken = self.board.draw(ui, rect, aimed, self.tumbled)
        if self.advice:
            self.board.draw_hint(ui, shaken, *parse_move(self.advice, self.grid), aimed)
        draw_cursor(ui, "board", shaken, aimed)
