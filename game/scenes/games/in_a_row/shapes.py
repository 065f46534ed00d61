"""The names of threats, and what is said of them."""

from game.ai.coach.threats import Shape, Threat
from game.rules.in_a_row import RowOptions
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


def threat_name(threat: Threat, options: RowOptions) -> str:
    """To be the object of a verb: the translations are in that case."""
    if options.length == 5:
        return _(_NAMES[threat.shape])
    return _(_OTHER_LENGTHS.get(threat.shape, N_("a double threat")))


def side_made(side: str, threat: Threat, options: RowOptions) -> str:
    return _("{side} made {threat}.").format(side=side, threat=threat_name(threat, options))


def move_makes(move: str, threat: Threat, options: RowOptions) -> str:
    return _("{move} makes {threat}.").format(move=move, threat=threat_name(threat, options))
