"""The sea as it is played at a school desk: each new ship, cross and dot is drawn stroke by stroke."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Surface

from game.core.grid import Cell
from game.rules.sea_battle import Ship
from game.scenes.games.sea_battle.art.base import SeaArt, Waters, draw_heat
from game.scenes.games.sea_battle.ships import PAINTS, Paint, draw_ship, ship_rect, upright
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.context import Ui
from game.ui.layout import inset
from game.ui.pen import INK, Pen, hand_for, squared_sheet
from game.ui.sketches import sea
from game.ui.theme import Role

_SHIP_SECONDS, _SIGN_SECONDS = 0.55, 0.28
_NEXT_SECONDS = 0.04
"""Between the starts of marks that come together."""
_LONGEST_WAIT = 0.7
_LONG_AGO = -1e9


class _Hull(NamedTuple):
    ship: Ship
    paint: Paint


class _Sign(NamedTuple):
    sketch: Callable[[Pen], None]
    cell: Cell


_Mark = _Hull | _Sign


class InkedSea(SeaArt):
    def draw(self, ui: Ui, place: Placement, waters: Waters) -> None:
        marks = _marks(place, waters)
        fresh = _fresh(ui, place, marks)
        settled, cell = tuple(mark for mark in marks if mark not in fresh), ui.px(place.cell)

        def make() -> Surface:
            canvas = Canvas(squared_sheet(ui.theme, place.grid, cell, ui.scale), 1, ui.theme)
            own = Placement(place.grid, canvas.bounds, cell)
            for mark in settled:
                _draw(canvas, own, mark)
            if waters.heat:
                draw_heat(canvas, own, waters.heat)
            return canvas.surface

        ui.picture(ui.cached(("inked field", place.grid, cell, settled, waters.heat), make), place.area)
        for ship in waters.field.fleet if waters.reveal < 1 else ():
            if ship not in waters.field.sunk:
                draw_ship(ui, place, ship, opacity=waters.reveal)
        for mark, share in fresh.items():
            _draw(ui, place, mark, share)
        ui.box(inset(place.area, 1.5), None, outline=INK, width=min(4, place.cell / 12))

    def draw_going_down(self, ui: Ui, place: Placement, ship: Ship, depth: float) -> None:
        """Nothing: the pen is drawing the wreck."""

    def draw_fog(self, ui: Canvas, place: Placement, cell: Cell) -> None:
        ui.box(inset(place.rect(cell), 1 + place.cell * 0.04), Role("sea.fog"))


def _marks(place: Placement, waters: Waters) -> list[_Mark]:
    field = waters.field
    afloat = [ship for ship in field.fleet if ship not in field.sunk and waters.reveal >= 1]
    struck = (*field.wounds, *(cell for ship in field.sunk for cell in ship.cells))
    missed = [shot.cell for shot in field.shots if shot.result == "miss"]
    taken = {*missed, *(cell for ship in (*field.fleet, *field.sunk) for cell in ship.cells)}
    beside = [
        (x + dx, y + dy)
        for ship in waters.shaded
        for x, y in ship.cells
        for dx in (-1, 0, 1)
        for dy in (-1, 0, 1)
    ]
    cleared = [cell for cell in dict.fromkeys((*beside, *field.ring)) if place.grid.holds(cell)]
    return [
        *(_Hull(ship, "afloat") for ship in afloat),
        *(_Hull(ship, "wreck") for ship in field.sunk),
        *(_Sign(sea.hit, cell) for cell in dict.fromkeys(struck)),
        *(_Sign(sea.miss, cell) for cell in missed),
        *(_Sign(sea.cleared, cell) for cell in cleared if cell not in taken),
    ]


def _fresh(ui: Ui, place: Placement, marks: list[_Mark]) -> dict[_Mark, float]:
    """How far each mark is drawn that is not on the sheet for good. A field that has just opened has none."""
    if ui.marks is None or ui.reduce_motion:
        return {}
    began = ui.remember(f"pen {place.area}", lambda: dict.fromkeys(marks, _LONG_AGO))
    for mark in began.keys() - set(marks):
        del began[mark]
    for index, mark in enumerate([mark for mark in marks if mark not in began]):
        began[mark] = ui.time + min(_LONGEST_WAIT, index * _NEXT_SECONDS)
    shares = {
        mark: (ui.time - began[mark]) / (_SHIP_SECONDS if isinstance(mark, _Hull) else _SIGN_SECONDS)
        for mark in marks
    }
    if all(share >= 1 for share in shares.values()):
        began.update(dict.fromkeys(marks, _LONG_AGO))
        return {}
    ui.redraw()
    # They settle together, as that makes the sheet anew. What lies over a new hull is drawn after it.
    new = {mark for mark in marks if began[mark] != _LONG_AGO}
    over = {cell for mark in new if isinstance(mark, _Hull) for cell in mark.ship.cells}
    return {m: share for m, share in shares.items() if m in new or (isinstance(m, _Sign) and m.cell in over)}


def _draw(canvas: Canvas, place: Placement, mark: _Mark, share: float = 1) -> None:
    cell = canvas.px(place.cell)
    if isinstance(mark, _Sign):
        picture = canvas.sketch(mark.sketch, (cell, cell), seed=hand_for(mark.cell), share=share)
        canvas.blit(picture, place.centre(mark.cell))
    elif share >= 1:
        draw_ship(canvas, place, *mark)
    else:
        ship, paint = mark.ship, PAINTS[mark.paint]
        size, extent = (ship.length * cell, cell), (ship.length * 100, 100)
        picture = canvas.sketch(
            sea.ship, size, ship.length, paint["edge"], paint["hull"], extent=extent, share=share
        )
        canvas.blit(upright(picture) if ship.vertical else picture, ship_rect(place, ship).center)
