"""What the opening rules and the 26 openings are called."""

from game.rules.in_a_row import VARIANTS, RowPosition
from game.rules.in_a_row.classical import classical_opening
from game.ui.i18n import N_, _

OPENING_NAMES = {
    "free": N_("Free"),
    "balanced": N_("Balanced"),
    "swap2": N_("Swap2"),
    "soosyrv-8": N_("Soosyrv-8"),
    "taraguchi-10": N_("Taraguchi-10"),
}
_CLASSICAL = {
    "D1": N_("Cold Star"),
    "D2": N_("Valley Moon"),
    "D3": N_("Scattered Stars"),
    "D4": N_("Flower Moon"),
    "D5": N_("Waning Moon"),
    "D6": N_("Rain Moon"),
    "D7": N_("Gold Star"),
    "D8": N_("Pine Moon"),
    "D9": N_("Hill Moon"),
    "D10": N_("New Moon"),
    "D11": N_("Lucky Star"),
    "D12": N_("Mountain Moon"),
    "D13": N_("Wandering Star"),
    "I1": N_("Long Star"),
    "I2": N_("Gorge Moon"),
    "I3": N_("Fixed Star"),
    "I4": N_("Water Moon"),
    "I5": N_("Shooting Star"),
    "I6": N_("Cloud Moon"),
    "I7": N_("Bay Moon"),
    "I8": N_("Storm Moon"),
    "I9": N_("Silver Moon"),
    "I10": N_("Bright Star"),
    "I11": N_("Slanting Moon"),
    "I12": N_("Famous Moon"),
    "I13": N_("Comet"),
}


def opening_name(opening: str) -> str:
    """Nothing for a free game."""
    return _(OPENING_NAMES[opening]) if opening in OPENING_NAMES and opening != "free" else ""


def classical_name(position: RowPosition) -> str:
    """Only where players speak of them: in renju, and under an opening rule."""
    is_spoken_of = VARIANTS[position.options.rule].fouls or position.options.opening != "free"
    code = classical_opening(position) if is_spoken_of else None
    return f"{code} {_(_CLASSICAL[code])}" if code else ""
