"""The card beside the board that says what an opening asks for, and takes a choice."""

from functools import partial

from pygame import FRect

from game.rules.in_a_row import PASS, RowView
from game.rules.in_a_row.openings import COLOURS, OFFERS, Step, Task
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.opening import wording
from game.scenes.games.in_a_row.opening.names import OPENING_NAMES, classical_name
from game.scenes.play.game_scene import GameScene
from game.scenes.shell.dialogs import Confirm
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, columns, inset

_COUNTS_ACROSS = 4
_NOTE = theme.NOTE.sized(15)


def news_of(scene: GameScene[RowView]) -> str:
    mine = scene.snapshot.mine
    return wording.news(scene.view, mine[0] if len(mine) == 1 else None, scene.player_name)


def draw_step(ui: Ui, card: FRect, scene: GameScene[RowView], look: Look, step: Step) -> float:
    """Returns the height that it needs."""
    view, is_mine = scene.view, scene.snapshot.my_turn
    ui.card(card)
    rows = Stack(inset(card, 22, 16))
    widgets.caption(ui, _(OPENING_NAMES[view.options.opening]), rows.top(22, 8), classical_name(view))
    if news := news_of(scene):
        ui.paragraph(news, rows, theme.STRONG.tinted(theme.ACCENT), gap=6)
    name = scene.player_name(view.to_move)
    heading, note = wording.own_lead(view, step) if is_mine else wording.others_lead(step, name)
    if heading:
        ui.paragraph(heading, rows, theme.SUBHEADING, gap=4)
    ui.paragraph(note, rows, _NOTE, gap=12)
    if is_mine:
        _draw_choices(ui, rows, scene, look, step)
    return rows.taken + 26


def _draw_choices(ui: Ui, rows: Stack, scene: GameScene[RowView], look: Look, step: Step) -> None:
    across = _COUNTS_ACROSS if step.task is Task.COUNT else len(COLOURS)
    for first in range(0, len(step.choices), across):
        moves = step.choices[first : first + across]
        for move, rect in zip(
            moves, columns(rows.top(theme.CONTROL_HEIGHT, 10), len(moves), 10), strict=True
        ):
            label = str(OFFERS[move]) if step.task is Task.COUNT else wording.move_text(move)
            style: widgets.Look = "accent" if move == scene.advice else "plain"
            widgets.button(ui, move, rect, label, partial(scene.submit, move, rect), style)
            if move in COLOURS and (room := (rect.width - ui.text_width(label, theme.STRONG)) / 2) > 26:
                look.draw_badge(ui, (rect.left + room - 15, rect.centery), 17, COLOURS[move])


def draw_pass(ui: Ui, rect: FRect, scene: GameScene[RowView]) -> None:
    view, shell, send = scene.view, scene.shell, partial(scene.submit, PASS, rect)
    enabled = view.may_pass and scene.snapshot.my_turn

    def ask() -> None:
        text = _("Two passes in a row end the game in a draw.")
        shell.open(Confirm(shell, _("Agree to a draw?"), text, _("Pass"), send))

    look: widgets.Look = "accent" if scene.advice == PASS else "plain"
    widgets.button(
        ui, PASS, rect, _("Pass"), ask if enabled and view.just_passed else send, look, enabled=enabled
    )
