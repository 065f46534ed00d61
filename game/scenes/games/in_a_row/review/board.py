"""A position with the coach's notes on it: a ringed move, and a line of numbered stones."""

from typing import NamedTuple

from pygame import FRect

from game.core.grid import Cell
from game.rules.in_a_row import RowView
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.paper import Paper
from game.scenes.games.in_a_row.wood import draw_forbidden
from game.ui import theme
from game.ui.board import BoardCursor, Placement, draw_cursor
from game.ui.context import Ui
from game.ui.layout import around
from game.ui.motion import clamp

GREEN = theme.BALLS[2]

_GHOST = 0.56
_GHOST_SECONDS = 0.07


class Diagram(NamedTuple):
    view: RowView
    ring: theme.Colour | None = None
    """Around the last move."""
    line: tuple[Cell, ...] = ()
    """The moves that would follow."""
    spot: tuple[Cell, theme.Colour] | None = None
    """A ring on a free point."""


def draw_diagram(ui: Ui, rect: FRect, look: Look, diagram: Diagram) -> Placement:
    view, options = diagram.view, diagram.view.options
    place = look.draw_ground(ui, rect, options.grid)
    appeared = ui.ease(f"mark {len(view.moves)} {view.moves[-1:]}", 1, look.mark_seconds, start=0.3)
    for index, cell in enumerate(view.moves, 1):
        share = appeared if index == len(view.moves) else 1
        look.draw_mark(ui, place, cell, options.seat_of_move(index - 1), share)
    if view.line:
        look.draw_line(ui, place, view.line)
    elif view.moves and diagram.ring:
        _draw_ring(ui, place, look, view.moves[-1], diagram.ring)
    elif view.moves:
        look.draw_last(ui, place, view.moves[-1], 1 - view.to_move, numbered=False)
    for cell, _foul in () if view.line else view.forbidden:
        if cell not in diagram.line:
            draw_forbidden(ui, place, cell)
    if diagram.spot and diagram.spot[0] not in (*view.moves, *diagram.line):
        _draw_ring(ui, place, look, *diagram.spot)
    if diagram.line:
        _draw_line(ui, place, look, diagram)
    return place


def draw_aim(
    ui: Ui,
    rect: FRect,
    place: Placement,
    look: Look,
    cursor: BoardCursor,
    view: RowView | None,
    focus: bool = True,
) -> None:
    """Lets the board take a move. `view` is the position that it would be made in, if one can be made now."""
    aimed = cursor.aim(ui, "board", place, rect, wants_focus=focus)
    if view and aimed and aimed not in view.moves and aimed not in dict(view.forbidden):
        look.draw_mark(ui, place, aimed, view.to_move, opacity=0.45)
    draw_cursor(ui, "board", place, aimed)


def _draw_ring(ui: Ui, place: Placement, look: Look, cell: Cell, colour: theme.Colour) -> None:
    width = min(6, 1 + place.cell * 0.07)
    if isinstance(look, Paper):  # There a circle would pass for a nought.
        ui.box(place.rect(cell), None, place.cell * 0.14, colour, width)
    else:
        ui.ring(place.centre(cell), place.cell + 3, colour, width)


def _draw_line(ui: Ui, place: Placement, look: Look, diagram: Diagram) -> None:
    line, view = diagram.line, diagram.view
    start = None if ui.reduce_motion else 0
    shown = ui.ease(f"line {len(view.moves)} {line}", len(line), 0.2 + _GHOST_SECONDS * len(line), start)
    for index, cell in enumerate(line):
        seat = (view.to_move + index) % 2
        if shown > index:
            look.draw_mark(ui, place, cell, seat, opacity=_GHOST * clamp(shown - index))
            _draw_number(ui, place, look, cell, seat, index + 1)


def _draw_number(ui: Ui, place: Placement, look: Look, cell: Cell, seat: int, number: int) -> None:
    if isinstance(look, Paper):  # Its own numbers sit small in a corner, but here they are what matters.
        width = clamp(place.cell * 0.5, 14, 40)
        ui.disc(place.centre(cell), width, theme.WHITE)
        style = theme.STRONG.sized(width * 0.78).tinted(theme.CARD)
        ui.text(str(number), around(place.centre(cell), width + 2), style, "centre")
    else:
        look.draw_number(ui, place, cell, seat, number)
