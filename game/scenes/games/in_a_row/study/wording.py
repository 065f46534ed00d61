"""What the study board says. It says "force" only of what is proved."""

from functools import partial

from game.ai.coach.threats import Threat, forbidden_points, threat_blocked, threat_made, threat_of
from game.ai.gomoku.report import Line
from game.core.colour import Colour
from game.core.grid import Cell
from game.rules.in_a_row import RowPosition
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.opening.names import classical_name
from game.scenes.games.in_a_row.shapes import side_made, threat_name, to_move
from game.scenes.games.in_a_row.study.walk import Walk
from game.scenes.wording import refusal_text
from game.ui.i18n import N_, _

REFUSALS = {
    "no_change": N_("There is no change to undo."),
    "nothing_undone": N_("There is no change to redo."),
    "at_start": N_("This is the start. Go to the move that is to be deleted."),
    "is_main_line": N_("This is the main line already."),
    "does_not_fit": N_("The study does not fit on a smaller board."),
    "off_the_proof": N_("The proof goes on at the green point."),
    "no_proof": N_("There is no proof to add."),
}


def percent(line: Line) -> int:
    """Only a proof gives 0 or 100."""
    return min(99, max(1, round(100 * line.chance))) if not line.win_in else 100 * (line.win_in > 0)


def best_moves_for(colour: Colour) -> str:
    return (_("Best moves for Black"), _("Best moves for White"))[colour]


def chances_for(colour: Colour) -> str:
    return (_("Circles: Black’s chance to win"), _("Circles: White’s chance to win"))[colour]


def remark(look: Look, walk: Walk) -> tuple[str, Threat | None]:
    """The owl's words about the last move, and the threat that they name."""
    view, node = walk.view, walk.node
    options, turn = view.options, to_move(look.side_name(view.turn))
    if view.line:
        winner = look.side_name(view.stones[view.line[0]])
        return side_made(winner, Threat("five", view.turn, ()), options), None
    if walk.is_over:
        return _("No move is left."), None
    if node.passed is not None:
        return _("{side} passed.").format(side=look.side_name(node.passed)) + f" {turn}", None
    if not node.stone:
        return turn if view.stones or node.children else _("Play for both sides, or set up a position."), None
    (cell, colour), before = node.stone, walk.position.before(len(view.moves) - 1)
    side = look.side_name(colour)
    if options.has_fouls(colour) and (foul := forbidden_points(before).get(cell)):
        return refusal_text(foul), None
    made, faced, left = (
        threat_made(before, cell, colour),
        *(threat_of(p, colour.other) for p in (before, view)),
    )
    if faced and left and not (made and made.moves_to_win < left.moves_to_win):
        return _still_faces(side, before, cell, faced, left), left
    if faced and not left:
        blocked = threat_name(faced, options)
        if made:
            text = _("{side} blocked {threat} and made {own}.")
            return text.format(side=side, threat=blocked, own=threat_name(made, options)), made
        return _("{side} blocked {threat}.").format(side=side, threat=blocked) + f" {turn}", None
    if len(view.moves) == 3 and (name := classical_name(view)):
        return f"{name}. {turn}", None
    return (side_made(side, made, options) if made else turn), made


def _still_faces(side: str, before: RowPosition, cell: Cell, faced: Threat, left: Threat) -> str:
    """Only a threat that could have been stopped was "left"."""
    name = partial(threat_name, options=before.options)
    if faced.is_unstoppable:
        return _("No move stops {threat}.").format(threat=name(faced))
    if blocked := threat_blocked(before, cell):
        text = _("{side} blocked {threat}, but still faces {other}.")
        return text.format(side=side, threat=name(blocked), other=name(left))
    return _("{side} left {threat} on the board.").format(side=side, threat=name(left))
