"""The puzzle screen: a board to solve, beside the list."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.ai.coach.findings import Finding, Query
from game.ai.coach.puzzles import Puzzle
from game.ai.coach.review import ending
from game.ai.coach.solving import Solving, Stage
from game.core.colour import Colour
from game.core.errors import Refusal
from game.core.grid import Cell
from game.core.record import Record
from game.progress.events import Finished
from game.progress.row_puzzles import keep_missed, unsearched
from game.rules.catalogue import replay
from game.rules.in_a_row import RowView
from game.scenes.exchange.studying import draw_study_button
from game.scenes.games.in_a_row.board import Diagram, appearing, draw_aim, draw_board
from game.scenes.games.in_a_row.fouls import foul_area
from game.scenes.games.in_a_row.kind import RowKind
from game.scenes.games.in_a_row.puzzles.shelf import Shelf, group_name
from game.scenes.games.in_a_row.puzzles.wording import about_puzzle
from game.scenes.games.in_a_row.review.card import draw_card
from game.scenes.games.in_a_row.review.coach import Coach
from game.scenes.games.in_a_row.review.playing_on import record_of
from game.scenes.shell.buttons import Button
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Scene
from game.scenes.wording import joined, refusal_text
from game.table.seats import own_seat
from game.ui import theme, widgets
from game.ui.board import BoardCursor, Placement
from game.ui.confetti import Confetti
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.keys import Key
from game.ui.layout import Stack, around, board_and_panel, inset
from game.ui.scroll import scrolling_stack

_WARM_UP_AFTER = 2.5
"""Seconds. The prover is needed only for a move off the stored solution."""


class PuzzleScene(Scene):
    least_height = 0

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shell = shell
        self._book = shell.store.puzzles
        self._kinds = {name: kind for name, kind in shell.games.items() if isinstance(kind, RowKind)}
        self.shelf, self.coach = Shelf(self._book), Coach(shell)
        self._cursor = BoardCursor(self._pick, self._undo)
        self._confetti = Confetti()
        self._unsearched = unsearched(shell.store.library, self._book)
        self._begin(Solving(self.shelf.next_unsolved(), self._happened))
        self._warm_up_at: float | None = shell.ui.time + _WARM_UP_AFTER

    @property
    def title(self) -> str:
        return joined(self._kind.describe(self.solving.puzzle.options), _("Puzzles"))

    @property
    def _kind(self) -> RowKind:
        return self._kinds[self.solving.puzzle.game]

    def record(self) -> Record:
        return record_of(self._kind.name, self.solving.view)

    def note_help(self) -> bool:
        counts = self.solving.stage != "solved"
        self.solving.helped |= counts
        return counts

    def keys(self) -> list[tuple[str, str]]:
        return [
            (_("Arrows"), _("Move the cursor")),
            (_("Enter, Space"), _("Make the move")),
            ("Ctrl+Z", _("Undo")),
            ("H", _("Hint")),
            ("N", _("Next puzzle")),
        ]

    def update(self, dt: float) -> None:
        if self._confetti.moving:
            self.shell.ui.redraw()
        self._confetti.update(dt)
        self.coach.follow("refute" if self.solving.puzzle.threat else "resist", self.solving)
        self.coach.update()
        self.solving.update(dt)
        if self.coach.job is None and not self.coach.failed:
            self._use_idle_time()

    def _use_idle_time(self) -> None:
        if self._unsearched:
            record = self._unsearched[0]
            view: RowView = replay(record).view(None)
            query = Query.about(view, after=ending(view), seat=own_seat(record.players) or 0)
            self.coach.ask("find_missed", query, partial(self._searched, view))
        elif self._warm_up_at is not None and self.shell.ui.time > self._warm_up_at:
            self._warm_up_at = None
            self.coach.ask("warm_up", Query(self.solving.puzzle.options, ()))

    def key(self, key: Key) -> bool:
        actions = {"h": self._hint, "ctrl+z": self._undo, "n": self._next}
        if key.chord in actions:
            actions[key.chord]()
        return key.chord in actions

    def close(self) -> None:
        self.coach.cancel()

    def choose(self, puzzle: Puzzle) -> None:
        self._confetti.clear()
        if self.coach.job in ("resist", "refute"):
            self.coach.cancel()
        self._begin(self.solving.turn_to(puzzle))
        self.shell.notices.clear_bubble()
        self.shell.ui.regions.focus = None

    def _begin(self, solving: Solving) -> None:
        self.solving, puzzle = solving, solving.puzzle
        self.game, self.shelf.tab = puzzle.game, self.shelf.place_of(puzzle)[0]
        self.place = Placement(puzzle.options.grid, FRect(), 1)
        self._cursor.cell = puzzle.cells[-1] if puzzle.cells else None

    def _next(self) -> None:
        self.shell.ui.audio.play("step")
        self.choose(self.shelf.next_unsolved(self.solving.puzzle))

    def _searched(self, view: RowView, missed: dict[int, Finding]) -> None:
        if keep_missed(self._book, self._unsearched.pop(0), view, missed):
            self.shelf.reload_own()

    def _happened(self, stage: Stage) -> None:
        ui, solving = self.shell.ui, self.solving
        ui.redraw()
        ui.audio.play("refuse" if stage == "wrong" else self._kind.look.sound(solving.view.turn.other))
        if stage == "solved":
            self._book.solve(solving.puzzle, "helped" if solving.helped else "alone")
            self.shell.progress.finish(Finished.puzzle("gomoku", solving.puzzle.id, solving.helped))
            ui.audio.play("win")
            if not solving.helped and not ui.reduce_motion:
                self._confetti.throw()

    def _attempt(self, action: Callable[[], None], anchor: FRect) -> bool:
        self.shell.notices.clear_bubble()
        try:
            action()
        except Refusal as refusal:
            self.shell.refuse(refusal_text(refusal.code), anchor)
            return False
        return True

    def _pick(self, cell: Cell) -> None:
        self._attempt(partial(self.solving.play, cell), foul_area(self.place, self.solving.view, cell))

    def _undo(self) -> None:
        if self._attempt(self.solving.undo, around(self.place.area.center, 0)):
            self.shell.ui.audio.play("undo")
            self.shell.ui.regions.focus = None

    def _hint(self) -> None:
        if self.solving.stage != "solved":
            self.solving.ask_hint()
            self.shell.ui.audio.play("hint")
            self._cursor.cell, self.shell.ui.regions.focus = self.solving.hint, None

    def draw(self, ui: Ui, area: FRect) -> None:
        board, side = board_and_panel(area)
        solving, look = self.solving, self._kind.look
        sides = [look.side_name(colour) for colour in Colour]
        remark = about_puzzle(solving, sides, self.coach.activity(_("Thinking…")))
        diagram = self._diagram()._replace(lights=remark.lights, pointed=self._cursor.cell)
        self.place = draw_board(ui, board, look, appearing(ui, look, diagram))
        can_move = solving.view if solving.stage == "to_move" else None
        self._cursor.hint = solving.hint
        draw_aim(ui, board, self.place, look, self._cursor, can_move, focus=solving.stage != "solved")
        with scrolling_stack(ui, "panel", side, 340) as panel:
            self._draw_head(ui, panel.top(64, 14))
            sign = draw_card(ui, panel, remark, self._choices())
            if remark.tone == "plain":
                look.draw_badge(ui, sign, 26, solving.colour)
            note = _("Looking through your games…") if self._unsearched and not self.coach.failed else ""
            self.shelf.draw(ui, panel.rest, solving.puzzle, self.choose, note)
        self._confetti.draw_over(ui)

    def _diagram(self) -> Diagram:
        solving, found = self.solving, self.solving.refutation
        if solving.stage == "wrong":
            return Diagram(solving.view, theme.BAD, found.line or ((found.best,) if found.best else ()))
        return Diagram(solving.view, hint=solving.hint)

    def _draw_head(self, ui: Ui, rect: FRect) -> None:
        ui.card(rect)
        row = Stack(inset(rect, 12, 10))
        widgets.button(ui, "leave", row.left(38, 6), "", self.back, "bare", "left", tip=_("Back"))
        widgets.button(ui, "skip", row.right(38, 6), "", self._next, "bare", "last", tip=_("Next puzzle"))
        if self._kind.can_study:
            draw_study_button(ui, row.right(38, 4), self.shell)
        group, index = self.shelf.place_of(self.solving.puzzle)
        ui.text(
            joined(group_name(group), _("Puzzle {number}").format(number=index + 1)),
            row.rest,
            theme.SUBHEADING,
        )

    def _choices(self) -> list[Button]:
        solving, hint = self.solving, Button("hint", _("Hint"), self._hint)
        if solving.stage == "solved":
            again = Button("again", _("Once more"), partial(self.choose, solving.puzzle))
            return [Button("next", _("Next puzzle"), self._next).as_main(), again]
        if solving.stage == "wrong":
            return [Button("retry", _("Try again"), self._undo).as_main(), hint]
        return [Button("undo", _("Undo"), self._undo, enabled=solving.moves_made > 0), hint]
