"""The study board's screen."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.ai.coach.threats import Threat
from game.core.grid import Cell
from game.core.tree import Node
from game.rules.study import Study
from game.scenes.games.in_a_row.board import appearing, draw_aim, lit
from game.scenes.games.in_a_row.fouls import foul_area
from game.scenes.games.in_a_row.kind import RowKind
from game.scenes.games.in_a_row.names import RULE_NAMES
from game.scenes.games.in_a_row.study import best_moves, wording
from game.scenes.games.in_a_row.study.autosave import Autosave
from game.scenes.games.in_a_row.study.desk import Desk
from game.scenes.games.in_a_row.study.editor import Editor
from game.scenes.games.in_a_row.study.panel import Panel
from game.scenes.games.in_a_row.study.sheet import draw_sheet
from game.scenes.shell.stack import Scene
from game.scenes.wording import joined
from game.ui.board import BoardCursor, Placement
from game.ui.context import Ui
from game.ui.i18n import _, pgettext
from game.ui.keys import ARROWS, Key
from game.ui.layout import Point, Stack, around, inset
from game.ui.slips import DOUBLE_CLICK_SECONDS

_BAR, _BAR_GAP = 18, 14
_LONGEST_TITLE = 30


class StudyScene(Scene):
    least_height = 0

    def __init__(self, kind: RowKind, study: Study, node: Node | None, study_id: str | None) -> None:
        super().__init__(kind.shell)
        self.shell, self.look, self.game = kind.shell, kind.look, kind.name
        self.desk = Desk(kind, Editor(study, node))
        self.panel = Panel(self.desk)
        self.place = Placement(study.options.grid, FRect(), 1)
        self.share = self.desk.share
        self._autosave = Autosave(self.shell.store.library.studies, self.desk.editor, study_id)
        self._cursor = BoardCursor(self._pick, self._right_click, self._drag)
        self._turned = 0.0
        self._picked: tuple[Cell | None, float] = None, 0

    @property
    def title(self) -> str:
        study = self.desk.editor.study
        name = study.title if len(study.title) <= _LONGEST_TITLE else f"{study.title[:_LONGEST_TITLE]}…"
        size = f"{study.options.width}×{study.options.height}"
        return joined(name or _("Study"), _(RULE_NAMES[study.options.rule]), size)

    def keys(self) -> list[tuple[str, str]]:
        return [
            (_("Left, Right"), _("One move back or on")),
            (_("Up, Down"), _("Another variation")),
            (_("Home, End"), _("The start, the end")),
            (_("Space"), _("Stop or start the analysis")),
            ("Ctrl+P", _("Make this the main line")),
            ("Delete", _("Delete this move and what follows")),
            ("Ctrl+Z", _("Undo")),
            ("Ctrl+Y", _("Redo")),
            ("Ctrl+B", pgettext("study", "Set up")),
            ("Ctrl+F", _("Find a win")),
            ("Ctrl+C", _("Copy a text diagram")),
        ]

    def update(self, dt: float) -> None:
        desk, ui = self.desk, self.shell.ui
        if self.shell.session and self.shell.session.playing:  # A rematch has begun behind it.
            self.shell.pop()
            return
        desk.follow()
        desk.jobs.update()
        desk.analysis.update()
        self._autosave.update(dt, ui.time - ui.input_at)

    def key(self, key: Key) -> bool:
        desk, editor = self.desk, self.desk.editor
        actions: dict[str, Callable[[], object]] = {"ctrl+c": desk.copy_diagram}
        if not desk.proof:
            actions |= {"ctrl+z": editor.undo, "ctrl+y": editor.redo, "ctrl+shift+z": editor.redo}
            actions |= {"ctrl+b": desk.toggle_set_up, "ctrl+f": desk.find_win}
        if not (desk.proof or desk.set_up):
            actions |= {"space": desk.analysis.toggle, "ctrl+p": editor.promote}
            actions |= {"delete": desk.delete, "backspace": desk.delete}  # A Mac's Delete is Backspace.
        if key.chord in actions and not key.repeated:
            desk.attempt(actions[key.chord], around(self.place.area.center, 0))
        # Away from the tree, the arrows move the focus.
        return key.chord in actions or (key.name not in ARROWS and desk.move_by_key(key))

    def back(self) -> None:
        if self.shell.ui.regions.typing:
            self.desk.stop_writing()
        elif self.desk.proof or self.desk.set_up:
            self.desk.to_study()
        else:
            super().back()

    def close(self) -> None:
        self.desk.jobs.cancel()
        if self.shell.settings.engines:
            self.desk.jobs.worker.close()  # An idle engine may hold much memory.
        self._autosave.close()

    def _wheel(self, turn: float) -> None:
        """A touchpad sends fractions of a turn, which add up to steps."""
        self._turned -= turn
        if steps := int(self._turned):
            self._turned -= steps
            self.desk.attempt(partial(self.desk.walk.step, steps))

    def _pick(self, cell: Cell) -> None:
        desk, now, (last, at) = self.desk, self.shell.ui.time, self._picked
        self._picked = cell, now
        # In a set-up, the second half of a double click would take the stone away again.
        if not self.place.grid.holds(cell) or (
            desk.set_up and cell == last and now - at < DOUBLE_CLICK_SECONDS
        ):
            return
        if desk.set_up:
            desk.attempt(partial(desk.set_up.press, cell))
        elif node := desk.walk.played_at(cell):
            desk.go(node)
        else:
            desk.play(cell, foul_area(self.place, desk.walk.view, cell))

    def _drag(self, point: Point) -> None:
        cell = self.place.cell_at(point)
        if self.desk.set_up and cell != self._cursor.cell and self.place.grid.holds(cell):
            self._cursor.cell = cell
            self.desk.attempt(partial(self.desk.set_up.drag, cell))

    def _right_click(self) -> None:
        if self.desk.set_up and (point := self.shell.ui.regions.pointer):
            self.desk.attempt(partial(self.desk.set_up.erase, self.place.cell_at(point)))
        else:
            self._wheel(1)

    def draw(self, ui: Ui, area: FRect) -> None:
        desk = self.desk
        desk.follow()
        bar, board, side = _lay_out(area)
        remark, threat = wording.remark(self.look, desk.walk)
        best_moves.draw_bar(ui, bar, self.look, desk.black_chance)
        self._draw_board(ui, board, None if desk.set_up or desk.walk.node.comment else threat)
        if desk.set_up:
            desk.set_up.draw(ui, side)
        else:
            self.panel.draw(ui, side, remark)

    def _draw_board(self, ui: Ui, rect: FRect, threat: Threat | None) -> None:
        desk, sheet = self.desk, self.desk.sheet
        line = best_moves.pointed_line(ui, desk.rows)
        pointed = self._cursor.cell if ui.focused("board") else None
        diagram = sheet.diagram._replace(line=line, lights=() if line else lit(threat), pointed=pointed)
        self.place = draw_sheet(
            ui, rect, self.look, sheet._replace(diagram=appearing(ui, self.look, diagram))
        )
        takes_moves = not (desk.set_up or desk.walk.is_over)
        draw_aim(ui, rect, self.place, self.look, self._cursor, desk.walk.view if takes_moves else None)
        if board := ui.regions.find("board"):
            board.wheel = self._wheel


def _lay_out(area: FRect) -> tuple[FRect, FRect, FRect]:
    """The bar, the board and the panel."""
    is_tall = area.height > 600
    room = inset(area, 24 if area.width > 1100 else 14, 24 if is_tall else 12)
    gap = 24 if room.width > 1100 else 16
    width = room.width - _BAR - _BAR_GAP - gap
    side = min(room.height, width - (384 if is_tall else 420))
    panel = min(460, width - side)
    row = Stack(around(room.center, room.width - width + side + panel, max(side, min(room.height, 660))))
    bar, board = row.left(_BAR, _BAR_GAP), row.left(side, gap)
    return around(bar.center, _BAR, side), around(board.center, side), row.rest
