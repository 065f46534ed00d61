"""Solving one puzzle of Color Lines."""

from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.ai.lines.puzzles import Puzzle
from game.ai.lines.solver import Solver
from game.progress.lines_puzzles import best_of, next_puzzle
from game.scenes.games.lines import art, modes
from game.scenes.games.lines.board_scene import BoardScene
from game.scenes.games.lines.puzzles.picker import PickerScene, play
from game.scenes.games.lines.puzzles.wording import IDEAS, moves_text, puzzle_name
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.scenes.wording import help_mark, joined
from game.storage.puzzle_book import Best
from game.table.table import Request, Table
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, ngettext
from game.ui.keys import Key
from game.ui.layout import Stack, around, columns, inset
from game.ui.motion import clamp
from game.ui.scroll import scrolling_stack


class PuzzleScene(BoardScene):
    ending_seconds = 0.6

    def __init__(self, shell: Shell, kind: GameKind, table: Table, puzzle: Puzzle) -> None:
        super().__init__(shell, kind, table)
        self.puzzle, self._book, self._solver = puzzle, shell.store.puzzles, Solver(puzzle.options)
        self._back_to: list[str] | None = None
        """The moves that may stay, when a hint has said to undo the others."""

    @property
    def title(self) -> str:
        return joined(self.kind.title, puzzle_name(self.puzzle))

    @property
    def chapter(self) -> str:
        return _("Puzzles")

    @property
    def _moves(self) -> list[str]:
        record = self.record()
        return [move.text for move in record.moves] if record else []

    def keys(self) -> list[tuple[str, str]]:
        return [*self.kind.keys(), ("R", _("Start over"))]

    def key(self, key: Key) -> bool:
        if key.chord == "r" and not self.snapshot.outcome:
            self._start_over()
            return True
        return super().key(key)

    def back(self) -> None:
        self.shell.go_home()
        self.shell.push(PickerScene(self.shell, self.kind, self.puzzle))

    def request(self, request: Request, anchor: FRect | None = None) -> None:
        super().request(request, anchor)
        if request is Request.HINT and self.local and not self.local.id:
            self.local.keep()  # Or leaving before the first move would wipe the mark.

    def advised(self) -> None:
        moves = self._moves
        if astray := self.puzzle.moves_astray(moves):
            self.advice, self._back_to = None, moves[:-astray]
        else:
            super().advised()

    def _start_over(self) -> None:
        """By undo, so that Redo brings the moves back and a hint stays on the record."""
        for _move in self._moves:
            self.request(Request.UNDO)

    def _trouble(self) -> str:
        moves, kept = self._moves, self._back_to
        if kept is not None and moves[: len(kept)] == kept and (astray := self.puzzle.moves_astray(moves)):
            return ngettext(
                "For the shortest way, undo {n} move.", "For the shortest way, undo {n} moves.", astray
            )
        if self._solver.is_hopeless(self.board.view.board):
            return _("Some balls can never vanish now. Undo, or start over.")
        return ""

    def draw_panel(self, ui: Ui, panel: FRect) -> None:
        rows = Stack(panel)
        again, everything = columns(rows.bottom(theme.CONTROL_HEIGHT + 2, 12), 2, 10)
        offered = (Request.UNDO, Request.REDO, Request.HINT)  # There is no score to finish with.
        self.draw_requests(ui, rows.bottom(theme.CONTROL_HEIGHT, 18), replace(self.snapshot, offered=offered))
        widgets.button(ui, "again", again, _("Start over"), self._start_over, enabled=bool(self.view.moves))
        widgets.button(ui, "puzzles", everything, _("All puzzles"), self.back)
        if rows.rest.height >= 470:
            self._draw_idea(ui, rows.top(230, 16))
            self._draw_moves(ui, rows.rest)
        else:  # The count comes first, as it changes with each move.
            with scrolling_stack(ui, "cards", rows.rest) as cards:
                self._draw_moves(ui, cards.top(226, 12))
                self._draw_idea(ui, cards.top(230))

    def _draw_idea(self, ui: Ui, card: FRect) -> None:
        ui.card(card)
        rows, (name, about) = Stack(inset(card, theme.PADDING, 18)), IDEAS[self.puzzle.idea]
        widgets.caption(ui, puzzle_name(self.puzzle), rows.top(24, 2))
        ui.text(_(name), rows.top(38, 6), theme.HEADING)
        ui.text(modes.goal_text(self.view.options), rows.bottom(22, 6), theme.NOTE.sized(14), "centre")
        line, length = rows.bottom(36), self.puzzle.length
        for place in columns(around(line.center, 36 * length, 36), length, 0):
            art.draw_ball(ui, place.center, 30, 1)
        ui.paragraph(_(about), rows, theme.BODY)

    def _draw_moves(self, ui: Ui, card: FRect) -> None:
        ui.card(card)
        rows, minimum, made = Stack(inset(card, theme.PADDING, 18)), self.puzzle.minimum, self.view.moves
        goal = ngettext("Clear the board in {n} move", "Clear the board in {n} moves", minimum)
        ui.text(goal, rows.top(26), theme.SUBHEADING, "centre")
        foot = rows.bottom(60, 8)
        if trouble := self._trouble():
            ui.paragraph(trouble, Stack(foot), theme.STRONG.sized(15).tinted(theme.ACCENT), "centre")
        else:
            ui.text(self._best_text(), Stack(foot).bottom(24), theme.NOTE.sized(14), "centre")
        middle = Stack(around(rows.rest.center, rows.rest.width, 96))
        style = theme.DISPLAY.sized(56).tinted(theme.BAD if made > minimum else theme.TEXT)
        ui.text(f"{made} / {minimum}", middle.top(68, 4), style, "centre")
        for index, place in enumerate(columns(around(middle.rest.center, 28 * minimum, 20), minimum, 0)):
            ui.disc(place.center, 16, theme.ACCENT if index < made else theme.CONTROL)

    def _best_text(self) -> str:
        if not (best := best_of(self._book, self.puzzle)):
            return ""
        return joined(
            _("Your best: {moves}").format(moves=moves_text(best.figure)), help_mark(False, best.helped)
        )

    def draw_result(self, ui: Ui, panel: FRect) -> None:
        assert self.snapshot.outcome is not None
        height = clamp(panel.height, 446, 476)
        rows = Stack(
            inset(widgets.result_card(ui, around(panel.center, panel.width, height)), 22, height / 2 - 214)
        )
        is_solved, record = self.snapshot.outcome.winner is not None, self.record()
        assert record is not None
        self._draw_verdict(ui, rows, is_solved, record.used_hint)
        home, everything = columns(rows.bottom(38, 12), 2, 10)
        widgets.button(ui, "home", home, _("Home"), self.go_home, "bare", "home")
        widgets.button(ui, "puzzles", everything, _("All puzzles"), self.back, "bare")
        again, replay = columns(rows.bottom(44, 14), 2, 10)
        widgets.button(ui, "rematch", again, _("Try again"), self.rematch)
        widgets.button(ui, "replay", replay, _("Replay"), partial(self.kind.replay, record))
        if following := next_puzzle(self._book, self.puzzle):
            go_on = partial(play, self.shell, self.kind, following)
            widgets.button(ui, "next", rows.bottom(54), _("Next puzzle"), go_on, "accent", default=True)
        else:
            ui.text(
                _("Every puzzle is solved!"), rows.bottom(54), theme.SUBHEADING.tinted(theme.GOOD), "centre"
            )

    def _draw_verdict(self, ui: Ui, rows: Stack, is_solved: bool, helped: bool) -> None:
        made, minimum = self.view.moves, self.puzzle.minimum
        note = ngettext("It can be done in {n} move.", "It can be done in {n} moves.", minimum)
        icon, colour, headline = "check", theme.GOOD, _("Solved!")
        if not is_solved:
            icon, colour, headline = "close", theme.QUIET, _("Not solved")
        elif made == minimum:
            icon, colour, headline, note = (
                "trophy",
                theme.ACCENT,
                _("Perfect!"),
                _("There is no shorter way."),
            )
        ui.icon(icon, rows.top(76, 4).center, colour, 68)
        ui.text(headline, rows.top(52, 4), theme.DISPLAY.sized(40).tinted(colour), "centre")
        ui.text(
            joined(moves_text(made), help_mark(False, helped)), rows.top(30, 4), theme.SUBHEADING, "centre"
        )
        ui.text(note, rows.top(24, 2), theme.NOTE, "centre")
        if best_of(self._book, self.puzzle) != Best(made, helped):
            ui.text(self._best_text(), rows.top(24), theme.NOTE, "centre")
