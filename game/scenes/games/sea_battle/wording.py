"""The names of cells, ships, rules and refusals in the player's language."""

from types import MappingProxyType

from game.core.grid import Cell
from game.rules.sea_battle import FieldView, Result, Ship
from game.ui.i18n import N_, _, pgettext

REFUSALS = MappingProxyType(
    {
        "off_field": N_("Off the field"),
        "too_close": N_("Too close to another ship"),
        "overlap": N_("Another ship is in the way"),
        "wrong_fleet": N_("Place the whole fleet first."),
        "known_cell": N_("You already know what is there."),
        "own_field": N_("That is your own fleet. Fire at the other field."),
        "no_ships": N_("The fleet needs at least one ship."),
        "fleet_does_not_fit": N_("This fleet does not fit. Remove ships or enlarge the field."),
        "none_in_dock": N_("No such ship is left in the dock."),
        "no_room_to_turn": N_("There is no room to turn this ship."),
        "nothing_to_turn": N_("Take a ship from the dock first."),
        "no_last_fleet": N_("You have not played with this fleet yet."),
        "not_begun": N_("The battle has not begun."),
    }
)
RULE_NAMES = {"russian": N_("Russian rules"), "classic": N_("Classic rules"), "custom": N_("Custom rules")}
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


def last_shot_text(field: FieldView) -> str:
    if not field.shots:
        return ""
    cell, result = field.shots[-1]
    return shot_text(cell, result, field.sunk[-1] if result == "sunk" else None)


def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.01 else f"{round(share * 100)}%"
