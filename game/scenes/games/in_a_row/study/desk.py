"""What is going on at the study board, and all that the player can do there."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.ai.study.analyst import JOBS
from game.core.colour import Colour
from game.core.errors import Refusal
from game.core.grid import Cell
from game.core.tree import Node
from game.scenes.games.in_a_row.board import Diagram
from game.scenes.games.in_a_row.jobs import Jobs
from game.scenes.games.in_a_row.kind import RowKind
from game.scenes.games.in_a_row.study import best_moves, proof_words, wording
from game.scenes.games.in_a_row.study.analysis import Analysis
from game.scenes.games.in_a_row.study.editor import Editor
from game.scenes.games.in_a_row.study.proof import Proof
from game.scenes.games.in_a_row.study.set_up import SetUpPanel
from game.scenes.games.in_a_row.study.share import DIAGRAM, ShareDialog
from game.scenes.games.in_a_row.study.sheet import Sheet
from game.scenes.games.in_a_row.study.walk import playable
from game.scenes.wording import refusal_text
from game.ui.i18n import N_, _, ngettext
from game.ui.keys import Key

WHOLE_LINE = 1 << 30

_STEPS = {"left": -1, "right": 1, "page_up": -10, "page_down": 10, "home": -WHOLE_LINE, "end": WHOLE_LINE}


class Desk:
    def __init__(self, kind: RowKind, editor: Editor) -> None:
        self.shell, self.look, self._kind, self.editor = kind.shell, kind.look, kind, editor
        worker = self.shell.workers.beside(JOBS)
        self.jobs = Jobs(self.shell, worker, N_("The computer could not analyse this"))
        self.analysis = Analysis(self.shell, self.jobs)
        self.proof: Proof | None = None
        self.set_up: SetUpPanel | None = None

    @property
    def walk(self) -> Editor | Proof:
        return self.proof or self.editor

    def follow(self) -> None:
        """Turns the worker to the position on the board, and forgets what it found for another."""
        idle = self.proof or self.set_up or self.editor.is_over
        self.analysis.follow(None if idle else self.editor.position)
        if self.proof:
            self.proof.follow()

    def attempt(self, action: Callable[[], object], anchor: FRect | None = None) -> None:
        """Does it, with the sound of what it did, or says why not."""
        audio, walk = self.shell.ui.audio, self.walk
        node, revision = walk.node, walk.revision
        self.shell.notices.clear_bubble()
        self.stop_writing()
        try:
            action()
        except Refusal as refusal:
            self.shell.refuse(refusal_text(refusal.code, wording.REFUSALS), anchor)
        if walk.node.parent is node or (self.set_up and walk.revision != revision):
            audio.play(self.look.sound(walk.view.turn))
        elif (walk.node, walk.revision) != (node, revision):
            audio.play("step")

    def stop_writing(self) -> None:
        if self.shell.ui.regions.typing:
            self.shell.ui.regions.focus = None

    def go(self, node: Node) -> None:
        self.attempt(partial(self.walk.go, node))

    def play(self, cell: Cell, anchor: FRect | None = None) -> None:
        self.attempt(partial(self.walk.play, cell), anchor)

    def move_by_key(self, key: Key) -> bool:
        if key.chord in _STEPS:
            self.attempt(partial(self.walk.step, _STEPS[key.chord]))
        elif key.chord in ("up", "down"):
            self.attempt(partial(self.walk.switch, 1 if key.name == "down" else -1))
        return key.chord in (*_STEPS, "up", "down")

    def delete(self) -> None:
        """A whole opening can go with one key, so it says how much went."""
        moves = sum(node.stone is not None for node in self.editor.node.walk())
        self.editor.delete()
        if moves > 1:
            text = ngettext(
                "{n} move deleted. Undo brings it back.", "{n} moves deleted. Undo brings them back.", moves
            )
            self.shell.notices.toast(text)

    def to_study(self) -> None:
        if self.proof:
            self.jobs.cancel()
        self.proof = self.set_up = self.shell.ui.regions.focus = None

    def toggle_set_up(self) -> None:
        self.set_up = None if self.set_up else SetUpPanel(self.editor, self.look, self.attempt, self.to_study)
        self.shell.ui.regions.focus = None

    def find_win(self) -> None:
        self._need_moves()
        self.to_study()
        self.proof = Proof(self.editor.position, self.jobs)

    def keep_proof(self) -> None:
        if not (self.proof and self.proof.found):
            raise Refusal("no_proof")
        self.editor.graft(self.proof.study.root)
        self.to_study()

    def play_on(self) -> None:
        self._need_moves()
        self._kind.play_on(playable(self.editor.position))

    def share(self) -> None:
        self.shell.open(self._share_dialog())

    def copy_diagram(self) -> None:
        dialog = self._share_dialog()
        dialog.choice = DIAGRAM
        dialog.copy()

    @property
    def sheet(self) -> Sheet:
        diagram, node = Diagram(self.walk.view, numbered=True), self.walk.node
        if self.proof:
            return Sheet(diagram, spots=proof_words.spots_of(self.proof))
        branches = tuple(child.stone for child in node.children if child.stone and not self.set_up)
        return Sheet(diagram, node.labels, branches, best_moves.spots_of(self.analysis.lines))

    @property
    def rows(self) -> list[best_moves.Row]:
        if self.proof:
            return proof_words.rows_of(self.proof)
        return [best_moves.row_of(line, index == 0) for index, line in enumerate(self.analysis.lines)]

    @property
    def black_chance(self) -> float | None:
        view = self.walk.view
        if view.line:
            return view.stones[view.line[0]] == Colour.BLACK
        if self.proof:
            return self.proof.attacker == Colour.BLACK if self.proof.found else None
        if not self.analysis.lines:
            return None
        chance = wording.percent(self.analysis.lines[0]) / 100
        return chance if view.turn == Colour.BLACK else 1 - chance

    def _need_moves(self) -> None:
        if self.walk.is_over:
            raise Refusal("game_over")

    def _share_dialog(self) -> ShareDialog:
        self.follow()
        meaning = _("Circles: moves to the five") if self.proof else wording.chances_for(self.walk.view.turn)
        return ShareDialog(self.shell, self.look, self.walk, self.sheet, meaning)
