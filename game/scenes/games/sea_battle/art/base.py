"""What the painted sea and the inked one have in common."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from game.ai.debrief.heat_map import HeatMap
from game.core.grid import Cell
from game.rules.sea_battle import FieldView, Fleet, Ship
from game.scenes.games.sea_battle.wording import percent
from game.ui import theme
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.context import Ui
from game.ui.layout import around
from game.ui.theme import Role, mix

_COLD, _WARM, _HOT = Role("sea.cold"), Role("sea.warm"), Role("sea.hot")
_SMALLEST_WITH_FIGURES = 26
"""In pixels; a smaller cell shows its chance by the size of its patch alone."""


class Waters(NamedTuple):
    field: FieldView
    shaded: Fleet
    """The ships around which the room that they keep is shaded."""
    heat: HeatMap | None
    time: float
    reveal: float
    waves: bool


class SeaArt(ABC):
    @abstractmethod
    def draw(self, ui: Ui, place: Placement, waters: Waters) -> None: ...

    @abstractmethod
    def draw_going_down(self, ui: Ui, place: Placement, ship: Ship, depth: float) -> None:
        """Over its wreck, as `depth` goes from 0 to 1."""

    @abstractmethod
    def draw_fog(self, ui: Canvas, place: Placement, cell: Cell) -> None:
        """A puzzle's cell that is not marked yet."""


def draw_heat(canvas: Canvas, place: Placement, heat: HeatMap) -> None:
    """A likelier cell has a larger, brighter patch and its chance in figures; the best are framed."""
    best, cell = max(heat.chances), place.cell
    for at, chance in zip(place.grid.cells(), heat.chances, strict=True):
        if chance <= 0:
            continue
        share = round((chance / best) ** 2 * 12) / 12
        patch = around(place.centre(at), 2 * round(cell * (0.45 if at in heat.best else 0.25 + 0.2 * share)))
        frame = theme.WHITE if at in heat.best else None
        colour = mix(_COLD, _WARM, 2 * share) if share < 0.5 else mix(_WARM, _HOT, 2 * share - 1)
        canvas.box(patch, colour, cell * 0.16, frame, cell * 0.07)
        if cell >= _SMALLEST_WITH_FIGURES:
            ink = theme.ON_ACCENT if share > 0.6 else theme.WHITE
            canvas.text(
                percent(chance),
                place.rect(at),
                theme.Style(cell * (0.22 + 0.08 * share), True, ink),
                "centre",
            )
