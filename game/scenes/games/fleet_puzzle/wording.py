"""A fleet puzzle's grades, refusals and deductions in the player's language."""

from types import MappingProxyType

from game.ai.fleet_puzzle import Deduction
from game.rules.fleet_puzzle import Grade, Mark
from game.scenes.games.sea_battle.wording import SHIP_NAMES, cell_name, column_letters
from game.scenes.wording import joined
from game.ui.i18n import N_, _, pgettext

REFUSALS = MappingProxyType(
    {
        "given_cell": N_("This cell is given."),
        "line_not_met": N_("Mark its ships first. Then a click here fills the rest with water."),
    }
)

_DEDUCTIONS: dict[tuple[str, Mark], str] = {
    ("mistake", "clear"): N_("The framed marks are wrong. Take them back."),
    ("stuck", "clear"): N_("I see no sure step. This puzzle may have several solutions."),
    ("piece", "ship"): N_("{cell} is the end of a ship, so the ship goes on from its flat side."),
    ("piece", "water"): N_("A ship ends at {cell}, and no other may touch it: water."),
    ("line_met", "water"): N_("{line} has all its ship cells, so the rest is water."),
    ("line_needs_all", "ship"): N_("{line} needs every cell that it has left: they are ship."),
    ("corners", "water"): N_("Ships are straight and never touch, so the corners of {cell} are water."),
    ("middle", "ship"): N_("{cell} is the middle of a ship, which has room only one way."),
    ("longest", "water"): N_("No longer ship is left, so the one at {cell} is whole, with water around it."),
    ("must_grow", "ship"): N_("No ship this short is left, so the one at {cell} must grow, and has one way."),
    ("only_places", "ship"): N_("{ship}: there is no other place left for it."),
    ("only_places", "water"): N_("{ship}: it has no other place, and the cells beside it are water."),
    ("all_places", "ship"): N_("{ship}: every place that is left for it covers the framed cells."),
    ("all_places", "water"): N_("{ship}: every place that is left for it touches the framed cells: water."),
    ("run_places", "ship"): N_("However the ship at {cell} is finished, it covers the framed cells."),
    ("run_places", "water"): N_(
        "However the ship at {cell} is finished, it touches the framed cells: water."
    ),
    ("no_room", "water"): N_("None of the ships that are left fits over the framed cells: water."),
    ("starves_line", "water"): N_("{line} would have too few cells left if {target} were ship. It is water."),
    ("tried_places", "ship"): N_(
        "{ship}: a place off the framed cells would leave a line short, or another ship without room."
    ),
    ("tried_places", "water"): N_(
        "{ship}: it must lie beside the framed cells, or a line is left short or a ship without room. Water."
    ),
    ("tried_run", "ship"): N_(
        "The ship at {cell} must cover the framed cells, or a line is left short or a ship without room."
    ),
    ("tried_run", "water"): N_(
        "The ship at {cell} must touch the framed cells, or a line is short or a ship has no room. Water."
    ),
}


def deduction_text(step: Deduction) -> str:
    line = ""
    if step.line and step.line.vertical:
        line = _("Column {letter}").format(letter=column_letters()[step.line.number])
    elif step.line:
        line = _("Row {number}").format(number=step.line.number + 1)
    return _(_DEDUCTIONS[step.reason, step.mark]).format(
        line=line,
        cell=cell_name(step.because[0]) if step.because else "",
        target=cell_name(step.cells[0]) if step.cells else "",
        ship=f"{_(SHIP_NAMES[step.length])} ({step.length})" if step.length else "",
    )


def grade_names() -> dict[Grade, str]:
    return {
        "easy": pgettext("a puzzle", "Easy"),
        "medium": pgettext("a puzzle", "Medium"),
        "hard": pgettext("a puzzle", "Hard"),
    }


def mark_names() -> dict[Mark, str]:
    return {"ship": _("Ship"), "water": _("Water"), "clear": pgettext("a mark", "Cleared")}


def kind_name(size: int, grade: Grade) -> str:
    return joined(f"{size}×{size}", grade_names()[grade])
