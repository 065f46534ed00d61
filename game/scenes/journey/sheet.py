"""A page of the notebook: its paper, its doodle, and the path through its stages."""

from itertools import pairwise
from typing import NamedTuple

from pygame import FRect

from game.challenges.journey import Journey
from game.challenges.journey.stages import Page
from game.ui import theme
from game.ui.context import Ui
from game.ui.layout import Point, around, inset

PAPER, INK, PENCIL = theme.Role("paper.sheet"), theme.Role("paper.cross"), theme.Role("paper.pencil")
RULING, _RED = theme.Role("paper.ruling"), theme.Role("paper.nought")
FIGURE = theme.Role("paper.figure")
MARGIN = 64

_DOODLE = (780, 700)
"""The size of the pictures in assets/journey/, and of the routes through them."""
_ROUTES = (
    "80,630 235,645 390,615 545,640 690,580 660,440 500,405 345,370 400,225 630,205",
    "80,630 240,645 400,610 570,630 690,520 490,515 290,505 110,410 230,250 600,205",
    "70,500 220,465 370,520 520,475 690,500 600,365 430,355 240,310 380,205 640,200",
    "80,220 100,390 80,560 235,635 330,505 310,335 460,265 510,395 505,625 680,570",
    "700,630 540,635 380,615 220,635 80,560 130,410 300,460 470,460 640,420 600,205",
    "80,640 240,645 400,620 410,470 240,500 80,455 110,295 260,305 405,250 600,195",
)
_SQUARE = 24
_STEPS = 12


class Sheet(NamedTuple):
    page: Page
    rect: FRect

    @property
    def scale(self) -> float:
        return min((self.rect.width - MARGIN - 12) / _DOODLE[0], self.rect.height / _DOODLE[1])

    @property
    def doodle(self) -> FRect:
        """It stands on the foot of the page."""
        doodle = around(self.rect.move(MARGIN / 2, 0).center, *(side * self.scale for side in _DOODLE))
        return doodle.move_to(bottom=self.rect.bottom)

    @property
    def spots(self) -> list[Point]:
        """Of the stages."""
        (left, top), scale = self.doodle.topleft, self.scale
        pairs = (pair.split(",") for pair in _ROUTES[self.page.number - 1].split())
        return [(left + int(x) * scale, top + int(y) * scale) for x, y in pairs]


def draw_sheet(ui: Ui, sheet: Sheet, journey: Journey) -> None:
    """The path is inked from each stage that is done, and dotted from the others."""
    done = tuple(journey.stars(stage) > 0 for stage in sheet.page.stages)
    # Apart from the sheet, so that the two can be made in different frames.
    doodle = ui.render(f"journey/page-{sheet.page.number}", ui.pixels(sheet.doodle).size, ink=INK)

    def paint(rect: FRect) -> None:
        here = sheet._replace(rect=rect)
        _draw_paper(ui, rect)
        ui.blit(doodle, here.doodle.center)
        for curve, is_done in zip(_curves(here.spots), done, strict=False):
            if is_done:
                ui.stroke(curve, INK, 3.5)
            for start, end in () if is_done else list(pairwise(curve))[::2]:
                ui.stroke([start, end], PENCIL, 3, 0.7)

    ui.shadow(sheet.rect)
    ui.still(("journey", sheet.page.number, done), sheet.rect, paint, radius=theme.CARD_RADIUS)
    ui.box(sheet.rect, None, theme.CARD_RADIUS, theme.CARD_EDGE, 1.4)


def _draw_paper(ui: Ui, rect: FRect) -> None:
    ui.rule(inset(rect, -1), PAPER)
    ruling = theme.Role("backdrop.ruling")
    for x in range(_SQUARE, int(rect.width), _SQUARE):
        ui.rule(FRect(rect.x + x, rect.y, 1, rect.height), ruling)
    for y in range(_SQUARE, int(rect.height), _SQUARE):
        ui.rule(FRect(rect.x, rect.y + y, rect.width, 1), ruling)
    ui.rule(FRect(rect.x + MARGIN, rect.y, 2, rect.height), theme.mix(PAPER, _RED, 0.5))


def _curves(spots: list[Point]) -> list[list[Point]]:
    """A Catmull-Rom spline through the spots, a piece from each to the next."""
    padded = [complex(*spot) for spot in (spots[0], *spots, spots[-1])]
    curves = []
    for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        steps = max(_STEPS, round(abs(c - b) / 7))
        points = (
            b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
            for t in (step / steps for step in range(steps + 1))
        )
        curves.append([(point.real, point.imag) for point in points])
    return curves
