"""A fleet puzzle, painted from a view alone. What is not marked yet lies under fog."""

from pygame import FRect

from game.rules.fleet_puzzle import Line, Piece, PuzzleView
from game.rules.sea_battle import SeaBattleOptions, Ship
from game.scenes.games.sea_battle.field import MARGIN, draw_field, draw_labels, sea_art, untouched_field
from game.scenes.games.sea_battle.ships import PAINTS, draw_ship
from game.ui import theme
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.context import Ui
from game.ui.layout import around
from game.ui.theme import mix

_COUNTS = 0.85
"""The room that the counts take to the right and below, in cells."""
_BLOCK = "M34 18H66Q82 18 82 34V66Q82 82 66 82H34Q18 82 18 66V34Q18 18 34 18Z"
_END = "M92 22V78H52Q20 76 6 50Q20 24 52 22Z"
_ENDS: dict[Piece | None, int] = {"left": 0, "top": 90, "right": 180, "bottom": 270}
"""How far each end's picture is turned, in degrees."""
_SQUARE = "M16 16H84V84H16Z"


def count_rect(place: Placement, line: Line) -> FRect:
    beyond = place.grid.width - 0.5 + _COUNTS / 2 + 0.04
    at = (line.number, beyond) if line.vertical else (beyond, line.number)
    return around(place.centre(at), min(52, place.cell * 0.72))


def draw_puzzle(ui: Ui, rect: FRect, view: PuzzleView, labels: bool = True) -> Placement:
    size, margin = view.options.size, MARGIN if labels else 0
    side = min(rect.size)
    room = around(rect.center, side)
    water = (side - margin) * size / (size + _COUNTS)
    sea = FRect(room.x + margin, room.y + margin, water, water)
    place = draw_field(
        ui, sea, SeaBattleOptions(size), untouched_field(view.fleet), labels=False, waves=bool(view.fleet)
    )
    if labels:
        draw_labels(ui, place)
    if not view.fleet:
        _draw_marks(ui, place, view)
    for line in view.clues.lines:
        _draw_count(ui, count_rect(place, line), line.ships, 0 if view.fleet else view.lacking(line))
    return place


def _draw_marks(ui: Canvas, place: Placement, view: PuzzleView) -> None:
    given, clashes = dict(view.clues.given), view.clashes()
    for cell in place.grid.cells():
        if cell in view.water:
            ui.sprite(
                "sprites/wavelet", around(place.centre(cell), place.cell * 0.56, place.cell * 0.14), 0.75
            )
        elif cell not in view.ship:
            sea_art(ui).draw_fog(ui, place, cell)
    for run in view.runs():
        if view.is_whole(run) and len(run) in view.clues.ships:
            ship = Ship(run[0], len(run), run[0][1] != run[-1][1])
            draw_ship(ui, place, ship, "afloat" if clashes.isdisjoint(run) else "bad")
        else:
            for cell in run:
                piece = given.get(cell)
                outline = _END if piece in _ENDS else _SQUARE if piece == "middle" else _BLOCK
                paint = PAINTS["bad" if cell in clashes else "afloat"]
                ui.sprite(
                    "sprites/ship-piece",
                    place.rect(cell),
                    1,
                    outline=outline,
                    turn=_ENDS.get(piece, 0),
                    **paint,
                )
    for cell in clashes:
        ui.icon("close", place.centre(cell), theme.ON_BAD, place.cell * 0.4)
    for cell in given:
        corner, side = place.point((cell[0] + 0.17, cell[1] + 0.17)), min(26, place.cell * 0.32)
        ui.disc(corner, side, theme.WELL, 0.8)
        ui.icon("lock", corner, theme.TEXT, side * 0.68)


def _draw_count(ui: Canvas, rect: FRect, count: int, lacking: int) -> None:
    """Met, it is dim in a ring; exceeded, it is on a red square."""
    style = theme.Style(min(28, rect.height * 0.72), True)
    if lacking < 0:
        ui.box(rect, theme.BAD, rect.height * 0.18)
    elif not lacking:
        ui.ring(rect.center, rect.height, mix(theme.GOOD, theme.WELL, 0.35), rect.height * 0.06)
    ink = theme.ON_BAD if lacking < 0 else theme.TEXT if lacking else mix(theme.GOOD, theme.WELL, 0.2)
    if rect.height > 9:
        ui.text(str(count), rect, style.tinted(ink), "centre")
