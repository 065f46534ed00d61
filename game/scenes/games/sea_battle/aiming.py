"""The cells that a player has marked for the next salvo."""

from collections.abc import Callable

from pygame import FRect

from game.core.errors import Refusal
from game.core.grid import Cell
from game.rules.sea_battle import SeaBattleView
from game.scenes.games.sea_battle.field import draw_sight
from game.ui import theme, widgets
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, inset

FIRE = "fire"
"""The key of the button."""


class SalvoMarks:
    def __init__(self) -> None:
        self.cells: list[Cell] = []

    def left(self, view: SeaBattleView, seat: int) -> int:
        return view.salvo_size(seat) - len(self.cells)

    def toggle(self, view: SeaBattleView, seat: int, cell: Cell) -> None:
        if cell in self.cells:
            self.cells.remove(cell)
        elif cell in view.fields[1 - seat].known:
            raise Refusal("known_cell")
        elif not self.left(view, seat):
            raise Refusal("salvo_full")
        else:
            self.cells.append(cell)

    def draw(self, ui: Ui, place: Placement) -> None:
        for cell in self.cells:
            ui.box(inset(place.rect(cell), 2), theme.WELL, place.cell * 0.2, opacity=0.45)
            draw_sight(ui, place, cell, theme.ACCENT)


def draw_fire_button(ui: Ui, head: FRect, fire: Callable[[FRect], None]) -> None:
    """Where a field's status is otherwise."""
    button = Stack(head).right(min(170, head.width * 0.45)).move(0, -3)
    widgets.button(ui, FIRE, button, _("Fire!"), lambda: fire(button), "accent")
