"""Balls and the other pieces, coloured in with pencil, each in a square of 100."""

import math

from game.ui import theme
from game.ui.layout import Point
from game.ui.pen import LEAD, PAPER, Pen, circle, curve, rectangle, turned
from game.ui.theme import Colour, Role, mix

_MIDDLE = (50, 50)


def _spiked(centre: Point, tips: int, far: float, near: float) -> list[Point]:
    reaches = [far, near] * tips
    return [
        turned([(centre[0], centre[1] - reach)], math.pi * index / tips, centre)[0]
        for index, reach in enumerate(reaches)
    ]


def _crescent(centre: Point, radius: float) -> list[Point]:
    """The side of a ball that is away from the light."""
    rim = turned(circle(centre, radius), -0.7, centre)[:14]
    return rim + curve(rim[-1], (centre[0] + radius * 0.62, centre[1] + radius * 0.62), rim[0])


def _gleam(pen: Pen, centre: Point, radius: float) -> None:
    pen.trace(circle(centre, radius * 0.7)[16:21], PAPER, radius / 26, 0.92)


def ball(pen: Pen, colour: Colour, dark: Colour, **_others: object) -> None:
    pen.colour_in(circle(_MIDDLE, 45), colour)
    pen.hatch(_crescent(_MIDDLE, 45), mix(colour, dark, 0.6), 7, 0.6, 0.7, 0.6)
    _gleam(pen, _MIDDLE, 45)
    pen.ring(_MIDDLE, 46, dark)


def ball_symbol(pen: Pen, dark: Colour, symbol: str, angle: float) -> None:
    pen.stamp(symbol, _MIDDLE, 1.8, angle, PAPER, dark, 1.5)


def joker(pen: Pen, angle: float, **colours: Colour) -> None:
    rim = turned(circle(_MIDDLE, 45), math.radians(angle), _MIDDLE)
    for index, colour in enumerate(colours.values()):
        pen.colour_in([_MIDDLE, *(rim + rim)[4 * index : 4 * index + 5]], colour, 0.6)
    spark = turned(_spiked(_MIDDLE, 4, 27, 10), math.radians(angle), _MIDDLE)
    pen.fill(spark, PAPER)
    pen.outline(spark, weight=0.7)
    pen.ring(_MIDDLE, 46)


def bomb(pen: Pen, colour: Colour, symbol: str, **_others: object) -> None:
    centre = (46, 55)
    pen.trace(curve((68, 29), (76, 10), (87, 14)), LEAD)
    pen.line((64, 33), (72, 24), LEAD, 3.4)
    pen.colour_in(circle(centre, 40), LEAD, 0.62)
    pen.colour_in(circle(centre, 25), colour, 0.75)
    pen.stamp(symbol, centre, 0.75, 0, PAPER, LEAD, 0.5)
    pen.trace(circle(centre, 33)[16:21], PAPER, 1, 0.9)
    pen.ring(centre, 40, LEAD)
    spark = _spiked((87, 13), 6, 12, 5)
    pen.fill(spark, theme.BALLS[1])
    pen.outline(spark, Role("lines.fire"), 0.5)


def rock(pen: Pen) -> None:
    shape = [(6, 64), (15, 27), (42, 8), (74, 14), (94, 45), (89, 82), (58, 94), (22, 90)]
    pen.colour_in(shape, Role("lines.stone"), 0.25)
    pen.hatch([(58, 46), (94, 45), (89, 82), (58, 94), (50, 72)], LEAD, 8, 0.5, 0.8, 0.6)
    pen.outline(shape, LEAD)
    for crack in ([(15, 27), (38, 42), (58, 46), (74, 14)], [(58, 46), (47, 60), (55, 70), (46, 84)]):
        pen.trace(crack, LEAD, 0.7)


def agent(pen: Pen, colour: Colour, eyes: Colour, x: float, y: float, **_others: object) -> None:
    body = [*curve((13, 52), (11, 14), (50, 14)), *curve((50, 14), (89, 14), (87, 52))]
    body += [*curve((87, 52), (90, 88), (50, 86)), *curve((50, 86), (10, 88), (13, 52))]
    for foot, way in ((36, -1), (64, 1)):
        pen.trace([(foot, 84), (foot, 96), (foot + 11 * way, 96)], weight=1.5)
    pen.line((50, 14), (56, 4), weight=1.4)
    pen.colour_in(body, colour, 0.65)
    pen.outline(body, weight=1.5)
    for eye in (36, 64):
        centre = (eye + x, 44 + y * 0.7)
        pen.fill(circle(centre, 13), eyes)
        pen.ring(centre, 13)
        pen.fill(circle((centre[0] + x * 0.6, centre[1] + y * 0.3), 6), LEAD)


def crown(pen: Pen) -> None:
    shape = [(17, 85), (8, 32), (32, 54), (50, 20), (68, 54), (92, 32), (83, 85)]
    pen.colour_in(shape, theme.BALLS[1], 0.6)
    pen.outline(shape, weight=0.8)
    pen.line((16, 73), (84, 73), weight=0.7)
    pen.fill(turned(rectangle(45, 52, 55, 62), math.pi / 4, (50, 57)), theme.BALLS[0])


def star(pen: Pen, colour: Colour, edge: Colour | str, **_others: object) -> None:
    shape = _spiked((50, 54), 5, 48, 24)
    pen.colour_in(shape, colour, 0.65 if colour == theme.ACCENT else 0.08)
    pen.outline(shape, colour if isinstance(edge, str) else edge, 1.2)


def lines_emblem(pen: Pen) -> None:
    ball(pen, theme.BALLS[0], mix(theme.BALLS[0], LEAD, 0.5))


def gomoku_emblem(pen: Pen) -> None:
    for centre, pressure in (((64, 38), 0), ((36, 62), 0.7)):
        pen.colour_in(circle(centre, 28), LEAD if pressure else PAPER, pressure)
        pen.ring(centre, 29, LEAD)


def speech_tail(pen: Pen, colour: Colour) -> None:
    shape = [(50, 5), (95, 50), (50, 95), (5, 50)]
    pen.fill(shape, colour)
    pen.trace([*shape, shape[0]], weight=2.4)


def glow(pen: Pen, colour: Colour) -> None:
    """Paper has no light: a glow or a shadow is a patch of shading."""
    pen.hatch(circle(_MIDDLE, 40), colour, 8, 0.7, 0.6)
