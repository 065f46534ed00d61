"""Solving a fleet puzzle."""

from collections import Counter
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.ai.fleet_puzzle import Deduction
from game.core.grid import Cell
from game.progress.fleet_puzzles import Solved, solved_by_variant
from game.rules.fleet_puzzle import FLEET_PUZZLE, REVEAL, Mark, PuzzleView, move_text
from game.scenes.games.fleet_puzzle.board import draw_puzzle
from game.scenes.games.fleet_puzzle.marking import Marking
from game.scenes.games.fleet_puzzle.wording import deduction_text, kind_name, mark_names
from game.scenes.games.sea_battle.ships import draw_model
from game.scenes.play.game_scene import GameScene
from game.scenes.shell.dialogs import Confirm
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.scenes.wording import help_mark, joined, time_text
from game.table.table import Request, Snapshot, Table
from game.ui import theme, widgets
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.i18n import _, ngettext
from game.ui.layout import Stack, around, board_and_panel, columns, inset
from game.ui.motion import clamp
from game.ui.scroll import scroll_area, scrolling

_SOUNDS = {"ship": "ship-drop", "water": "toggle", "clear": "ship-lift"}
_LONGEST_TICK = 1
"""Seconds. A longer frame means that the computer slept, which does not count as solving time."""

_REASON = theme.Role("sea.reason")


class PuzzleScene(GameScene[PuzzleView]):
    def __init__(self, shell: Shell, kind: GameKind, table: Table) -> None:
        super().__init__(shell, kind, table)
        self.marking = Marking(shell.ui, self.view, self._mark, self.refuse)
        self._seconds = float(self.view.seconds)

    @property
    def title(self) -> str:
        return self.kind.describe(self.view.options)

    @property
    def busy(self) -> bool:
        return False

    def hurry(self) -> None:
        pass

    def animate(self, dt: float) -> None:
        if not (self.snapshot.outcome or self.shell.overlays):
            before, self._seconds = int(self._seconds), self._seconds + min(dt, _LONGEST_TICK)
            if int(self._seconds) != before:
                self.shell.ui.redraw()

    def show(self, previous: Snapshot[PuzzleView]) -> None:
        self.marking.view = self.view

    def _mark(self, mark: Mark, cells: list[Cell]) -> None:
        self.shell.ui.audio.play(_SOUNDS[mark])
        move = move_text(self.view.options.grid, mark, cells, int(self._seconds))
        self.submit(move, self.marking.place.rect(cells[0]))

    def request(self, request: Request, anchor: FRect | None = None) -> None:
        """Asking for a hint again marks the cells of the one on show."""
        if request is Request.HINT and self.advice and self.advice.cells:
            self._mark(self.advice.mark, list(self.advice.cells))
        elif self.snapshot.outcome:
            self.refuse("game_over", anchor)  # Or Undo would take back a look at the solution.
        elif request is Request.RESIGN:
            reveal = partial(self.submit, REVEAL, self.marking.place.area)
            text = _("The puzzle will not count as solved.")
            self.shell.open(Confirm(self.shell, _("Show the solution?"), text, _("Show it"), reveal))
        else:
            super().request(request, anchor)

    def draw(self, ui: Ui, area: FRect) -> None:
        board, panel = board_and_panel(area)
        self._draw_board(ui, board)
        with scrolling(ui, f"panel {self.result_due}", panel) as room, ui.arriving(self.result_due):
            (self._draw_result if self.result_due else self._draw_panel)(ui, room)
        self.confetti.draw_over(ui)

    def _draw_board(self, ui: Ui, board: FRect) -> None:
        place = draw_puzzle(ui, board, self.marking.preview)
        if self.advice:
            _draw_deduction(ui, place, self.advice)
        if not self.snapshot.outcome:
            self.marking.take_input(ui, place)

    def _draw_panel(self, ui: Ui, panel: FRect) -> None:
        ui.card(panel)
        rows, options = Stack(inset(panel, theme.PADDING, 22)), self.view.options
        head = Stack(rows.top(36, 10))
        ui.text(
            time_text(int(self._seconds)), head.right(72, 4), theme.SUBHEADING.tinted(theme.QUIET), "right"
        )
        ui.text(kind_name(options.size, options.grade), head.rest, theme.HEADING)
        unfound = () if self.view.fleet else self.marking.preview.unfound()
        spare = rows.rest.height - 384
        if spare >= 96 or not self.advice:  # In a low panel a hint takes the fleet's place.
            draw_fleet(ui, rows.top(clamp(spare, 96, 200), 14), self.view.clues.ships, unfound)
        self._draw_tools(ui, rows.top(theme.CONTROL_HEIGHT, 14))
        give_up, new = columns(rows.bottom(theme.CONTROL_HEIGHT + 2, 12), 2, 10)
        offered = tuple(request for request in self.snapshot.offered if request is not Request.RESIGN)
        self.draw_requests(ui, rows.bottom(theme.CONTROL_HEIGHT, 18), replace(self.snapshot, offered=offered))
        widgets.button(ui, "resign", give_up, _("Solution"), partial(self.request, Request.RESIGN))
        self.draw_way_out(ui, new)
        if self.advice:
            self._draw_advice(ui, rows.rest, self.advice)
        elif ui.regions.by_keyboard:
            ui.paragraph(_("Enter marks a ship and Space marks water. Shift and an arrow draw on."), rows)
        else:
            ui.paragraph(
                _(
                    "The counts tell the ship cells in each line. "
                    "Click or drag to mark; right-click for the other."
                ),
                rows,
            )
        ui.need_height(rows.taken + 44)

    def _draw_tools(self, ui: Ui, rect: FRect) -> None:
        tools: dict[Mark, str] = {mark: name for mark, name in mark_names().items() if mark != "clear"}
        widgets.segmented(ui, "tool", rect, tools, self.marking.tool, self._choose_tool)

    def _choose_tool(self, tool: Mark) -> None:
        self.marking.tool = tool

    def _draw_advice(self, ui: Ui, rect: FRect, step: Deduction) -> None:
        ui.box(rect, theme.WELL, outline=theme.ACCENT, width=1.5)
        rows = Stack(inset(rect, 14, 10))
        if step.cells:
            label = _("Take them back") if step.mark == "clear" else _("Mark it for me")
            widgets.button(
                ui, "apply", rows.bottom(34, 4).move(0, -2), label, partial(self.request, Request.HINT)
            )
        text = deduction_text(step)
        with scroll_area(ui, "advice", rows.rest) as lines:
            ui.paragraph(text, lines, theme.BODY)

    def _solved(self) -> Solved | None:
        return solved_by_variant(self.shell.store.puzzles).get(FLEET_PUZZLE.variant(self.view.options))

    def _draw_result(self, ui: Ui, panel: FRect) -> None:
        is_solved = self.snapshot.outcome is not None and self.snapshot.outcome.winner is not None
        card = widgets.result_card(ui, around(panel.center, panel.width, 430 if is_solved else 320))
        rows, options = Stack(inset(card, theme.PADDING, 28)), self.view.options
        headline = theme.DISPLAY.sized(36).tinted(theme.ACCENT if is_solved else theme.TEXT)
        ui.text(_("Fleet found!") if is_solved else _("The solution"), rows.top(54), headline, "centre")
        ui.text(kind_name(options.size, options.grade), rows.top(28, 6), theme.NOTE.sized(17), "centre")
        if is_solved and (solved := ui.remember("solved", self._solved)):
            ui.text(time_text(self.view.seconds), rows.top(58), theme.DISPLAY.sized(46), "centre")
            best = _("Best: {time}").format(time=time_text(solved.best.figure))
            mark = help_mark(solved.best.used_undo, solved.best.helped)
            ui.text(joined(best, mark), rows.top(24), theme.STRONG, "centre")
            count = ngettext("{n} puzzle solved", "{n} puzzles solved", solved.puzzles)
            ui.text(count, rows.top(24), theme.NOTE, "centre")
        home = rows.bottom(36, 14).move(0, 6)
        replay, new = columns(rows.bottom(44, 16), 2, 10)
        widgets.button(ui, "next", rows.bottom(54), _("Next puzzle"), self.rematch, "accent", default=True)
        if record := self.record():
            widgets.button(ui, "replay", replay, _("Replay"), partial(self.kind.replay, record))
        widgets.button(ui, "new", new, _("Options"), self.new_game)
        widgets.button(ui, "home", home, _("Home"), self.go_home, "bare", "home")


