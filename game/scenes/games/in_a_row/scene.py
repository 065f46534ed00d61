"""Playing Gomoku or tic-tac-toe."""

from functools import partial

from pygame import FRect

from game.core.grid import Cell
from game.rules.in_a_row import RowView
from game.scenes.games.in_a_row.board import Diagram, draw_aim, draw_board
from game.scenes.games.in_a_row.fouls import foul_area
from game.scenes.games.in_a_row.look import Look
from game.scenes.play import panels
from game.scenes.play.game_scene import GameScene
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.table.table import Request, Snapshot, Table
from game.ui import theme, widgets
from game.ui.board import BoardCursor, Placement
from game.ui.context import Ui
from game.ui.i18n import N_, _, ngettext
from game.ui.keys import Key
from game.ui.layout import Stack, around, board_and_panel, columns, inset
from game.ui.motion import clamp
from game.ui.scroll import scroll_area, scrolling

RULE_NAMES = {"freestyle": N_("Freestyle"), "standard": N_("Standard"), "renju": N_("Renju")}
LENGTH_NAMES = {
    3: N_("Three in a row"),
    4: N_("Four in a row"),
    5: N_("Five in a row"),
    6: N_("Six in a row"),
}

_LINE_SECONDS = 0.4
_PAUSE_SECONDS = 0.14
"""Between a move and an instant reply, so that the two can be told apart."""


class RowScene(GameScene[RowView]):
    ending_seconds = 0.5

    def __init__(self, shell: Shell, kind: GameKind, table: Table, look: Look) -> None:
        super().__init__(shell, kind, table)
        self.look = look
        self.place = Placement(self.view.options.grid, FRect(), 1)
        self._cursor = BoardCursor(self._pick, self._undo_here)
        self._age = self._duration
        """Seconds since the last mark began to appear."""

    @property
    def title(self) -> str:
        return self.kind.describe(self.view.options)

    @property
    def _duration(self) -> float:
        return self.look.mark_seconds + (_LINE_SECONDS if self.view.line else _PAUSE_SECONDS)

    @property
    def busy(self) -> bool:
        return self._age < self._duration

    def show(self, previous: Snapshot[RowView]) -> None:
        self.hurry()
        if len(self.view.moves) > len(previous.view.moves):
            self._age = 0
            self.shell.ui.audio.play(self.look.sound(self.view.history[-1].colour))

    def animate(self, dt: float) -> None:
        if self.view.line and self._age < self.look.mark_seconds <= self._age + dt:
            self.shell.ui.audio.play("strike")
        self._age += dt

    def hurry(self) -> None:
        self._age = self._duration

    def key(self, key: Key) -> bool:
        if key.chord == "n":
            self._toggle_numbers()
        return key.chord == "n" or super().key(key)

    def _toggle_numbers(self) -> None:
        self.shell.change(move_numbers=not self.shell.settings.move_numbers)

    def _pick(self, cell: Cell) -> None:
        grid = self.view.options.grid
        if grid.holds(cell):
            self.submit(grid.name(cell), foul_area(self.place, self.view, cell))
        else:
            self.refuse("off_board", self.place.rect(cell))

    def _undo_here(self) -> None:
        pointer = self.shell.ui.regions.pointer
        self.request(Request.UNDO, around(pointer, 20) if pointer else None)

    def draw(self, ui: Ui, area: FRect) -> None:
        board, panel = board_and_panel(area)
        self._draw_board(ui, board)
        with scrolling(ui, f"panel {self.result_due}", panel) as room:
            if self.result_due:
                panels.draw_result(ui, room, self, self._how_it_ended())
            else:
                self._draw_panel(ui, Stack(room))
        self.confetti.draw_over(ui)

    def _draw_board(self, ui: Ui, rect: FRect) -> None:
        view, look = self.view, self.look
        diagram = Diagram(
            view,
            hint=view.options.grid.parse(self.advice) if self.advice else None,
            numbered=self.shell.settings.move_numbers,
            pointed=self._cursor.cell,
            appeared=clamp(self._age / look.mark_seconds),
            struck=(self._age - look.mark_seconds) / _LINE_SECONDS,
        )
        self.place = draw_board(ui, rect, look, diagram)
        playable = view if self.snapshot.my_turn else None
        draw_aim(ui, rect, self.place, look, self._cursor, playable, focus=not self.result_due)

    def _how_it_ended(self) -> str:
        if self.view.line:
            moves = len(self.view.moves)
            return ngettext("{length} in a row in {n} move", "{length} in a row in {n} moves", moves).format(
                length=len(self.view.line)
            )
        is_full = self.snapshot.outcome and self.snapshot.outcome.reason == "board_full"
        return _("The board is full") if is_full else _("Only forbidden points are left")

    def _draw_panel(self, ui: Ui, panel: Stack) -> None:
        self.draw_actions(ui, panel)
        seats, gap = panels.seats_in_order(self), 16 if panel.rest.height > 400 else 8
        for seat in seats if len(self.snapshot.mine) != 1 else reversed(seats):
            colour = self.view.colour_of(seat)
            side = self.look.side_name(colour)
            about = _("Waiting") if self.player_name(seat) == side else side
            badge = partial(self.look.draw_badge, ui, colour=colour)
            panels.draw_player(ui, panel.top(panels.player_height(self, seat), gap), self, seat, about, badge)
        ui.need_height(panel.taken + 108)
        self._draw_moves(ui, panel.rest)

    def _draw_moves(self, ui: Ui, card: FRect) -> None:
        ui.card(card)
        rows, view = Stack(inset(card, 22, min(14, card.height / 12))), self.view
        head = Stack(rows.top(30, 8))
        numbered = self.shell.settings.move_numbers
        toggle = head.right(ui.text_width(_("Numbers"), theme.NOTE.sized(14)) + 64)
        widgets.switch(ui, "numbers", toggle, "", numbered, lambda on: self._toggle_numbers())
        ui.text(_("Numbers"), toggle, theme.NOTE.sized(14))
        widgets.caption(ui, _("Moves"), inset(head.rest, 4, 0))
        if not view.moves:
            ui.text(_("No moves yet"), rows.rest, theme.NOTE.tinted(theme.DISABLED), "centre")
        with scroll_area(ui, "moves", inset(rows.rest, 0, 4), follow_end=True) as lines:
            for first in range(0, len(view.moves), 2):
                line = Stack(lines.top(32))
                if not line.rest.colliderect(ui.visible):
                    continue
                ui.text(str(first + 1), line.left(30, 6), theme.NOTE, "right")
                for index, rect in zip(range(first, len(view.moves)), columns(line.rest, 2, 6), strict=False):
                    if index == len(view.moves) - 1:
                        ui.box(rect, theme.CONTROL, 8)
                    cells = Stack(inset(rect, 10, 0))
                    self.look.draw_badge(ui, cells.left(16, 10).center, 15, view.colour_of_move(index))
                    ui.text(view.options.grid.name(view.moves[index]), cells.rest, theme.BODY.sized(17))
