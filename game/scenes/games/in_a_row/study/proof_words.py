"""What the board and the cards show of a proof."""

from pygame import FRect

from game.core.grid import Cell
from game.core.tree import Node
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.review.wording import forced_win
from game.scenes.games.in_a_row.shapes import to_move
from game.scenes.games.in_a_row.study import wording
from game.scenes.games.in_a_row.study.best_moves import Row
from game.scenes.games.in_a_row.study.proof import Proof
from game.scenes.games.in_a_row.study.sheet import BEST, LOST, Spot
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _


def _moves(node: Node) -> tuple[Cell, ...]:
    return tuple(step.stone.cell for step in node.main_line() if step.stone)


def rows_of(proof: Proof) -> list[Row]:
    if proof.attacking:
        text = _("Win in {n}").format(n=proof.within.get(proof.node))
        return [Row(text, theme.GOOD, _moves(node)) for node in proof.choices]
    return [
        Row(_("Loss in {n}").format(n=proof.within[node]), theme.BAD, _moves(node)) for node in proof.choices
    ]


def spots_of(proof: Proof) -> tuple[Spot, ...]:
    """Their figures count the attacker's moves to the five."""
    sign, fill = ("+", BEST) if proof.attacking else ("−", LOST)
    return tuple(
        Spot(_moves(node)[0], f"{sign}{proof.within[node] + proof.attacking}", fill) for node in proof.choices
    )


def status(proof: Proof) -> str:
    """For a position with no move to show."""
    if proof.waiting:
        return _("Thinking…")
    if proof.failed:
        return _("The computer could not analyse this")
    if not proof.found:
        return _("No forced win was found. A very long one may still exist.")
    return "" if proof.is_over else _("The win after this move was not found again in time.")


def remark(look: Look, proof: Proof) -> str:
    if not proof.found:
        return to_move(look.side_name(proof.attacker))
    if not proof.node.parent:
        return _("Step through the proof. At each defence, try any other point.")
    return wording.remark(look, proof)[0]


def draw_head(ui: Ui, rect: FRect, look: Look, proof: Proof) -> None:
    side, within = look.side_name(proof.attacker), proof.within.get(proof.node, 0)
    if within:
        text = forced_win(side, within)
    elif proof.found:
        text = _("Victory: {name}").format(name=side)
    else:
        text = (_("A win for Black?"), _("A win for White?"))[proof.attacker]
    ui.text(text, rect, theme.STRONG.tinted(theme.GOOD if proof.found else theme.TEXT))
