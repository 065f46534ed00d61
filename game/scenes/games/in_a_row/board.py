"""The one board that draws a position, in play, replay, review, puzzles, lessons and pictures."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.core.colour import Colour, Stone, in_turn
from game.core.grid import Cell
from game.rules.in_a_row import RowOptions, RowView, SetUp
from game.scenes.games.in_a_row.look import Look
from game.ui import theme
from game.ui.board import BoardCursor, Placement, draw_cursor
from game.ui.context import Ui
from game.ui.motion import clamp

GREEN = theme.Role("hint")

_PREVIEW_OPACITY = 0.45
_LINE_OPACITY = 0.56
_LINE_STEP_SECONDS = 0.07


class Diagram(NamedTuple):
    """A position, and what is marked on it."""

    view: RowView
    ring: theme.Colour | None = None
    """Around the last move, in place of its usual mark."""
    line: tuple[Cell, ...] = ()
    """The moves that would follow."""
    spot: tuple[Cell, theme.Colour] | None = None
    """A ring on a free point."""
    hint: Cell | None = None
    numbered: bool = False
    fouls: bool = True
    labelled: bool = True
    """Whether the coordinates show."""
    appeared: float = 1
    """How far the last stone has appeared, from 0 to 1."""
    struck: float = 1
    """How far the winning line has been drawn."""


def draw_board(ui: Ui, rect: FRect, look: Look, diagram: Diagram) -> Placement:
    view, stones = diagram.view, diagram.view.stones
    place = look.draw_ground(ui, rect, view.options.grid, diagram.labelled)
    last = view.moves[-1] if view.moves else None
    for cell, colour in stones.items():
        look.draw_mark(ui, place, cell, colour, diagram.appeared if cell == last else 1)
    if view.line:
        if diagram.struck > 0:
            look.draw_line(ui, place, view.line, diagram.struck)
    elif last and diagram.ring:
        look.draw_ring(ui, place, last, diagram.ring)
    elif last:
        look.draw_last(ui, place, last, diagram.numbered)
    for number, cell in enumerate(view.moves if diagram.numbered else (), 1):
        look.draw_number(ui, place, cell, stones[cell], number)
    for cell, _foul in view.forbidden if diagram.fouls and not view.line else ():
        if cell not in diagram.line:
            ui.disc(place.centre(cell), place.cell * 0.56, theme.Role("foul"))
            ui.icon("close", place.centre(cell), theme.Role("on_foul"), place.cell * 0.46)
    if diagram.spot and diagram.spot[0] not in (*stones, *diagram.line):
        look.draw_ring(ui, place, *diagram.spot)
    if hint := diagram.hint:
        look.draw_mark(ui, place, hint, view.turn, opacity=_PREVIEW_OPACITY)
        width = place.cell * (1.02 + ui.ease(f"hint {hint}", 0, 0.3, start=0.8))
        ui.ring(place.centre(hint), width, GREEN, 1.5 + place.cell * 0.05)
    if diagram.line:
        _draw_line(ui, place, look, view, diagram.line)
    return place


def appearing(ui: Ui, look: Look, diagram: Diagram) -> Diagram:
    """For a screen with no clock of its own: each new last stone eases in."""
    moves = diagram.view.moves
    return diagram._replace(
        appeared=ui.ease(f"mark {len(moves)} {moves[-1:]}", 1, look.mark_seconds, start=0.3)
    )


def draw_sketch(ui: Ui, rect: FRect, look: Look, rows: Sequence[str], line: Sequence[Cell] = ()) -> Placement:
    """A small board from text: X is Black, O is White and ! is a forbidden point."""
    options = RowOptions(len(rows[0]), len(rows))
    signs = list(zip(options.grid.cells(), "".join(rows), strict=True))
    stones = tuple(Stone(cell, Colour("XO".index(sign))) for cell, sign in signs if sign in "XO")
    view = RowView(
        options,
        line=tuple(line),
        forbidden=tuple((cell, "double_three") for cell, sign in signs if sign == "!"),
        set_up=SetUp(stones, Colour.BLACK),
    )
    return draw_board(ui, rect, look, Diagram(view, labelled=False))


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
    if view and aimed and aimed not in view.stones and aimed not in dict(view.forbidden):
        look.draw_mark(ui, place, aimed, view.turn, opacity=_PREVIEW_OPACITY)
    draw_cursor(ui, "board", place, aimed)


def _draw_line(ui: Ui, place: Placement, look: Look, view: RowView, line: tuple[Cell, ...]) -> None:
    seconds, start = 0.2 + _LINE_STEP_SECONDS * len(line), None if ui.reduce_motion else 0
    shown = ui.ease(f"line {len(view.moves)} {line}", len(line), seconds, start)
    for index, (cell, colour) in enumerate(in_turn(line, view.turn)):
        if shown > index:
            look.draw_mark(ui, place, cell, colour, opacity=_LINE_OPACITY * clamp(shown - index))
            look.draw_line_number(ui, place, cell, colour, index + 1)
