"""How the lattice, the agents and their sight look. A `Placement` here is of the lattice's cells."""

import math
from collections.abc import Iterable
from functools import partial

from pygame import FRect

from game.core.grid import Cell, Grid, column_name
from game.rules.lines_together import Agent, TogetherView
from game.rules.lines_together.lattice import LATTICE, SIGHT, cell_of
from game.rules.lines_together.sight import BALLS, PREVIEWS, UNSEEN
from game.scenes.games.lines import art as balls
from game.scenes.games.lines_together.wording import short_name
from game.ui import theme
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.layout import Point, around, inset
from game.ui.motion import clamp
from game.ui.pen import INK, LEAD, Pen, hand_for, rectangle, shaded_sheet
from game.ui.theme import Colour, Role, mix

TILE, BALL, PREVIEW, AGENT = 1.46, 1.16, 0.46, 0.86
"""Widths, in cells."""
TEAM = tuple(Role(f"together.agent_{number}") for number in range(1, 9))

_FOG, _UNEXPLORED, _KNOWN_TILE = (
    Role("together.fog"),
    Role("together.unexplored"),
    Role("together.known_tile"),
)
_FLOOR, _TILE = Role("together.floor"), Role("together.tile")
_REMEMBERED = 0.42
_SMALLEST_LETTERED = 15


def fit(canvas: Canvas, rect: FRect, lattice: Grid = LATTICE) -> Placement:
    return Placement.fit(canvas, lattice, around(rect.center, min(rect.size)))


def tile_rect(ground: Placement, place: Cell) -> FRect:
    return around(ground.centre(cell_of(place)), ground.cell * TILE)


