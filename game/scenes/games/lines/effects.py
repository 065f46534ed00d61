"""What flies over a Color Lines board: bursts, blasts, points and tumbling balls."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from pygame import FRect

from game.core.grid import Cell, Grid
from game.rules.lines import Ball, Cleared, Line
from game.scenes.games.lines import art
from game.ui import theme
from game.ui.board import Placement
from game.ui.canvas import Canvas
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Point, around
from game.ui.motion import clamp, ease_out
from game.ui.physics import Debris
from game.ui.shards import Shards
from game.ui.theme import Role

_FIRE, _FLASH, _EMBER = Role("lines.fire"), Role("lines.flash"), Role("lines.ember")
_BLAST_SECONDS, _FUSE_SECONDS, _SHAKE_SECONDS = 0.55, 0.11, 0.4
_SETTLED_SECONDS = 1
"""By then the board's screen has faded in."""
_MOST_SHARDS = 150


@dataclass
class _Words:
    text: Callable[[], str]
    """Asked for at each frame, in the language of the moment."""
    at: Point
    size: float
    """In ninths of the board's width."""
    colour: theme.Colour = theme.ACCENT
    under: Callable[[], str] = str
    seconds: float = 1.1
    age: float = 0


@dataclass
class _Blast:
    at: Cell
    age: float
    """Below zero while it waits for its turn in a chain."""


def _paint_ball(
    colour: int, width: float, canvas: Canvas, centre: Point, cell: float, angle: float, left: float
) -> None:
    art.draw_ball(canvas, centre, cell * width, colour, angle=angle, grown=left)


def _combo_text(times: int) -> str:
    return _("Combo ×{times}").format(times=times) if times > 1 else ""


def _middle(cells: tuple[Cell, ...]) -> Point:
    return fmean(x for x, _y in cells), fmean(y for _x, y in cells)


def draw_outlined(ui: Ui, text: str, rect: FRect, style: theme.Style, opacity: float) -> None:
    reach, ember = style.size * 0.07, style.tinted(_EMBER)

    def outline(place: FRect) -> None:
        for turn in (step * math.tau / 10 for step in range(10)):
            ui.text(text, place.move(reach * math.cos(turn), reach * math.sin(turn)), ember, "centre")

    line = around(rect.center, min(rect.width, ui.text_width(text, style) + 2), style.size)
    ui.still(("outline", text, ember), line, outline, margin=style.size * 0.4, opacity=opacity**1.5)
    ui.text(text, rect, style, "centre", opacity)


