"""What an opening puts on the board: the allowed zone, and the fifth moves on offer."""

from pygame import FRect

from game.rules.in_a_row import RowPosition
from game.scenes.games.in_a_row.look import Look
from game.ui import theme
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.layout import around

_INK = theme.Role("hint")
_OFFER_OPACITY = 0.62


def zone_area(place: Placement, zone: float) -> FRect:
    return around(place.centre((place.grid.width // 2, place.grid.height // 2)), zone * place.cell)


def draw_opening(ui: Ui, place: Placement, look: Look, position: RowPosition) -> None:
    """Under the stones."""
    if position.step and position.step.zone:
        area = zone_area(place, position.step.zone)
        ui.box(area, _INK, place.cell * 0.3, opacity=0.2)
        ui.box(area, None, place.cell * 0.3, _INK, 1 + place.cell * 0.05)
    for number, cell in enumerate(position.opening.offers if position.opening else (), 1):
        look.draw_mark(ui, place, cell, position.turn, opacity=_OFFER_OPACITY)
        look.draw_line_number(ui, place, cell, position.turn, number)
