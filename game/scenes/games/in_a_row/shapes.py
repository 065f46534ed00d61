"""The names of threats, and what is said of them."""

from game.ai.coach.reasons import Reason, reasons
from game.ai.coach.threats import Shape, Threat
from game.core.grid import Cell
from game.rules.in_a_row import RowOptions, RowPosition
from game.scenes.games.in_a_row.board import GREEN, Light, lit
from game.scenes.games.in_a_row.fouls import FOUL
from game.ui.i18n import N_, _

_NAMES: dict[Shape, str] = {
    "five": N_("five in a row"),
    "open_four": N_("an open four"),
    "double_four": N_("a double four"),
    "trap": N_("a trap on a forbidden point"),
    "four_three": N_("a four-three"),
    "four": N_("a four"),
    "double_three": N_("a double three"),
    "open_three": N_("an open three"),
}
_OTHER_LENGTHS: dict[Shape, str] = {"five": N_("a full line"), "four": N_("a threat to win")}
_REASONS = {
    "makes": N_("{move} makes {threat}."),
    "blocks": N_("{move} blocks {threat}."),
    "cannot_stop": N_("No move stops {threat}."),
    "prevents": N_("{move} keeps the other side from making {threat}."),
    "prepares": N_("{move} prepares {threat}."),
}


def threat_name(threat: Threat, options: RowOptions) -> str:
    """To be the object of a verb: the translations are in that case."""
    if options.length == 5:
        return _(_NAMES[threat.shape])
    return _(_OTHER_LENGTHS[threat.shape]) if threat.shape in _OTHER_LENGTHS else _("a double threat")


def to_move(side: str) -> str:
    return _("{side} to move.").format(side=side)


def side_made(side: str, threat: Threat, options: RowOptions) -> str:
    return _("{side} made {threat}.").format(side=side, threat=threat_name(threat, options))


def reason_text(move: str, reason: Reason, options: RowOptions) -> str:
    return _(_REASONS[reason.does]).format(move=move, threat=threat_name(reason.threat, options))


def explain(position: RowPosition, cell: Cell) -> tuple[str, tuple[Light, ...]]:
    """What a move does, and the stones to light: the mover's in green, the other side's in red.

    There are no words for a quiet move.
    """
    options, found = position.options, reasons(position, cell)
    text = " ".join(reason_text(options.grid.name(cell), reason, options) for reason in found)
    inks = {position.turn: GREEN, position.turn.other: FOUL}
    return text, tuple(light for _does, threat in found for light in lit(threat, inks[threat.colour]))