class Effects:
    def __init__(self, ui: Ui, grid: Grid, ball: float = art.BALL, scored: bool = True) -> None:
        """`ball` is a ball's width, in cells. Unless `scored`, a clear shows no points."""
        self._ui, self._grid, self._ball, self._scored = ui, grid, ball, scored
        side = grid.width
        self._shards = Shards(box=side)
        # A roof under the board, off which the balls roll to either side.
        roof = [((side / 2, side + 0.7), (x, side + 4)) for x in (1, side - 1)]
        self._balls = Debris(gravity=20, walls=roof)
        self._words: list[_Words] = []
        self._blasts: list[_Blast] = []
        self._shake = self._shaking = 0.0
        self._began = ui.time

    @property
    def tumbling(self) -> bool:
        return self._balls.moving

    @property
    def shake(self) -> Point:
        """How far the board is off its place, in ninths of its width."""
        reach = self._shake * (self._shaking / _SHAKE_SECONDS) ** 2
        return reach * math.sin(self._shaking * 71), reach * math.cos(self._shaking * 53)

    def burst(self, line: Line) -> None:
        if self._scored:
            self._words.append(_Words(lambda: f"+{line.points}", _middle(line.cells), 0.52))
        self._shatter([Ball(cell, line.colour) for cell in line.cells], 60, 5.5)

    def clear_away(self, cleared: Cleared) -> None:
        """The more that it scores, the larger it looks."""
        if not cleared.damage and not cleared.blasts and cleared.multiplier == 1:
            for line in cleared.lines:
                self.burst(line)
            return
        balls = [Ball(cell, line.colour) for line in cleared.lines for cell in line.cells]
        force = len(cleared.blasts) + cleared.multiplier - 1
        combo = partial(_combo_text, cleared.multiplier)
        middle, size = _middle(tuple(cleared.cells)), 0.6 + 0.1 * min(force, 4)
        if self._scored:
            self._words.append(_Words(lambda: f"+{cleared.points}", middle, size, theme.WHITE, combo, 1.4))
        self._shatter([*balls, *cleared.damage], 100, 12 if cleared.blasts else 7)
        self._blasts += [_Blast(cell, -index * _FUSE_SECONDS) for index, cell in enumerate(cleared.blasts)]
        if force and not self._ui.reduce_motion:
            self._shake, self._shaking = min(0.2, 0.06 + 0.04 * force), _SHAKE_SECONDS
            for x, y in cleared.blasts:
                count = _MOST_SHARDS // 3 // len(cleared.blasts)
                self._shards.burst((x + 0.5, y + 0.5), (_FIRE, _FLASH, theme.ACCENT), count, 17, 3, 0.1)

    def thump(self, fallen: list[Ball]) -> None:
        self._shatter(fallen, 7 * len(fallen), 3.5)
        if not self._ui.reduce_motion:
            self._shake, self._shaking = min(0.2, 0.07 + 0.03 * len(fallen)), _SHAKE_SECONDS

    def announce(
        self, text: Callable[[], str], under: Callable[[], str], colour: theme.Colour = theme.GOOD
    ) -> None:
        """Large words, in the half of the board that the points have left free."""
        side = self._grid.width
        low = any(words.at[1] < side / 2 for words in self._words)
        at = (side - 1) / 2, side * (0.76 if low else 0.16)
        self._words.append(_Words(text, at, 0.7, colour, under, 2))

    def _shatter(self, balls: list[Ball], shards: int, speed: float) -> None:
        if not self._ui.reduce_motion:
            count = min(max(4, shards // len(balls)), max(1, _MOST_SHARDS // len(balls)))
            for (x, y), piece in balls:
                light, plain, dark = art.shades(piece)
                colours = (light, plain, plain, dark, theme.WHITE)
                self._shards.burst((x + 0.5, y + 0.5), colours, count, speed, 4.5)

    def tumble(self, board: bytes) -> None:
        if not self._ui.reduce_motion:
            for (x, y), colour in zip(self._grid.cells(), board, strict=True):
                if colour:
                    outwards = (x - self._grid.width // 2) * 0.3
                    kick = (random.uniform(-1.4, 1.4) + outwards, random.uniform(-4.5, -1.5))
                    paint = partial(_paint_ball, colour, self._ball)
                    self._balls.add((x + 0.5, y + 0.5), kick, self._ball / 2, 3.6, paint)

    def clear(self) -> None:
        self._shards.clear()
        self._balls.clear()
        self._words, self._blasts, self._shaking = [], [], 0

    def update(self, dt: float) -> None:
        if self._shards.moving or self._balls.moving or self._words or self._blasts:
            self._ui.redraw()
        elif self._ui.time - self._began > _SETTLED_SECONDS and not (
            self._ui.dirty or self._ui.reduce_motion
        ):
            self._balls.prepare()
        self._shards.update(dt)
        self._balls.update(dt)
        self._shaking = max(0, self._shaking - dt)
        for words in self._words:
            words.age += dt
        for blast in self._blasts:
            blast.age += dt
        self._words = [words for words in self._words if words.age < words.seconds]
        self._blasts = [blast for blast in self._blasts if blast.age < _BLAST_SECONDS]

    def draw(self, ui: Ui, place: Placement, area: FRect) -> None:
        with ui.clipped(place.area):
            for blast in self._blasts:
                if blast.age >= 0:
                    _draw_blast(ui, place.centre(blast.at), place.cell, blast.age / _BLAST_SECONDS)
        with ui.clipped(area):
            self._shards.draw(ui, place)
            self._balls.draw(ui, place)
        for words in self._words:
            _draw_words(ui, place, words)


def _draw_blast(ui: Ui, centre: Point, cell: float, share: float) -> None:
    ui.sprite("sprites/glow", around(centre, cell * 4.6), clamp(1.7 * (1 - share)), colour=_FIRE)
    ui.sprite("sprites/glow", around(centre, cell * 2.8), clamp(1.4 - 2 * share), colour=_FLASH)
    if not ui.reduce_motion:
        grown = round(ease_out(share) * 12) / 12  # Each size is a picture to make and keep.
        ui.ring(centre, cell * (1.2 + 3.4 * grown), _FLASH, cell * 0.07, 1 - share)


def _draw_words(ui: Ui, place: Placement, words: _Words) -> None:
    text, under = words.text(), words.under()
    share, ninth = words.age / words.seconds, place.area.width / 9
    centre = place.centre((words.at[0], max(0, words.at[1] - 0.6 * ease_out(share))))
    opacity = clamp(3 * (1 - share))
    style = theme.DISPLAY.sized(ninth * words.size).tinted(words.colour)
    small = theme.DISPLAY.sized(ninth * 0.34).tinted(theme.ACCENT)
    width = max(ui.text_width(text, style), ui.text_width(under, small)) + 12
    rect = around(centre, width, style.size * (2.1 if under else 1)).clamp(place.area)
    draw_outlined(ui, text, rect, style, opacity)
    if under:
        draw_outlined(ui, under, rect.move(0, style.size * 0.8), small, opacity)
