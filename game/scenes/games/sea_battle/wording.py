"""The names of cells, ships, rules and refusals in the player's language."""

from collections.abc import Sequence
from types import MappingProxyType

from game.ai.debrief.heat_map import Detour
from game.core.grid import Cell
from game.rules.sea_battle import FieldView, Fired, Result, Ship
from game.ui.i18n import N_, _, pgettext

REFUSALS = MappingProxyType(
    {
        "off_field": N_("Off the field"),
        "too_close": N_("Too close to another ship"),
        "overlap": N_("Another ship is in the way"),
        "wrong_fleet": N_("Place the whole fleet first."),
        "known_cell": N_("You already know what is there."),
        "own_field": N_("That is your own fleet. Fire at the other field."),
        "wrong_field": N_("The turn has passed. Fire at the framed field."),
        "salvo_full": N_("Every shot is marked. Fire, or take a mark back."),
        "no_ships": N_("The fleet needs at least one ship."),
        "fleet_does_not_fit": N_("This fleet does not fit. Remove ships or enlarge the field."),
        "none_in_dock": N_("No such ship is left in the dock."),
        "no_room_to_turn": N_("There is no room to turn this ship."),
        "nothing_to_turn": N_("Take a ship from the dock first."),
        "no_last_fleet": N_("You have not played with this fleet yet."),
        "not_begun": N_("The battle has not begun."),
    }
)
RULE_NAMES = {
    "russian": N_("Russian rules"),
    "classic": N_("Classic rules"),
    "custom": N_("Custom rules"),
    "salvo classic": N_("Salvo"),
    "salvo russian": N_("Salvo, Russian fleet"),
    "salvo custom": N_("Salvo, custom fleet"),
}
SHIP_NAMES = {
    1: N_("Patrol boat"),
    2: N_("Destroyer"),
    3: N_("Cruiser"),
    4: N_("Battleship"),
    5: N_("Carrier"),
    6: N_("Dreadnought"),
}


def column_letters() -> str:
    return pgettext("a letter for each column", "ABCDEFGHIJKLMNO")


def cell_name(cell: Cell) -> str:
    """Cyrillic needs a hyphen, or one of its letters reads as a 3."""
    return pgettext("a cell", "{column}{row}").format(column=column_letters()[cell[0]], row=cell[1] + 1)


def sunk_text(length: int) -> str:
    return _("{ship} sunk").format(ship=_(SHIP_NAMES[length]))


def shot_text(cell: Cell, result: Result, sunk: Ship | None) -> str:
    answer = sunk_text(sunk.length) if sunk else _("Hit") if result == "hit" else _("Miss")
    return f"{cell_name(cell)} · {answer}"


def salvo_text(hits: int, shots: int) -> str:
    return _("Hits: {hits} of {shots}").format(hits=hits, shots=shots)


def turn_text(shots: Sequence[Fired]) -> str:
    if len(shots) > 1:
        return salvo_text(sum(shot.result != "miss" for shot in shots), len(shots))
    return shot_text(shots[0].cell, shots[0].result, shots[0].sunk)


def detour_text(detour: Detour) -> str:
    return _(
        "{cell} has {chance}. The burning ship may run several ways, so no cell beside it tops {beside}."
    ).format(cell=cell_name(detour.cell), chance=percent(detour.chance), beside=percent(detour.beside))


def last_shot_text(field: FieldView) -> str:
    if not field.shots:
        return ""
    if field.last_salvo > 1:
        return salvo_text(sum(shot.result != "miss" for shot in field.latest), field.last_salvo)
    cell, result = field.shots[-1]
    return shot_text(cell, result, field.sunk[-1] if result == "sunk" else None)


def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.01 else f"{round(share * 100)}%"