def places_of(ground: Placement) -> Iterable[Cell]:
    return Grid(ground.grid.width // 2, ground.grid.height // 2).cells()


def sight_rect(ground: Placement, eye: Point) -> FRect:
    """It takes in whole places, so it swells where its edge is a row of them."""
    reach = [SIGHT + 0.24 + 0.7 * abs(math.sin(at * math.pi / 2)) for at in eye]
    # Near the rim it opens out to the frame, so that its edge does not cut the labels.
    left, top = (at - out - clamp(SIGHT + 2 - at) for at, out in zip(eye, reach, strict=True))
    last = ground.grid.width - 1
    right, bottom = (at + out + clamp(at + SIGHT + 2 - last) for at, out in zip(eye, reach, strict=True))
    return FRect(ground.centre((left, top)), ((right - left) * ground.cell, (bottom - top) * ground.cell))


def _paint_floor(canvas: Canvas, rect: FRect, ground: Placement, radius: float, lit: bool) -> None:
    canvas.box(rect, _FLOOR if lit else _FOG, radius, theme.CARD_EDGE, 1.4)
    for place in places_of(ground):
        if lit:
            canvas.box(tile_rect(ground, place), _TILE, ground.cell * 0.28)


def _sketch_floor(canvas: Canvas, rect: FRect, ground: Placement, radius: float, lit: bool) -> None:
    """A plan of the lattice; what is out of sight is shaded over with lead."""
    nib, whole = clamp(ground.cell / 26, 0.7, 1.5), inset(rect, 3)
    if lit:
        canvas.rule(whole, _FLOOR)
    else:
        size = canvas.pixels(whole).size
        canvas.picture(shaded_sheet(canvas.theme, size, _FOG, LEAD, nib * canvas.scale, 0.8, 0.16), whole)
    for place in places_of(ground) if lit else ():
        room = tile_rect(ground, place).inflate(6 * nib, 6 * nib)
        size, nibs = canvas.pixels(room).size, round(room.width / nib)
        tile = canvas.sketch(_sketch_tile, size, nibs, extent=(nibs, nibs), seed=hand_for(place), nib=1)
        canvas.blit(tile, room.center)
    pen = Pen(canvas.theme, canvas.surface.size, canvas.bounds.size, nib=nib)
    pen.frame(rectangle(*whole.topleft, *whole.bottomright), INK, 1.5)
    pen.draw_on(canvas.surface)  # That of the still.


def _sketch_tile(pen: Pen, side: int) -> None:
    square = rectangle(3, 3, side - 3, side - 3)
    pen.fill(square, _TILE)
    pen.frame(square, INK)


_FLOORS = {"paint": _paint_floor, "pen": _sketch_floor}


def draw_ground(canvas: Canvas, rect: FRect, ground: Placement, eye: Point | None) -> None:
    """Lit around the eye, or everywhere if there is none."""
    frame = around(ground.area.center, min(rect.size))
    radius, offset = (
        min(theme.CARD_RADIUS, frame.width * 0.055),
        canvas.px(ground.area.x) - canvas.px(frame.x),
    )

    def paint(lit: bool, into: FRect) -> None:
        own = ground._replace(
            area=FRect(into.x + offset / canvas.scale, into.y + offset / canvas.scale, 0, 0)
        )
        _FLOORS[canvas.theme.manner.medium](canvas, into, own, radius, lit)
        for place in () if lit else places_of(own):
            _draw_unexplored(canvas, own, place)
        if own.grid == LATTICE and own.cell >= _SMALLEST_LETTERED:
            _draw_labels(canvas, own)

    frame.topleft = (ground.area.x - offset / canvas.scale, ground.area.y - offset / canvas.scale)
    canvas.shadow(frame, min(14, frame.width * 0.03))
    canvas.still(("lattice", ground.grid, eye is None), frame, partial(paint, eye is None))
    if eye is not None:
        sight = sight_rect(ground, eye).clip(frame)
        corner = radius * 0.7
        with canvas.clipped(inset(sight, corner * 0.15 + 1)):
            canvas.still(("lattice", ground.grid, True), frame, partial(paint, True))
        canvas.box(sight, None, corner, mix(_FLOOR, theme.ACCENT, 0.5), corner * 0.15 + 1.2)


def _draw_unexplored(canvas: Canvas, ground: Placement, place: Cell) -> None:
    """It has no tile. That of a remembered place covers it."""
    canvas.disc(ground.centre(cell_of(place)), ground.cell * 0.22, _UNEXPLORED)


def _draw_labels(canvas: Canvas, ground: Placement) -> None:
    style = theme.STRONG.sized(ground.cell * 0.38).tinted(theme.QUIET)
    for index in range(LATTICE.width // 2):
        middle = 2 * index + 1
        for rim in (-0.1, LATTICE.width - 0.9):
            canvas.text(column_name(index).upper(), ground.rect((middle, rim)), style, "centre")
            canvas.text(str(index + 1), ground.rect((rim, middle)), style, "centre")


def draw_sign(canvas: Canvas, ground: Placement, place: Cell, sign: str, seen: bool) -> None:
    """What is in a place, or dimly what is remembered of it."""

    def paint(tile: FRect) -> None:
        opacity = 1 if seen else _REMEMBERED
        if not seen:
            canvas.box(tile, _KNOWN_TILE, ground.cell * 0.28, theme.OUTLINE, 1)
        if sign in PREVIEWS:
            balls.draw_ball(canvas, tile.center, ground.cell * PREVIEW, PREVIEWS.index(sign) + 1, opacity)
        elif sign in BALLS and seen:
            balls.draw_resting_ball(canvas, tile.center, ground.cell * BALL, int(sign))
        elif sign in BALLS:
            balls.draw_ball(canvas, tile.center, ground.cell * BALL, int(sign), opacity)

    if sign != UNSEEN and (sign in BALLS + PREVIEWS or not seen):
        canvas.still(("place", sign, seen), tile_rect(ground, place), paint, margin=ground.cell * 0.1)


def draw_outline(canvas: Canvas, ground: Placement, place: Cell, colour: Colour = theme.ACCENT) -> None:
    canvas.box(tile_rect(ground, place), None, ground.cell * 0.28, colour, min(2.4, ground.cell / 7))


def draw_lit(canvas: Canvas, ground: Placement, cells: Iterable[Cell], colour: int) -> None:
    """The corridors on a ball's way are where it crushes."""
    for cell in cells:
        if cell[0] & cell[1] & 1:
            canvas.disc(ground.centre(cell), ground.cell * 0.26, balls.shades(colour)[0], 0.9)
        else:
            canvas.sprite(
                "sprites/glow", around(ground.centre(cell), ground.cell * 1.5), 0.8, colour=theme.BAD
            )
            canvas.disc(ground.centre(cell), ground.cell * 0.26, theme.WHITE, 0.9)


def draw_agent(
    canvas: Canvas, centre: Point, size: float, colour: Colour, facing: Cell = (0, 0), flat: float = 0
) -> None:
    """`flat` goes to 1 as a ball crushes it."""
    if colour != theme.DISABLED and not canvas.theme.manner.flat:
        canvas.sprite("sprites/glow", around(centre, size * 1.9), 0.42 * (1 - flat), colour=colour)
    flat = round(flat * 5) / 5
    canvas.sprite(
        "sprites/agent",
        around(centre, size * (1 + 0.45 * flat), size * (1 - 0.62 * flat)),
        light=mix(colour, theme.WHITE, 0.35),
        colour=colour,
        dark=mix(colour, theme.BLACK, 0.2),
        eyes=theme.BAD if flat else theme.WHITE,
        x=6 * facing[0],
        y=(-7, 0, 12)[facing[1] + 1],
    )


def draw_picks(canvas: Canvas, ground: Placement, agents: Iterable[Agent]) -> None:
    """With a ball each: a frame in the picker's colour, and the picker on its corner."""
    taken: list[Cell] = []
    for agent in agents:
        if ball := agent.ball:
            tile, size = tile_rect(ground, ball.cell), ground.cell * 0.56
            draw_outline(canvas, ground, ball.cell, TEAM[agent.seat])
            draw_agent(canvas, (tile.left + size * taken.count(ball.cell), tile.top), size, TEAM[agent.seat])
            taken.append(ball.cell)


def draw_marks(canvas: Canvas, ground: Placement, agents: Iterable[Agent]) -> None:
    """A ring in the marker's colour, with a pin at a spot of its own so that several show."""
    for agent in agents:
        if agent.mark:
            colour, (x, y), radius = TEAM[agent.seat], ground.centre(cell_of(agent.mark)), ground.cell * 0.8
            canvas.ring((x, y), 2 * radius, colour, min(2.4, ground.cell / 8))
            angle = (agent.seat * 2 + agent.seat // 4 - 1) * math.pi / 4
            at = (x + radius * math.cos(angle), y + radius * math.sin(angle))
            canvas.disc(at, ground.cell * 0.5, colour)
            canvas.disc(at, ground.cell * 0.18, theme.BAR)


def draw_names(canvas: Canvas, ground: Placement, names: Iterable[tuple[str, Point]]) -> None:
    """Over the agents' heads, and out of each other's way."""
    style = theme.STRONG.sized(max(12, ground.cell * 0.36))
    taken: list[FRect] = []
    for name, (x, y) in names:
        way = 1 if y < ground.area.y + 3 * ground.cell else -1
        tag = around((x, y + way * ground.cell * 0.78), canvas.text_width(name, style) + 10, style.size + 5)
        tag.clamp_ip(ground.area)
        while tag.collidelist(taken) >= 0:
            tag.y += way * (tag.height + 1)
        taken.append(tag)
        canvas.box(tag, theme.BAR, 7, opacity=0.86)
        canvas.text(name, tag, style, "centre")


def draw_view(canvas: Canvas, rect: FRect, view: TogetherView) -> None:
    """At rest, and without memory."""
    ground = fit(canvas, rect)
    draw_ground(canvas, rect, ground, None if view.eye is None else view.agents[view.eye].cell)
    for place in places_of(ground):
        draw_sign(canvas, ground, place, view.sign(place), seen=True)
    if active := view.active:
        draw_outline(canvas, ground, active.cell)
        if roll := view.roll:
            draw_lit(canvas, ground, set(roll.lit) - {cell_of(active.cell)}, active.colour)
            draw_outline(canvas, ground, roll.goal)
    draw_picks(canvas, ground, view.agents)
    draw_marks(canvas, ground, view.agents)
    present = [agent for agent in view.agents if agent.present]
    for agent in present:
        flat = agent.life != "alive"
        draw_agent(canvas, ground.centre(agent.cell), ground.cell * AGENT, TEAM[agent.seat], flat=flat)
    if ground.cell >= _SMALLEST_LETTERED + 5 and len(view.agents) > 1:
        draw_names(
            canvas,
            ground,
            [(short_name(agent.name), ground.centre(agent.cell)) for agent in present if agent.name],
        )