def _draw_deduction(ui: Ui, place: Placement, step: Deduction) -> None:
    for cell in step.because:
        ui.box(inset(place.rect(cell), 1), _REASON, 7, opacity=0.28)
        if edge := ui.theme.edge(_REASON):
            ui.box(inset(place.rect(cell), 2), None, 7, edge, 2)
    for cell in step.cells:
        ui.box(inset(place.rect(cell), 2), None, 8, theme.BAD if step.mark == "clear" else theme.ACCENT, 3.5)


def draw_fleet(ui: Ui, rect: FRect, ships: tuple[int, ...], unfound: tuple[int, ...]) -> None:
    """A row for each length. The ships that are found are dim and ticked."""
    ui.box(rect, theme.WELL)
    counts, room = Counter(ships), inset(rect, 12, 8)
    height = room.height / len(counts)
    cell = min(height - 4, 40, *(room.width / (count * (length + 0.3)) for length, count in counts.items()))
    rows = Stack(room)
    for length, count in counts.items():
        row = Stack(around(rows.top(height).center, count * (length + 0.3) * cell, height))
        for index in range(count):
            centre, is_found = row.left((length + 0.3) * cell).center, index < count - unfound.count(length)
            draw_model(ui, centre, length, cell, opacity=0.25 if is_found else 1)
            if is_found:
                ui.icon("check", centre, theme.GOOD, cell * 0.8)
