"""The one board that draws a position, in play, replay, review, puzzles, lessons and pictures."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.ai.coach.threats import Line, Threat, foul_lines
from game.core.colour import Colour, Stone, in_turn
from game.core.grid import Cell
from game.rules.in_a_row import RowOptions, RowView, SetUp
from game.scenes.games.in_a_row.fouls import FOUL, draw_foul, foul_area, fouls_of
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.opening_marks import draw_opening
from game.scenes.wording import refusal_text
from game.ui import theme
from game.ui.board import BoardCursor, Placement, draw_cursor
from game.ui.context import Ui
from game.ui.layout import around
from game.ui.motion import clamp

GREEN = theme.Role("hint")

_PREVIEW_OPACITY = 0.45
_LINE_OPACITY, _TAGGED_OPACITY = 0.56, 0.8
_LINE_STEP_SECONDS = 0.07
_FIGURE, _TAG = theme.Role("paper.figure"), theme.Role("paper.tag")


class Light(NamedTuple):
    """Lines of stones that are pointed out."""

    lines: tuple[Line, ...]
    ink: theme.Colour = FOUL


def lit(threat: Threat | None, ink: theme.Colour = FOUL) -> tuple[Light, ...]:
    """For `Diagram.lights`. A trap's light reaches its forbidden point."""
    if threat and threat.shape == "trap":
        return (Light((threat.lines[0] + threat.points,), ink),)
    return (Light(threat.lines, ink),) if threat else ()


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
    lights: tuple[Light, ...] = ()
    numbered: bool = False
    fouls: bool = True
    """Whether forbidden points show. They do on both sides' turns."""
    pointed: Cell | None = None
    """The board's cursor. On a forbidden point, as under the pointer, the lines that forbid it are lit."""
    labelled: bool = True
    """Whether the coordinates show."""
    appeared: float = 1
    """How far the last stone has appeared, from 0 to 1."""
    struck: float = 1
    """How far the winning line has been drawn."""


def draw_board(ui: Ui, rect: FRect, look: Look, diagram: Diagram) -> Placement:
    view, stones = diagram.view, diagram.view.stones
    place = look.draw_ground(ui, rect, view.options.grid, diagram.labelled)
    draw_opening(ui, place, look, view)
    last = view.moves[-1] if view.moves else None
    fouls = fouls_of(view) if diagram.fouls else {}
    hovered = _hovered(ui, place)
    asked = next((cell for cell in (hovered, diagram.pointed) if cell in fouls), None)
    lights = (Light(foul_lines(view, asked)),) if asked else diagram.lights
    if asked and (asked == hovered or ui.regions.by_keyboard):
        ui.tip = refusal_text(fouls[asked]), foul_area(place, view, asked)
    for lines, ink in lights:
        for line in lines:
            look.draw_light(ui, place, line, ink, ui.ease(f"light {line}", 1, 0.25, start=0.3))
    for cell, colour in stones.items():
        look.draw_mark(ui, place, cell, colour, diagram.appeared if cell == last else 1)
    if view.line:
        if diagram.struck > 0:
            look.draw_line(ui, place, view.line, diagram.struck, diagram.numbered)
    elif last and diagram.ring:
        look.draw_ring(ui, place, last, diagram.ring)
    elif last:
        look.draw_last(ui, place, last, diagram.numbered)
    for number, cell in enumerate(view.moves if diagram.numbered else (), 1):
        look.draw_number(ui, place, cell, stones[cell], number)
    for cell in fouls:
        if cell not in diagram.line:
            draw_foul(ui, place, view, cell)
    if diagram.spot and diagram.spot[0] not in (*stones, *diagram.line):
        look.draw_ring(ui, place, *diagram.spot)
    if hint := diagram.hint:
        look.draw_mark(ui, place, hint, view.turn, opacity=_PREVIEW_OPACITY)
        width = place.cell * (1.02 + ui.ease(f"hint {hint}", 0, 0.3, start=0.8))
        ui.ring(place.centre(hint), width, GREEN, 1.5 + place.cell * 0.05)
    if diagram.line:
        _draw_line(ui, place, look, diagram)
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
    if view and aimed and aimed not in {*view.stones, *dict(view.forbidden)} and not view.objection(aimed):
        look.draw_mark(ui, place, aimed, view.turn, opacity=_PREVIEW_OPACITY)
    draw_cursor(ui, "board", place, aimed)


def _hovered(ui: Ui, place: Placement) -> Cell | None:
    return place.cell_at(ui.regions.pointer) if ui.hovered("board") and ui.regions.pointer else None


def _draw_line(ui: Ui, place: Placement, look: Look, diagram: Diagram) -> None:
    view, line = diagram.view, diagram.line
    opacity = _TAGGED_OPACITY if diagram.numbered else _LINE_OPACITY
    seconds, start = 0.2 + _LINE_STEP_SECONDS * len(line), None if ui.reduce_motion else 0
    shown = ui.ease(f"line {len(view.moves)} {line}", len(line), seconds, start)
    for index, (cell, colour) in enumerate(in_turn(line, view.turn)):
        if shown > index:
            look.draw_mark(ui, place, cell, colour, opacity=opacity * clamp(shown - index))
            if diagram.numbered:
                _draw_tag(ui, place, cell, index + 1)
            else:
                look.draw_line_number(ui, place, cell, colour, index + 1)


def _draw_tag(ui: Ui, place: Placement, cell: Cell, number: int) -> None:
    """A line's number that cannot be taken for one of the game's."""
    width = min(40, place.cell * 0.54)
    ui.disc(place.centre(cell), width, _TAG)
    style = theme.STRONG.sized(width * 0.72).tinted(_FIGURE)
    ui.text(str(number), around(place.centre(cell), width + 4), style, "centre")
