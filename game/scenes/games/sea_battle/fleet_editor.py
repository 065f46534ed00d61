"""A fleet being laid out: each ship is on the field, in the dock or in the hand."""

import math
from typing import NamedTuple

from game.core.grid import Cell
from game.rules.sea_battle import Fleet, SeaBattleOptions, Ship, missing_ships, why_not_here


class Held(NamedTuple):
    length: int
    vertical: bool
    grip: int
    """Which of its cells it is held by."""
    origin: Ship | None = None
    """Where it lay; None for one from the dock."""

    def at(self, cell: Cell) -> Ship:
        x, y = cell
        return Ship((x, y - self.grip) if self.vertical else (x - self.grip, y), self.length, self.vertical)


class FleetEditor:
    def __init__(self, options: SeaBattleOptions, fleet: Fleet) -> None:
        self.options = options
        self.ships = list(fleet)
        self.hand: Held | None = None
        self._last_placed: Ship | None = None

    @property
    def selected(self) -> Ship | None:
        """The ship that the Turn button is for: the one placed last, or else the longest."""
        if self._last_placed in self.ships:
            return self._last_placed
        return max(self.ships, key=lambda ship: ship.length, default=None)

    @property
    def docked(self) -> list[int]:
        lengths = list(missing_ships(self.options, self.ships))
        if self.hand:
            lengths.remove(self.hand.length)
        return lengths

    @property
    def left_to_place(self) -> int:
        """A ship on its way from the dock counts; one that is only being moved does not."""
        return len(self.docked) + (self.hand is not None and self.hand.origin is None)

    def ship_at(self, cell: Cell | None) -> Ship | None:
        return next((ship for ship in self.ships if cell in ship.cells), None)

    def lay_out(self, fleet: Fleet) -> None:
        self.ships, self.hand = list(fleet), None

    def lift(self, cell: Cell) -> bool:
        if ship := self.ship_at(cell):
            self.ships.remove(ship)
            self.hand = Held(ship.length, ship.vertical, ship.cells.index(cell), ship)
        return ship is not None

    def take(self, length: int) -> None:
        self.hand = Held(length, False, (length - 1) // 2)

    def turn(self, cell: Cell) -> None:
        """Turn the ship that is held over this cell. At an edge the grip slides, to keep it on the field."""
        if (held := self.hand) is None or held.length == 1:
            return
        along, grip = cell[not held.vertical], held.grip
        if self.options.grid.holds(cell):
            grip = max(min(grip, along), along + held.length - self.options.size)
        self.hand = held._replace(vertical=not held.vertical, grip=grip)

    def turn_selected(self) -> bool:
        """Turn it about its middle, or on the nearest spot that has room. Returns whether there is one."""
        if (ship := self.selected) is None:
            return False
        others = [other for other in self.ships if other != ship]
        turned = (
            Ship(bow, ship.length, ship.length > 1 and not ship.vertical) for bow in self.options.grid.cells()
        )
        fitting = [spot for spot in turned if not why_not_here(self.options, others, spot)]
        if fitting:
            self._last_placed = min(fitting, key=lambda spot: math.dist(_middle(spot), _middle(ship)))
            self.ships = [*others, self._last_placed]
        return bool(fitting)

    def why_not(self, cell: Cell) -> str | None:
        """What is wrong with putting the held ship here."""
        return self.hand and why_not_here(self.options, self.ships, self.hand.at(cell))

    def drop(self, cell: Cell) -> bool:
        if self.hand is None or self.why_not(cell):
            return False
        self._place(self.hand.at(cell))
        return True

    def drop_across(self, cell: Cell) -> bool:
        """Put the held ship anywhere that covers this cell, as near to its grip as will fit."""
        if (held := self.hand) is None:
            return False
        for grip in sorted(range(held.length), key=lambda grip: abs(grip - held.grip)):
            self.hand = held._replace(grip=grip)
            if self.drop(cell):
                return True
        self.hand = held
        return False

    def put_back(self) -> None:
        if self.hand and self.hand.origin:
            self._place(self.hand.origin)
        self.hand = None

    def _place(self, ship: Ship) -> None:
        self.ships.append(ship)
        self.hand, self._last_placed = None, ship


def _middle(ship: Ship) -> Cell:
    """Leaning to the bow, so that a ship of even length comes back to its place after two turns."""
    return ship.cells[(ship.length - 1) // 2]
