"""What an opening puts on the board: the allowed zone, and the fifth moves on offer."""

from pygame import FRect

from game.core.grid import Cell
from game.rules.in_a_row import RowView
from game.scenes.games.in_a_row.fouls import FOUL
from game.scenes.games.in_a_row.look import MARKER, Look
from game.ui import theme
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.layout import around

_INK = theme.Role("hint")
_OFFER_OPACITY = 0.62


def _zone_area(place: Placement, zone: float) -> FRect:
    return around(place.centre((place.grid.width // 2, place.grid.height // 2)), zone * place.cell)


def draw_opening(ui: Ui, place: Placement, look: Look, position: RowView) -> None:
    """Under the stones."""
    if position.step and position.step.zone:
        area = _zone_area(place, position.step.zone)
        edge = ui.theme.edge(MARKER)  # Where the theme outlines markers, a tint would only dim the stones.
        if not edge:
            ui.box(area, _INK, place.cell * 0.3, opacity=0.2)
        ui.box(area, None, place.cell * 0.3, edge or _INK, 1 + place.cell * (0.09 if edge else 0.05))
    for number, cell in enumerate(position.opening.offers if position.opening else (), 1):
        look.draw_mark(ui, place, cell, position.turn, opacity=_OFFER_OPACITY)
        look.draw_line_number(ui, place, cell, position.turn, number)


def _twin(view: RowView, cell: Cell) -> Cell | None:
    """The offer that this point is symmetrical to."""
    refusal = view.objection(cell)
    return view.options.grid.parse(refusal.detail) if refusal and refusal.code == "symmetrical" else None


def draw_twins(ui: Ui, place: Placement, look: Look, view: RowView, cell: Cell) -> None:
    """Shows a refused offer together with the one that it repeats."""
    if twin := _twin(view, cell):
        for each in (cell, twin):
            look.draw_ring(ui, place, each, FOUL)


def refusal_area(place: Placement, view: RowView, cell: Cell) -> FRect | None:
    """What an opening's refusal of this point talks about, and so must not hide."""
    opening = view.opening
    if view.step and view.step.zone:
        return place.rect(cell).union(_zone_area(place, view.step.zone))
    if not (opening and opening.offers):
        return None
    return place.rect(cell).unionall([place.rect(each) for each in (*opening.offers, *view.moves)])
