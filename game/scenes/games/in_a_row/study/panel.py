"""The cards beside the study board: the engine's moves or a proof's, the tree, and the comment."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.ai.coach.threats import threat_of
from game.ai.outside.process import EngineFailure
from game.ai.study.analyst import OWN_ENGINE
from game.core.grid import Cell
from game.scenes.games.in_a_row.study import best_moves, comment, proof_words, wording
from game.scenes.games.in_a_row.study.desk import WHOLE_LINE, Desk
from game.scenes.games.in_a_row.study.tree_view import TreeView
from game.scenes.play.computer import draw_activity
from game.scenes.wording import engine_fault, refusal_text
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, pgettext
from game.ui.layout import Stack, columns, inset
from game.ui.motion import clamp
from game.ui.scroll import scrolling_stack

_LEAST_TREE = 124
_PROOF_ROWS = 3
_STEPS = {"first": -WHOLE_LINE, "left": -1, "right": 1, "last": WHOLE_LINE}


class _Button(NamedTuple):
    key: str
    text: str
    """Its label or, if it has an icon, its tip."""
    action: Callable[[], object]
    enabled: bool = True
    icon: str = ""
    look: widgets.Look = "plain"


class Panel:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.tree = TreeView(desk.look, desk.go, desk.move_by_key)
        self._comment = comment.CommentCard(desk.editor.comment, desk.stop_writing)

    def draw(self, ui: Ui, rect: FRect, remark: str) -> None:
        desk, is_tall, panel = self._desk, rect.height > 600, Stack(rect)
        gap, margin = (14, 10) if is_tall else (8, 5)
        foot = panel.bottom(theme.CONTROL_HEIGHT + 2, gap)
        steps = panel.bottom(theme.CONTROL_HEIGHT if is_tall else 36, gap + 2)
        count = _PROOF_ROWS if desk.proof else desk.analysis.count
        row_height = (44 if count < 4 else 34) if is_tall else 28
        self._comment.show(desk.editor.node.comment)
        words_height = 0 if desk.proof else self._comment.height(ui, rect.width, remark)
        with scrolling_stack(ui, "cards", panel.rest, _LEAST_TREE) as cards:
            ui.card(top := cards.top(row_height * count + 36 + 2 * margin, gap))
            self._draw_moves(ui, Stack(inset(top, 14, margin)), count)
            words = cards.bottom(clamp(words_height, *((92, 184) if is_tall else (62, 79))), gap)
            ui.card(cards.rest)
            self._draw_tree(ui, Stack(inset(cards.rest, 14, margin)))
            if desk.proof:
                comment.draw_remark(ui, words, proof_words.remark(desk.look, desk.proof))
            else:
                self._comment.draw(ui, words, remark, desk.shell.progress.player.portrait)
        self._draw_buttons(ui, self._steps(), columns(steps, len(_STEPS), 10))
        actions = self._actions()
        self._draw_buttons(ui, actions, widgets.button_row(ui, foot, [button.text for button in actions]))

    def _draw_moves(self, ui: Ui, card: Stack, count: int) -> None:
        desk, head, rows = self._desk, Stack(card.top(34, 2)), self._desk.rows
        head.left(8)
        if desk.proof:
            proof_words.draw_head(ui, head.rest, desk.look, desk.proof)
        else:
            best_moves.draw_head(ui, head.rest, desk.shell, desk.analysis, desk.walk.view.turn)
        add = None if desk.proof else self._add_line
        best_moves.draw_rows(ui, card.rest, desk.look, desk.walk.view, rows, count, desk.play, add)
        if len(rows) < count:
            card.top(card.rest.height * len(rows) / count)
            ui.text(
                desk.jobs.warming or self._status(bool(rows)), inset(card.rest, 14, 0), theme.NOTE, "centre"
            )
        if desk.proof and desk.proof.waiting and not rows:
            draw_activity(ui, card.rest, None)

    def _status(self, has_rows: bool) -> str:
        """Why there are no more rows."""
        desk, analysis, editor = self._desk, self._desk.analysis, self._desk.editor
        if desk.proof:
            return "" if has_rows else proof_words.status(desk.proof)
        if isinstance(analysis.refusal, EngineFailure):
            return f"{analysis.analyst.name}: {engine_fault(analysis.refusal)}"
        if analysis.refusal or editor.is_over:
            return refusal_text(analysis.refusal.code if analysis.refusal else "game_over", wording.REFUSALS)
        if not has_rows:
            return _("Thinking…") if analysis.thinking else _("The analysis is stopped.")
        if analysis.report and analysis.report.is_second_hand:
            return _("The engine told only its move. Quadrille rates it.")
        defends = analysis.lines[0].win_in <= 0 and threat_of(editor.position, editor.view.turn.other)
        return _("No other move answers the threat.") if defends and analysis.analyst == OWN_ENGINE else ""

    def _add_line(self, moves: tuple[Cell, ...]) -> None:
        self._desk.attempt(partial(self._desk.editor.add_line, moves))

    def _draw_tree(self, ui: Ui, card: Stack) -> None:
        desk, head = self._desk, Stack(card.top(32, 2))
        if not desk.proof:
            tools = [button._replace(look="bare") for button in self._tools()]
            self._draw_buttons(ui, tools, columns(head.right(36 * len(tools)), len(tools), 2))
        widgets.caption(ui, _("The proof") if desk.proof else _("Moves"), inset(head.rest, 8, 0))
        self.tree.draw(ui, card.rest, desk.walk)

    def _draw_buttons(self, ui: Ui, buttons: Sequence[_Button], places: Sequence[FRect]) -> None:
        for (key, text, action, enabled, icon, look), place in zip(buttons, places, strict=True):
            label, tip = ("", text) if icon else (text, "")
            press = partial(self._desk.attempt, action, place)
            widgets.button(ui, key, place, label, press, look, icon, enabled, tip=tip)

    def _tools(self) -> list[_Button]:
        desk, editor = self._desk, self._desk.editor
        return [
            _Button("undo", _("Undo"), editor.undo, bool(editor.done), "undo"),
            _Button("redo", _("Redo"), editor.redo, bool(editor.undone), "redo"),
            _Button("promote", _("Make this the main line"), editor.promote, not editor.on_main_line, "up"),
            _Button(
                "delete", _("Delete this move and what follows"), desk.delete, bool(editor.node.parent), "bin"
            ),
        ]

    def _steps(self) -> list[_Button]:
        walk = self._desk.walk
        return [
            _Button(
                icon,
                "",
                partial(walk.step, by),
                bool(walk.node.children if by > 0 else walk.node.parent),
                icon,
            )
            for icon, by in _STEPS.items()
        ]

    def _actions(self) -> list[_Button]:
        desk = self._desk
        share = _Button("share", pgettext("study", "Share"), desk.share)
        if desk.proof:
            keep = _Button("keep", _("Add to the study"), desk.keep_proof, desk.proof.found, look="accent")
            return [_Button("to study", _("Back"), desk.to_study), share, keep]
        return [
            _Button("set up", pgettext("study", "Set up"), desk.toggle_set_up),
            _Button("find win", _("Find a win"), desk.find_win, not desk.editor.is_over),
            _Button("play on", pgettext("study", "Play on"), desk.play_on, not desk.editor.is_over),
            share,
        ]
