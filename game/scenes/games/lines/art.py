"""How the balls and the board of Color Lines look."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from pygame import FRect, Surface

from game.core.grid import Cell, Grid
from game.rules.lines import LinesView
from game.rules.lines.pieces import JOKER, STONE, colour_of, is_bomb, read_rows
from game.ui import sprites, theme
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.layout import Point, around, inset
from game.ui.motion import between
from game.ui.pen import INK, squared_sheet
from game.ui.theme import Colour, Role, mix

BALL = 0.75
"""A ball's width, in cells."""
PREVIEW = 0.3

_FRAME = Role("lines.frame")
_TILES = (Role("lines.tile"), Role("lines.other_tile"))
_DISC = "M-{0} 0a{0} {0} 0 1 0 {1} 0a{0} {0} 0 1 0-{1} 0z"
# One symbol a colour, with the turn in degrees after which it looks the same again.
_SYMBOLS = (
    (_DISC.format(14, 28), 1),
    ("M0-20L5.3-7.3L19-6.2L8.6 2.8L11.8 16.2L0 9L-11.8 16.2L-8.6 2.8L-19-6.2L-5.3-7.3z", 72),
    ("M0-20L17.3 10H-17.3z", 120),
    ("M-14-14h28v28h-28z", 90),
    ("M0-21L15 0L0 21L-15 0z", 180),
    ("M-5.5-18h11v12.5H18v11H5.5V18h-11V5.5H-18v-11h12.5z", 90),
    (_DISC.format(17, 34) + _DISC.format(9, 18), 1),
)


def shades(piece: int) -> tuple[Colour, Colour, Colour]:
    """Light, plain and dark."""
    plain = {JOKER: theme.WHITE, STONE: Role("lines.stone")}.get(piece) or theme.BALLS[colour_of(piece) - 1]
    return mix(plain, theme.WHITE, 0.5), plain, mix(plain, Role("lines.ball_shade"), 0.56)


def _render(canvas: Canvas, piece: int, size: tuple[int, int], turn: int) -> Surface:
    light, plain, dark = shades(piece)
    symbol, _period = _SYMBOLS[colour_of(piece) - 1]
    if piece == STONE:
        return canvas.render("sprites/rock", size)
    if piece == JOKER:
        colours = {f"c{number}": colour for number, colour in enumerate(theme.BALLS, start=1)}
        return canvas.render("sprites/joker", size, angle=turn, **colours)
    if is_bomb(piece):
        return canvas.render("sprites/bomb", size, colour=plain, light=mix(plain, light, 0.3), symbol=symbol)
    # The shaded body is slow to draw, so all turns share one.
    ball = canvas.render("sprites/ball", size, light=light, colour=plain, dark=dark).copy()
    half = size[0] // 2, size[1] // 2
    mark = canvas.render("sprites/ball-symbol", half, dark=dark, symbol=symbol, angle=turn)
    ball.blit(mark, mark.get_rect(center=(size[0] / 2, size[1] * 0.52)))
    return ball


def draw_ball(
    canvas: Canvas,
    centre: Point,
    width: float,
    colour: int,
    opacity: float = 1,
    angle: float = 0,
    squash: float = 0,
    grown: float = 1,
) -> None:
    """Or any other piece. `angle` turns it, in radians; `squash` flattens it by a share of its width.

    A ball that swells or shrinks keeps its `width`, and is `grown` so many times.
    """
    if is_bomb(colour):  # Its picture has room for the fuse.
        width, centre = width * 1.13, (centre[0] + width * grown * 0.035, centre[1] - width * grown * 0.045)
    size = (max(1, canvas.px(width)),) * 2
    period = 360 if colour == JOKER else 1 if colour > JOKER else _SYMBOLS[colour - 1][1]
    turn = round(math.degrees(angle) / 12) * 12 % period
    picture = canvas.cached(("ball", colour, size, turn), partial(_render, canvas, colour, size, turn))
    if squash or grown != 1:
        across, down = (max(1, canvas.px(width * grown * share)) for share in (1 + squash, 1 - squash))
        picture = sprites.stretched(picture, (across, down))
    canvas.blit(picture, centre, canvas.theme.faint(opacity))


def draw_resting_ball(
    canvas: Canvas,
    centre: Point,
    width: float,
    colour: int,
    lift: float = 0,
    squash: float = 0,
    angle: float = 0,
    grown: float = 1,
) -> None:
    """A ball with its shadow; `lift` raises it by a share of its width."""
    (x, y), shown = centre, width * grown
    shadow = around((x, y + shown * 0.44), shown * 0.95, shown * 0.32)
    if not canvas.theme.manner.flat:
        canvas.sprite("sprites/glow", shadow, 0.62 - lift, colour=theme.BLACK)
    draw_ball(canvas, (x, y + shown * (squash / 2 - lift)), width, colour, 1, angle, squash, grown)


