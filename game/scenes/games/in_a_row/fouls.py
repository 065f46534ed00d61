"""Renju's forbidden points on a board, and the lines that forbid the one that the player points at."""

from pygame import FRect

from game.ai.coach.threats import forbidden_points, foul_lines
from game.core.grid import Cell
from game.rules.in_a_row import RowPosition, RowView
from game.rules.renju import Foul
from game.ui import theme
from game.ui.board import Placement
from game.ui.context import Ui

FOUL = theme.Role("foul")

_ON_FOUL = theme.Role("on_foul")


def fouls_of(view: RowView) -> dict[Cell, Foul]:
    return {} if view.line else dict(view.forbidden) or forbidden_points(view)


def draw_foul(ui: Ui, place: Placement, view: RowView, cell: Cell) -> None:
    """It is only an outline on the turn of the side that may play there."""
    centre = place.centre(cell)
    if view.forbidden or view.options.has_fouls(view.turn):
        ui.disc(centre, place.cell * 0.56, FOUL)
        ui.icon("close", centre, _ON_FOUL, place.cell * 0.46)
    else:
        ui.disc(centre, place.cell * 0.56, _ON_FOUL, 0.8)
        ui.ring(centre, place.cell * 0.56, FOUL, max(1, place.cell * 0.04))
        ui.icon("close", centre, FOUL, place.cell * 0.46)


def foul_area(place: Placement, position: RowPosition, cell: Cell) -> FRect:
    """A point with the lines that forbid it, if any do: a note that is put beside this hides none of them."""
    return place.rect(cell).unionall([place.rect(at) for line in foul_lines(position, cell) for at in line])


def next_foul(view: RowView, after: Cell | None) -> Cell | None:
    """For a key that goes through the forbidden points, and then to none."""
    points = list(fouls_of(view))
    return next(iter(points[points.index(after) + 1 :] if after in points else points), None)
