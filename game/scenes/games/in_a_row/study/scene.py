"""The study board's screen."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.ai.coach.threats import Threat
from game.core.colour import Colour
from game.core.errors import Refusal
from game.core.grid import Cell
from game.core.tree import Node
from game.rules.study import Study
from game.scenes.games.in_a_row.board import Diagram, appearing, draw_aim, lit
from game.scenes.games.in_a_row.fouls import foul_area
from game.scenes.games.in_a_row.kind import RowKind
from game.scenes.games.in_a_row.scene import RULE_NAMES
from game.scenes.games.in_a_row.study import best_moves, comment, proof_words, wording
from game.scenes.games.in_a_row.study.analysis import Analysis, Jobs
from game.scenes.games.in_a_row.study.editor import Editor
from game.scenes.games.in_a_row.study.keeper import Keeper
from game.scenes.games.in_a_row.study.panel import Button, Cards, draw_panel
from game.scenes.games.in_a_row.study.proof import Proof
from game.scenes.games.in_a_row.study.set_up import SetUpPanel
from game.scenes.games.in_a_row.study.share import DIAGRAM, ShareDialog
from game.scenes.games.in_a_row.study.sheet import Sheet, draw_sheet
from game.scenes.games.in_a_row.study.tree_view import TreeView
from game.scenes.games.in_a_row.study.walk import Walk, playable
from game.scenes.play.computer import draw_activity
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Scene
from game.scenes.wording import joined, refusal_text
from game.ui import theme
from game.ui.board import BoardCursor, Placement
from game.ui.context import Ui
from game.ui.i18n import _, pgettext
from game.ui.keys import ARROWS, Key
from game.ui.layout import Point, Stack, around, inset

_WHOLE_LINE = 1 << 30
_STEPS = {"left": -1, "right": 1, "page_up": -10, "page_down": 10, "home": -_WHOLE_LINE, "end": _WHOLE_LINE}
_BAR, _BAR_GAP = 18, 14


class StudyScene(Scene):
    least_height = 0

    def __init__(
        self, shell: Shell, kind: RowKind, study: Study, node: Node | None, study_id: str | None
    ) -> None:
        super().__init__(shell)
        self.shell, self.kind, self.look, self.game = shell, kind, kind.look, kind.name
        self.editor = Editor(study, node)
        self.jobs = Jobs(shell)
        self.analysis = Analysis(shell, self.jobs)
        self.proof: Proof | None = None
        self.set_up: SetUpPanel | None = None
        self.tree = TreeView(self.look, self._go, self._move_by_key)
        self.place = Placement(study.options.grid, FRect(), 1)
        self.share = lambda: shell.open(self._share_dialog())
        self._keeper = Keeper(shell.store.library.studies, self.editor, study_id)
        self._comment = comment.CommentCard(self.editor.comment, self._stop_writing)
        self._cursor = BoardCursor(self._pick, self._right_click, self._drag)
        self._turned = 0.0

    @property
    def walk(self) -> Walk:
        return self.proof or self.editor

    @property
    def title(self) -> str:
        study = self.editor.study
        size = f"{study.options.width}×{study.options.height}"
        return joined(study.title[:30] or _("Study"), _(RULE_NAMES[study.options.rule]), size)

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
        self._follow()
        self.jobs.update()
        self.analysis.update()
        self._keeper.update(dt, self.shell.ui.time - self.shell.ui.input_at)

    def key(self, key: Key) -> bool:
        editor = self.editor
        actions: dict[str, Callable[[], object]] = {"ctrl+c": self._copy_diagram}
        if not self.proof:
            actions |= {"ctrl+z": editor.undo, "ctrl+y": editor.redo, "ctrl+shift+z": editor.redo}
            actions |= {"ctrl+b": self._toggle_set_up, "ctrl+f": self._find_win}
        if not (self.proof or self.set_up):
            actions |= {"space": self.analysis.toggle, "ctrl+p": editor.promote}
            actions |= {"delete": editor.delete, "backspace": editor.delete}  # A Mac's Delete is Backspace.
        if key.chord in actions and not key.repeated:
            self._attempt(actions[key.chord], around(self.place.area.center, 0))
        return key.chord in actions or (key.name not in ARROWS and self._move_by_key(key))

    def back(self) -> None:
        if self.shell.ui.regions.typing:
            self._stop_writing()
        elif self.proof or self.set_up:
            self._to_study()
        else:
            super().back()

    def close(self) -> None:
        self.jobs.cancel()
        self._keeper.close()

    def _follow(self) -> None:
        idle = self.proof or self.set_up or self.editor.is_over
        self.analysis.follow(None if idle else self.editor.position)
        if self.proof:
            self.proof.follow()

    def _attempt(self, action: Callable[[], object], anchor: FRect) -> None:
        """Does it, with the sound of what it did, or says why not."""
        ui, walk = self.shell.ui, self.walk
        node, revision = walk.node, walk.revision
        self.shell.notices.clear_bubble()
        self._stop_writing()
        try:
            action()
        except Refusal as refusal:
            self.shell.refuse(refusal_text(refusal.code, wording.REFUSALS), anchor)
        if walk.node.parent is node or (self.set_up and walk.revision != revision):
            ui.audio.play(self.look.sound(walk.view.turn))
        elif (walk.node, walk.revision) != (node, revision):
            ui.audio.play("step")

    def _stop_writing(self) -> None:
        if self.shell.ui.regions.typing:
            self.shell.ui.regions.focus = None

    def _go(self, node: Node) -> None:
        self._attempt(partial(self.walk.go, node), FRect())

    def _move_by_key(self, key: Key) -> bool:
        if key.chord in _STEPS:
            self._attempt(partial(self.walk.step, _STEPS[key.chord]), FRect())
        elif key.chord in ("up", "down"):
            self._attempt(partial(self.walk.switch, 1 if key.name == "down" else -1), FRect())
        return key.chord in (*_STEPS, "up", "down")

    def _wheel(self, turn: float) -> None:
        """A touchpad sends fractions of a turn, which add up to steps."""
        self._turned -= turn
        if steps := int(self._turned):
            self._turned -= steps
            self._attempt(partial(self.walk.step, steps), FRect())

    def _pick(self, cell: Cell) -> None:
        walk = self.proof or self.editor
        if not self.place.grid.holds(cell):
            return
        if self.set_up:
            self._attempt(partial(self.set_up.press, cell), self.place.rect(cell))
        elif node := walk.played_at(cell):
            self._go(node)
        else:
            self._attempt(partial(walk.play, cell), foul_area(self.place, walk.view, cell))

    def _drag(self, point: Point) -> None:
        cell = self.place.cell_at(point)
        if self.set_up and cell != self._cursor.cell and self.place.grid.holds(cell):
            self._cursor.cell = cell
            self._attempt(partial(self.set_up.drag, cell), self.place.rect(cell))

    def _right_click(self) -> None:
        if self.set_up and (point := self.shell.ui.regions.pointer):
            self._attempt(partial(self.set_up.erase, self.place.cell_at(point)), FRect())
        else:
            self._wheel(1)

    def _to_study(self) -> None:
        if self.proof:
            self.jobs.cancel()
        self.proof = self.set_up = self.shell.ui.regions.focus = None

    def _toggle_set_up(self) -> None:
        self.set_up = (
            None if self.set_up else SetUpPanel(self.editor, self.look, self._attempt, self._to_study)
        )
        self.shell.ui.regions.focus = None

    def _need_moves(self) -> None:
        if self.walk.is_over:
            raise Refusal("game_over")

    def _find_win(self) -> None:
        self._need_moves()
        self._to_study()
        self.proof = Proof(self.editor.position, self.jobs)

    def _keep_proof(self, proof: Proof) -> None:
        if not proof.found:
            raise Refusal("no_proof")
        self.editor.graft(proof.study.root)
        self._to_study()

    def _play_on(self) -> None:
        self._need_moves()
        self.kind.play_on(playable(self.editor.position))

    def _share_dialog(self) -> ShareDialog:
        self._follow()
        meaning = _("Circles: moves to the five") if self.proof else wording.chances_for(self.walk.view.turn)
        return ShareDialog(self.shell, self.look, self.walk, self._sheet(), meaning)

    def _copy_diagram(self) -> None:
        dialog = self._share_dialog()
        dialog.choice = DIAGRAM
        dialog.copy()

    def _sheet(self) -> Sheet:
        diagram, node = Diagram(self.walk.view, numbered=True), self.walk.node
        if self.proof:
            return Sheet(diagram, spots=proof_words.spots_of(self.proof))
        branches = tuple(child.stone for child in node.children if child.stone and not self.set_up)
        return Sheet(diagram, node.labels, branches, best_moves.spots_of(self.analysis.lines))

    def draw(self, ui: Ui, area: FRect) -> None:
        self._follow()
        bar, board, side = _lay_out(area)
        lines = self.analysis.lines
        rows = [best_moves.row_of(line, index == 0) for index, line in enumerate(lines)]
        rows = proof_words.rows_of(self.proof) if self.proof else rows
        remark, threat = wording.remark(self.look, self.walk)
        best_moves.draw_bar(ui, bar, self.look, self._black_chance())
        silent = self.set_up or self.walk.node.comment
        self._draw_board(ui, board, best_moves.pointed_line(ui, rows), None if silent else threat)
        if self.set_up:
            self.set_up.draw(ui, side)
        elif self.proof:
            draw_panel(ui, side, self._proof_cards(ui, self.proof, rows), self._attempt)
        else:
            draw_panel(ui, side, self._study_cards(ui, side.width, rows, remark), self._attempt)

    def _black_chance(self) -> float | None:
        view = self.walk.view
        if view.line:
            return view.stones[view.line[0]] == Colour.BLACK
        if self.proof:
            return self.proof.attacker == Colour.BLACK if self.proof.found else None
        if not self.analysis.lines:
            return None
        chance = wording.percent(self.analysis.lines[0]) / 100
        return chance if view.turn == Colour.BLACK else 1 - chance

    def _draw_board(self, ui: Ui, rect: FRect, line: tuple[Cell, ...], threat: Threat | None) -> None:
        sheet, walk = self._sheet(), self.walk
        pointed = self._cursor.cell if ui.focused("board") else None
        diagram = sheet.diagram._replace(line=line, lights=() if line else lit(threat), pointed=pointed)
        self.place = draw_sheet(
            ui, rect, self.look, sheet._replace(diagram=appearing(ui, self.look, diagram))
        )
        draw_aim(
            ui, rect, self.place, self.look, self._cursor, None if self.set_up or walk.is_over else walk.view
        )
        if board := ui.regions.find("board"):
            board.wheel = self._wheel

    def _step_buttons(self) -> list[Button]:
        walk = self.walk
        steps = (("first", -_WHOLE_LINE), ("left", -1), ("right", 1), ("last", _WHOLE_LINE))
        return [
            Button(
                icon,
                "",
                partial(walk.step, by),
                icon,
                bool(walk.node.children if by > 0 else walk.node.parent),
            )
            for icon, by in steps
        ]

    def _draw_rows(self, ui: Ui, rows: list[best_moves.Row], count: int, status: str, rect: FRect) -> None:
        if not rows:
            ui.text(self.jobs.warming or status, inset(rect, 14, 0), theme.NOTE, "centre")
            if self.proof and self.proof.waiting:
                draw_activity(ui, rect, None)

        def add(moves: tuple[Cell, ...]) -> None:
            self._attempt(partial(self.editor.add_line, moves), rect)

        best_moves.draw_rows(
            ui, rect, self.look, self.walk.view, rows, count, self._pick, None if self.proof else add
        )

    def _study_cards(self, ui: Ui, width: float, rows: list[best_moves.Row], remark: str) -> Cards:
        editor, analysis, can_move = self.editor, self.analysis, not self.editor.is_over
        self._comment.show(editor.node.comment)
        status = _("Thinking…") if analysis.thinking else _("The analysis is stopped.")
        if analysis.refusal or not can_move:
            status = refusal_text(
                analysis.refusal.code if analysis.refusal else "game_over", wording.REFUSALS
            )
        return Cards(
            partial(best_moves.draw_head, ui, shell=self.shell, analysis=analysis, turn=editor.view.turn),
            analysis.count,
            partial(self._draw_rows, ui, rows, analysis.count, status),
            _("Moves"),
            [
                Button("undo", _("Undo"), editor.undo, "undo", bool(editor.done), "bare"),
                Button("redo", _("Redo"), editor.redo, "redo", bool(editor.undone), "bare"),
                Button(
                    "promote",
                    _("Make this the main line"),
                    editor.promote,
                    "up",
                    not editor.on_main_line,
                    "bare",
                ),
                Button(
                    "delete",
                    _("Delete this move and what follows"),
                    editor.delete,
                    "bin",
                    bool(editor.node.parent),
                    "bare",
                ),
            ],
            partial(self.tree.draw, ui, walk=editor),
            self._comment.height(ui, width, remark),
            partial(self._comment.draw, ui, remark=remark, author=self.shell.progress.player.portrait),
            self._step_buttons(),
            [
                Button("set up", pgettext("study", "Set up"), self._toggle_set_up),
                Button("find win", _("Find a win"), self._find_win, enabled=can_move),
                Button("play on", pgettext("study", "Play on"), self._play_on, enabled=can_move),
                Button("share", pgettext("study", "Share"), lambda: self.shell.open(self._share_dialog())),
            ],
        )

    def _proof_cards(self, ui: Ui, proof: Proof, rows: list[best_moves.Row]) -> Cards:
        return Cards(
            partial(proof_words.draw_head, ui, look=self.look, proof=proof),
            3,
            partial(self._draw_rows, ui, rows, 3, proof_words.status(proof)),
            _("The proof"),
            [],
            partial(self.tree.draw, ui, walk=proof),
            0,
            partial(comment.draw_remark, ui, remark=proof_words.remark(self.look, proof)),
            self._step_buttons(),
            [
                Button("to study", _("Back"), self._to_study),
                Button("share", pgettext("study", "Share"), lambda: self.shell.open(self._share_dialog())),
                Button(
                    "keep", _("Add to the study"), partial(self._keep_proof, proof), "", proof.found, "accent"
                ),
            ],
        )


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