def _gap(canvas: Canvas, place: Placement) -> int:
    return max(1, canvas.px(place.cell * 0.035))


def tile_rect(canvas: Canvas, place: Placement, cell: Point) -> FRect:
    return inset(place.rect(cell), _gap(canvas, place) / canvas.scale)


def fit(canvas: Canvas, rect: FRect, grid: Grid) -> Placement:
    return Placement.fit(canvas, grid, inset(rect, rect.width * 0.012 + 2))


def _draw_tiles(canvas: Canvas, rect: FRect, place: Placement) -> None:
    grid = place.grid
    radius = min(theme.CARD_RADIUS, rect.width * 0.055)
    canvas.shadow(rect, min(14, rect.width * 0.03))
    canvas.box(rect, _FRAME, radius, theme.CARD_EDGE, 1.4)
    size = canvas.px(place.cell)

    def make() -> Surface:
        tiles = Surface((size * grid.width, size * grid.height), 0, 32)
        tiles.fill(canvas.rgb(_FRAME))
        gap = _gap(canvas, place)
        for x, y in grid.cells():
            tile = tiles.get_rect(x=x * size + gap, y=y * size + gap, size=(size - 2 * gap,) * 2)
            sprites.paint_box(tiles, tile, round(size * 0.14), canvas.rgb(_TILES[(x + y) % 2]))
        return tiles

    canvas.picture(canvas.cached(("tiles", grid, size), make), place.area)


def _draw_squares(canvas: Canvas, rect: FRect, place: Placement) -> None:
    size = canvas.px(place.cell)
    make = partial(squared_sheet, canvas.theme, place.grid, size, canvas.scale)
    canvas.picture(canvas.cached(("squares", place.grid, size), make), place.area)
    canvas.box(place.area, None, outline=INK, width=min(4, rect.width / 150))


_BOARDS = {"paint": _draw_tiles, "pen": _draw_squares}


def draw_board(canvas: Canvas, rect: FRect, grid: Grid) -> Placement:
    place = fit(canvas, rect, grid)
    _BOARDS[canvas.theme.manner.medium](canvas, rect, place)
    return place


def draw_selection(canvas: Canvas, place: Placement, cell: Cell, colour: Colour = theme.ACCENT) -> None:
    canvas.box(tile_rect(canvas, place, cell), mix(_TILES[0], colour, 0.2), place.cell * 0.14, colour, 2)


def draw_warning(canvas: Canvas, place: Placement, cell: Cell) -> None:
    """Where a rival's stone will fall."""
    draw_selection(canvas, place, cell, theme.BAD)
    draw_ball(canvas, place.centre(cell), place.cell * 0.56, STONE, 0.45)


def draw_path(canvas: Canvas, place: Placement, path: Sequence[Cell], colour: Colour = theme.ACCENT) -> None:
    """Dots along a way, clear of the balls at its ends."""
    dots = [between(here, there, share) for here, there in pairwise(path) for share in (0, 0.5)]
    for dot in dots[1:]:
        canvas.dot(place.centre(dot), place.cell * 0.11, colour, 0.85)


def draw_balls(canvas: Canvas, place: Placement, board: bytes | bytearray, skip: Sequence[Cell] = ()) -> None:
    def paint(colour: int, rect: FRect) -> None:
        draw_resting_ball(canvas, rect.center, place.cell * BALL, colour)

    for cell, colour in zip(place.grid.cells(), board, strict=True):
        if colour and cell not in skip:
            canvas.still(("ball", colour), place.rect(cell), partial(paint, colour))


def draw_view(canvas: Canvas, place: Placement, view: LinesView, warns: bool = False) -> None:
    """The balls at rest, and the next ones in their cells. `warns` marks the stones among those."""
    draw_balls(canvas, place, view.board)
    for cell, colour in zip(view.next_cells, view.next_colours, strict=False):
        if not view.board[place.grid.offset(cell)]:
            if warns and colour == STONE:
                draw_warning(canvas, place, cell)
            draw_ball(canvas, place.centre(cell), place.cell * PREVIEW, colour)


def draw_position(canvas: Canvas, rect: FRect, view: LinesView) -> None:
    draw_view(canvas, draw_board(canvas, around(rect.center, min(rect.size)), view.options.grid), view)


def draw_diagram(canvas: Canvas, rect: FRect, rows: Sequence[str]) -> Placement:
    """A small board from text, as the options write a start."""
    place = draw_board(canvas, rect, Grid(len(rows[0]), len(rows)))
    draw_balls(canvas, place, read_rows(rows))
    return place
