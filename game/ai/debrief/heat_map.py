"""A position's chances and the shots that they advise. The hint and the debrief both show this."""

from typing import NamedTuple

from game.core.grid import Cell
from game.rules.sea_battle import SeaBattleView


class Detour(NamedTuple):
    """Why the best shot is not beside a burning ship."""

    cell: Cell
    chance: float
    beside: float
    """The highest chance of a cell beside a fire."""


class HeatMap(NamedTuple):
    chances: tuple[float, ...]
    """Of a ship on each cell, row by row."""
    best: tuple[Cell, ...]
    """As many cells as the turn has shots."""
    detour: Detour | None = None

    @classmethod
    def of(cls, view: SeaBattleView, seat: int, chances: tuple[float, ...]) -> "HeatMap":
        """Of cells that show the same figure, one beside a burning ship comes first."""
        grid, field = view.options.grid, view.fields[1 - seat]
        known = field.known
        chance = {cell: chances[grid.offset(cell)] for cell in grid.cells() if cell not in known}
        beside = {cell for wound in field.wounds for cell in grid.neighbours(wound) if cell in chance}
        ranked = sorted(
            chance, key=lambda cell: (-round(100 * chance[cell]), cell not in beside, -chance[cell])
        )
        best = tuple(ranked[: view.salvo_size(seat)])
        if beside and beside.isdisjoint(best):
            return cls(chances, best, Detour(best[0], chance[best[0]], max(chance[cell] for cell in beside)))
        return cls(chances, best)
