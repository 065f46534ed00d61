"""Playing Gomoku or tic-tac-toe."""

from functools import partial

from pygame import FRect

from game.core.grid import Cell
from game.rules.in_a_row import PASSES, RowView
from game.scenes.games.in_a_row.board import Diagram, draw_aim, draw_board
from game.scenes.games.in_a_row.fouls import foul_area
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.move_list import draw_moves, toggle_numbers
from game.scenes.games.in_a_row.notes import Note, draw_note, hint_note, note_height, warning_note
from game.scenes.games.in_a_row.opening import card
from game.scenes.games.in_a_row.opening_marks import draw_twins, refusal_area
from game.scenes.play import panels
from game.scenes.play.game_scene import GameScene
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.table.local import LocalTable
from game.table.table import Request, Snapshot, Table
from game.ui import theme
from game.ui.board import BoardCursor, Placement
from game.ui.context import Ui
from game.ui.i18n import _, ngettext
from game.ui.keys import Key
from game.ui.layout import Stack, around, board_and_panel
from game.ui.motion import clamp
from game.ui.scroll import scrolling

_LEAST_MOVES = 108
"""The height that the list of moves needs."""
_LINE_SECONDS = 0.4
_STEP_SECONDS = 0.45
"""For a step of an opening, so that a run of them can be followed."""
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
        self._pause = 0.0
        self._earlier: RowView | None = None
        """A position from the list of moves, while it is shown in place of the present one."""

    @property
    def title(self) -> str:
        return self.kind.describe(self.view.options)

    @property
    def chapter(self) -> str:
        return _("Openings") if self.view.opening else ""

    @property
    def _duration(self) -> float:
        return self.look.mark_seconds + (_LINE_SECONDS if self.view.line else _PAUSE_SECONDS)

    @property
    def busy(self) -> bool:
        return self._age < self._duration or self._pause > 0

    @property
    def note(self) -> Note | None:
        if self._earlier:
            text = _("After move {number}. Click the board to go back to the game.")
            return Note(text.format(number=self._shown), "eye", theme.ACCENT)
        if self.view.step:
            return None
        if self._hint:
            return hint_note(self.view, self._hint)
        news = card.news_of(self)
        return self._warning or (Note(news, "turn", theme.ACCENT) if news else None)

    @property
    def _hint(self) -> Cell | None:
        """A hint that is a word lights its button."""
        is_point = self.advice and self.advice.isalnum() and not self.advice.isalpha()
        return self.view.options.grid.parse(self.advice) if is_point else None

    @property
    def _warning(self) -> Note | None:
        """Only in an ordinary game on this machine: a challenge would lose a star by it."""
        wanted = self.local and self.shell.settings.warn_of_threats and self.snapshot.my_turn
        return warning_note(self.view, self.look) if wanted and not self.view.step else None

    @property
    def _shown(self) -> int:
        return len((self._earlier or self.view).moves)

    def update(self, dt: float) -> None:
        super().update(dt)
        if isinstance(self.table, LocalTable) and self._warning:
            self.table.note_hint()

    def advised(self) -> None:
        self._earlier = None
        self._cursor.cell = self._hint or self._cursor.cell

    def show(self, previous: Snapshot[RowView]) -> None:
        self.hurry()
        if self.view != previous.view or self.snapshot.outcome:
            self._earlier = None
        if len(self.view.moves) > len(previous.view.moves):
            self._age = 0
            self.shell.ui.audio.play(self.look.sound(self.view.history[-1].colour))
        elif self.snapshot.cause == "move":
            self.shell.ui.audio.play("select")
        if self.snapshot.cause == "move" and previous.view.step:
            self._pause = _STEP_SECONDS
            self.shell.notices.clear_bubble()

    def animate(self, dt: float) -> None:
        if self.view.line and self._age < self.look.mark_seconds <= self._age + dt:
            self.shell.ui.audio.play("strike")
        self._age += dt
        self._pause -= dt

    def hurry(self) -> None:
        self._age, self._pause = self._duration, 0

    def key(self, key: Key) -> bool:
        if key.chord == "n":
            toggle_numbers(self.shell)
        elif key.chord in ("page_up", "page_down") and not self.snapshot.outcome:
            self._look_back(max(1, self._shown + (1 if key.chord == "page_down" else -1)))
        else:
            return super().key(key)
        return True

    def back(self) -> None:
        if self._earlier:
            self._look_back(len(self.view.moves))
        else:
            super().back()

    def _look_back(self, moves: int) -> None:
        self.shell.ui.audio.play("step")
        self._earlier = self.view.before(moves).as_view() if moves < len(self.view.moves) else None

    def _pick(self, cell: Cell) -> None:
        grid = self.view.options.grid
        if self._earlier:
            self._look_back(len(self.view.moves))
        elif grid.holds(cell):
            area = refusal_area(self.place, self.view, cell) or foul_area(self.place, self.view, cell)
            self.submit(grid.name(cell), area)
        else:
            self.refuse("off_board", self.place.rect(cell))

    def _undo_here(self) -> None:
        pointer = self.shell.ui.regions.pointer
        self.request(Request.UNDO, around(pointer, 20) if pointer else None)

    def draw(self, ui: Ui, area: FRect) -> None:
        board, panel = board_and_panel(area)
        self._draw_board(ui, board)
        with scrolling(ui, f"panel {self.result_due}", panel) as room, ui.arriving(self.result_due):
            if self.result_due:
                panels.draw_result(ui, room, self, self._how_it_ended())
            else:
                self._draw_panel(ui, Stack(room))
        self.confetti.draw_over(ui)

    def _draw_board(self, ui: Ui, rect: FRect) -> None:
        view, look = self.view, self.look
        diagram = Diagram(
            view,
            hint=self._hint,
            lights=note.lights if (note := self.note) else (),
            numbered=self.shell.settings.move_numbers,
            pointed=self._cursor.cell,
            appeared=clamp(self._age / look.mark_seconds),
            struck=(self._age - look.mark_seconds) / _LINE_SECONDS,
        )
        if self._earlier:
            diagram = Diagram(self._earlier, numbered=diagram.numbered)
        self.place = draw_board(ui, rect, look, diagram)
        playable = view if self.snapshot.my_turn and not self._earlier else None
        self._cursor.hint = self._hint if playable else None
        draw_aim(ui, rect, self.place, look, self._cursor, playable, focus=not self.result_due)
        if playable and self._cursor.cell:
            draw_twins(ui, self.place, look, view, self._cursor.cell)

    def draw_own_action(self, ui: Ui, row: Stack) -> None:
        if self.view.options.allows_passes and self.snapshot.mine:
            card.draw_pass(ui, row.right(ui.text_width(_("Pass"), theme.STRONG) + 36, 10), self)

    def _how_it_ended(self) -> str:
        if self.view.line:
            moves = len(self.view.moves)
            return ngettext("{length} in a row in {n} move", "{length} in a row in {n} moves", moves).format(
                length=len(self.view.line)
            )
        if self.snapshot.outcome and self.snapshot.outcome.reason == PASSES:
            return _("Both players passed")
        is_full = self.snapshot.outcome and self.snapshot.outcome.reason == "board_full"
        return _("The board is full") if is_full else _("Only forbidden points are left")

    def _draw_panel(self, ui: Ui, panel: Stack) -> None:
        """The buttons come last, so that Tab goes from the board to an opening's choices."""
        whole = Stack(panel.rest)
        self.take_action_rows(panel)
        self._draw_cards(ui, panel)
        self.draw_actions(ui, whole)

    def _draw_cards(self, ui: Ui, panel: Stack) -> None:
        seats, gap = panels.seats_in_order(self), 16 if panel.rest.height > 400 else 8
        for seat in seats if len(self.snapshot.mine) != 1 else reversed(seats):
            colour = self.view.colour_of(seat)
            side = self.look.side_name(colour)
            about = _("Waiting") if self.player_name(seat) == side else side
            badge = partial(self.look.draw_badge, ui, colour=colour)
            panels.draw_player(ui, panel.top(panels.player_height(self, seat), gap), self, seat, about, badge)
        note, least, step = self.note, _LEAST_MOVES, self.view.step
        if step and not note and not self.snapshot.outcome:
            ui.need_height(panel.taken + card.draw_step(ui, panel.rest, self, self.look, step))
            return
        if note:  # Under the list, so that a move that is clicked stays under the pointer.
            draw_note(ui, panel.bottom(note_height(ui, note, panel.rest.width), gap), note)
            least = 0  # In a low window the note takes the list's place.
        ui.need_height(panel.taken + least)
        if panel.rest.height >= _LEAST_MOVES or not note:
            draw_moves(ui, panel.rest, self.shell, self.look, self.view, self._shown, self._look_back)
