"""Ships, where they may lie, and fleets as text."""

from collections.abc import Iterable
from typing import NamedTuple

from game.core.errors import Refusal
from game.core.grid import Cell, Grid
from game.rules.sea_battle.options import SeaBattleOptions


class Ship(NamedTuple):
    bow: Cell
    """The top or left end."""
    length: int
    vertical: bool = False

    @property
    def stern(self) -> Cell:
        x, y = self.bow
        return (x, y + self.length - 1) if self.vertical else (x + self.length - 1, y)

    @property
    def cells(self) -> tuple[Cell, ...]:
        x, y = self.bow
        return tuple((x, y + step) if self.vertical else (x + step, y) for step in range(self.length))

    def covers(self, cell: Cell) -> bool:
        (x, y), length, vertical = self
        across, along = (cell[0] - x, cell[1] - y) if vertical else (cell[1] - y, cell[0] - x)
        return across == 0 and 0 <= along < length

    def ring(self, grid: Grid) -> tuple[Cell, ...]:
        """The field's cells that touch this ship at a side or a corner, row by row."""
        (left, top), (right, bottom) = self.bow, self.stern
        box = ((x, y) for y in range(top - 1, bottom + 2) for x in range(left - 1, right + 2))
        own = self.cells
        return tuple(cell for cell in box if grid.holds(cell) and cell not in own)

    def distance(self, other: "Ship") -> int:
        """King's moves between the nearest cells: 0 if the ships overlap, 1 if they touch."""
        (left, top), (right, bottom) = self.bow, self.stern
        (other_left, other_top), (other_right, other_bottom) = other.bow, other.stern
        return max(0, left - other_right, other_left - right, top - other_bottom, other_top - bottom)


Fleet = tuple[Ship, ...]


def in_order(ships: Iterable[Ship]) -> Fleet:
    """Longest first, so that a fleet says nothing of the order in which it was laid out."""
    return tuple(sorted(ships, key=lambda ship: (-ship.length, ship)))


def why_not_here(options: SeaBattleOptions, others: Iterable[Ship], ship: Ship) -> str | None:
    """`off_field`, `overlap` or `too_close`; None if the ship may lie here."""
    if not (options.grid.holds(ship.bow) and options.grid.holds(ship.stern)):
        return "off_field"
    nearest = min(map(ship.distance, others), default=None)
    if nearest == 0:
        return "overlap"
    return "too_close" if nearest == 1 and not options.touching else None


def missing_ships(options: SeaBattleOptions, ships: Iterable[Ship]) -> tuple[int, ...]:
    """The lengths of the fleet's other ships, longest first."""
    lengths = list(options.ships)
    for ship in ships:
        if ship.length in lengths:
            lengths.remove(ship.length)
    return tuple(lengths)


def check_fleet(options: SeaBattleOptions, fleet: Fleet) -> None:
    """Raise `Refusal` unless this is the whole fleet, with every ship on a good spot."""
    if len(fleet) != len(options.ships) or missing_ships(options, fleet):
        raise Refusal("wrong_fleet")
    for index, ship in enumerate(fleet):
        if code := why_not_here(options, fleet[:index], ship):
            raise Refusal(code, fleet_text(options, [ship]))


def fleet_text(options: SeaBattleOptions, ships: Iterable[Ship]) -> str:
    name = options.grid.name
    return " ".join(name(s.bow) if s.length == 1 else f"{name(s.bow)}-{name(s.stern)}" for s in ships)


def parse_fleet(options: SeaBattleOptions, text: str) -> Fleet:
    """The whole, legal fleet that a text names; anything else raises `Refusal`."""
    words = text.split(maxsplit=len(options.ships))
    if len(words) > len(options.ships):
        raise Refusal("wrong_fleet")
    fleet = in_order(parse_ship(options.grid, word) for word in words)
    check_fleet(options, fleet)
    return fleet


def parse_cell(grid: Grid, name: str) -> Cell:
    """`Grid.parse`, with the code that a ship off the field gets too."""
    try:
        return grid.parse(name)
    except Refusal as refusal:
        if refusal.code == "off_board":
            raise Refusal("off_field", name) from refusal
        raise


def parse_ship(grid: Grid, word: str) -> Ship:
    first, dash, second = word.partition("-")
    bow, stern = sorted((parse_cell(grid, first), parse_cell(grid, second if dash else first)))
    across, down = stern[0] - bow[0], stern[1] - bow[1]
    if across and down:
        raise Refusal("not_straight", word)
    return Ship(bow, across + down + 1, vertical=down > 0)
