"""One player's waters, painted from a view alone: for a battle, a lesson or a replay."""

from functools import cache

from pygame import FRect

from game.ai.debrief.heat_map import HeatMap
from game.rules.sea_battle import FieldView, Fleet, SeaBattleOptions
from game.scenes.games.sea_battle.art.base import SeaArt, Waters
from game.scenes.games.sea_battle.art.painted import PaintedSea
from game.scenes.games.sea_battle.water import corner_radius
from game.scenes.games.sea_battle.wording import column_letters
from game.ui import theme
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.context import Ui
from game.ui.layout import Point, around, inset
from game.ui.theme import MediumName, mix

MARGIN = 26
"""The room that the letters take above a field, and the numbers to its left."""


def sea_art(ui: Canvas) -> SeaArt:
    return _art_in(ui.theme.manner.medium)


@cache
def _art_in(medium: MediumName) -> SeaArt:
    if medium == "paint":
        return PaintedSea()
    from game.scenes.games.sea_battle.art.inked import InkedSea

    return InkedSea()


def untouched_field(fleet: Fleet = ()) -> FieldView:
    """A field on which nobody has fired."""
    return FieldView(bool(fleet), fleet, (), (), (), tuple(ship.length for ship in fleet))


def draw_field(
    ui: Ui,
    rect: FRect,
    options: SeaBattleOptions,
    field: FieldView,
    heat: HeatMap | None = None,
    time: float = 0,
    labels: bool = True,
    reveal: float = 1,
    margins: bool = False,
    waves: bool = True,
) -> Placement:
    """Paint all that the view holds, and return where its cells are.

    `time` moves the water and the fires. The `labels` take `MARGIN` from the rectangle.
    `reveal` is the opacity of the ships that are afloat, and `margins` shades
    the room that they keep around them.
    """
    margin = MARGIN if labels else 0
    place = Placement.fit(ui, options.grid, inset(rect, margin / 2).move(margin / 2, margin / 2))
    if labels:
        ui.shadow(place.area, 6)
        draw_labels(ui, place)
    shaded = () if options.touching else field.fleet if margins else field.sunk
    sea_art(ui).draw(ui, place, Waters(field, shaded, heat, time, reveal, waves))
    for shot in field.latest:
        ui.sprite("sprites/last-shot", place.rect(shot.cell))
    return place


def draw_sight(ui: Canvas, place: Placement, at: Point, colour: theme.Colour = theme.WHITE) -> None:
    ui.sprite("sprites/sight", place.rect(at), colour=colour)


def draw_target_frame(ui: Canvas, place: Placement, lit: float = 1) -> None:
    """Around the field that is under fire."""
    if lit > 0:
        colour = mix(theme.WELL, theme.ACCENT, round(lit * 8) / 8)
        ui.box(place.area.inflate(9, 9), None, corner_radius(place) + 4, colour, 2)


def draw_labels(ui: Canvas, place: Placement) -> None:
    style = theme.STRONG.sized(min(14, place.cell * 0.62)).tinted(theme.QUIET)
    for index, letter in enumerate(column_letters()[: place.grid.width]):
        x, y = place.centre((index, index))
        ui.text(letter, around((x, place.area.y - 15), MARGIN), style, "centre")
        ui.text(str(index + 1), around((place.area.x - 16, y), MARGIN), style, "centre")
