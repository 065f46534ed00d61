"""Sea Battle in ballpoint pen. A cell is a square of 100."""

import math

from game.ui import theme
from game.ui.pen import INK, PAPER, RED, Pen, circle, curve, rectangle, turned
from game.ui.theme import Colour, Role

_MIDDLE = (50, 50)
_DECKS = ("g", "gb", "gbg", "gfbg", "gfbfg", "ggfbgg")
"""From the stern, by length: guns, funnels and the bridge."""


def ship(pen: Pen, length: int, edge: Colour, hull: Colour, **_others: object) -> None:
    tip = 100 * length - 3
    shape = [(11, 20), *curve((tip - 50, 20), (tip - 14, 22), (tip, 50))]
    shape += [*curve((tip, 50), (tip - 14, 78), (tip - 50, 80)), *curve((11, 80), (3, 50), (11, 20))]
    pen.outline(shape, edge, 1.15)
    pen.fill(shape, hull)
    pen.hatch(shape, edge, 13, 0.4, 0.3)
    pen.outline(shape, edge, 1.15)
    for index, part in enumerate(_DECKS[length - 1]):
        x = 100 * index + 50 - 9 * (index == length - 1)
        if part == "b":
            bridge = rectangle(x - 25, 34, x + 21, 66)
            pen.fill(bridge, PAPER)
            pen.frame(bridge, edge, 0.85)
            pen.line((x + 9, 41), (x + 9, 59), edge, 0.7)
        elif part == "f":
            for funnel in (x - 17, x + 17):
                pen.fill(circle((funnel, 50), 12), PAPER)
                pen.ring((funnel, 50), 12, edge, 0.85)
                pen.fill(circle((funnel, 50), 5), edge)
        else:
            way = -1 if 2 * index < length - 2 else 1
            x -= 5 * way - 6 * (way < 0)
            pen.fill(circle((x, 50), 14), PAPER)
            pen.ring((x, 50), 14, edge, 0.85)
            for side in (-5, 5) if length > 2 else (0,):
                pen.line((x + 8 * way, 50 + side), (x + 34 * way, 50 + side), edge, 0.95)


def ship_piece(pen: Pen, outline: str, turn: float, edge: Colour, hull: Colour, **_others: object) -> None:
    pen.stamp(outline, _MIDDLE, 1, turn, hull, edge, 1.1, origin=_MIDDLE)
    pen.hatch(circle(_MIDDLE, 27), edge, 11, 0.45, 0.55)


def hit(pen: Pen) -> None:
    for left, right in ((15, 85), (85, 15)):
        ends = [(x + pen.slip(4), y + pen.slip(4)) for x, y in ((left, 15), (right, 85))]
        pen.line(ends[0], ends[1], RED, 1.75)


def miss(pen: Pen) -> None:
    """A dot, made by going round and round."""
    turns = [step * 0.6 + pen.slip(0.1) for step in range(24)]
    pen.trace(
        [(50 + turn * 0.55 * math.cos(turn), 50 + turn * 0.55 * math.sin(turn)) for turn in turns], INK, 1.2
    )


def cleared(pen: Pen) -> None:
    """A cell in which no ship can be."""
    pen.hatch(rectangle(15, 15, 85, 85), INK, 23, 0.6, 0.6, -0.8)


def sight(pen: Pen, colour: Colour) -> None:
    ink = INK if colour == theme.WHITE else RED
    pen.ring(_MIDDLE, 30, ink)
    for quarter in range(4):
        start, end = turned([(50, 6), (50, 32)], quarter * math.pi / 2, _MIDDLE)
        pen.line(start, end, ink)


def last_shot(pen: Pen) -> None:
    for quarter in range(4):
        corner = [(7 + pen.slip(2), 28), (7, 7), (28, 7 + pen.slip(2))]
        pen.trace(turned(corner, quarter * math.pi / 2, _MIDDLE), Role("sea.fire"), 1.3)


def blast(pen: Pen) -> None:
    for step in range(12):
        start, end = turned([(50, 24 + pen.slip(3)), (50, 5 + step % 2 * 9)], step * math.tau / 12, _MIDDLE)
        pen.line(start, end, Role("sea.fire") if step % 2 else RED, 0.7)


def wavelet(pen: Pen) -> None:
    pen.trace([point for x in (5, 35, 65) for point in curve((x, 6), (x + 15, 32), (x + 30, 6))], INK, 1.4)
