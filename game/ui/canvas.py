"""Drawing in units on a surface of any size, always at its native sharpness."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect, Rect, Surface

from game.ui import fonts, painters, sprites, theme
from game.ui.cache import PICTURES
from game.ui.labels import Align, face_of, set_label
from game.ui.layout import Point, Stack, around
from game.ui.medium import Paint, medium_of
from game.ui.motion import clamp
from game.ui.painters import Area
from game.ui.pen import NIB, Pen
from game.ui.ration import NOT_YET, Ration
from game.ui.repaint import Mark
from game.ui.theme import RGB, Colour, Style, Theme

_SKETCH_FRAMES = 18
_SMALLEST_EDGED = 10


class Label(NamedTuple):
    """A text that was drawn in this frame."""

    text: str
    rect: FRect
    cut: bool
    fading: bool = False
    """Or partly scrolled away: its pixels say nothing about its contrast."""


class Canvas:
    def __init__(self, surface: Surface, scale: float, theme: Theme) -> None:
        self.surface = surface
        self.theme = theme
        self.scale = scale
        self.labels: list[Label] = []
        self.scrolled_away: list[Label] = []
        """The labels that are out of sight."""
        self.visible = self.bounds
        self.marks: list[Mark] | None = None
        """If there is a list, drawing adds to it and leaves the surface alone."""
        self.pen_time = Ration(math.inf)
        """What is left of this frame's time for sketches that are half drawn."""
        self._clip: Area | None = None

    @property
    def bounds(self) -> FRect:
        return FRect(0, 0, self.surface.width / self.scale, self.surface.height / self.scale)

    @property
    def medium(self) -> Paint:
        return medium_of(self.theme)

    def rgb(self, colour: Colour) -> RGB:
        return self.theme.rgb(colour)

    def cached(self, key: Hashable, make: Callable[[], Surface]) -> Surface:
        """A picture that is made once for its key and the theme."""
        return PICTURES.get((self.theme, key), make)

    def render(self, name: str, size: sprites.Size, **values: Colour | str | float) -> Surface:
        """A sprite of this size in pixels."""
        return self.medium.sprite(name, size, values)

    def sketch(
        self,
        draw: Callable[..., None],
        size: sprites.Size,
        *values: Hashable,
        extent: Point = (100, 100),
        seed: int = 0,
        nib: float = NIB,
        share: float = 1,
    ) -> Surface:
        """What `draw(pen, *values)` draws, or the first share of it, at this size in pixels."""

        def make(frame: int) -> Surface:
            pen = Pen(self.theme, size, extent, seed, nib)
            draw(pen, *values)
            return pen.picture(frame / _SKETCH_FRAMES)

        def drawn(frame: int) -> Surface:
            return self.cached((draw, size, values, extent, seed, nib, frame), partial(make, frame))

        due = math.ceil(clamp(share) * _SKETCH_FRAMES)
        if due == _SKETCH_FRAMES or self.marks is None:
            return drawn(due)
        with PICTURES.rationed(self.pen_time):  # With much to draw at once, the pen takes longer strides.
            return next(
                (found for frame in range(due, -1, -1) if (found := drawn(frame)) is not NOT_YET), NOT_YET
            )

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def snap(self, length: float) -> float:
        """The length cut down to whole pixels, so that repeated cells come out equal."""
        return int(length * self.scale + 1e-6) / self.scale

    def pixels(self, rect: FRect) -> Rect:
        return Rect(self._area(rect))

    def _area(self, rect: FRect) -> Area:
        scale, (x, y, width, height) = self.scale, rect
        across, down = round(width * scale) if width > 0 else 0, round(height * scale) if height > 0 else 0
        return round(x * scale), round(y * scale), across, down

    def paint(self, painter: Callable[..., None], area: Area, *values: Hashable) -> None:
        """All drawing goes through here. The area is in pixels."""
        if self.marks is not None:
            self.marks.append((painter, area, self._clip or area, values))
        else:
            self.surface.set_clip(self._clip)
            painter(self.surface, area, *values)
            self.surface.set_clip(None)

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        clip, visible = self._clip, self.visible
        self.visible = visible.clip(rect)
        self._clip = self._area(self.visible)
        try:
            yield
        finally:
            self._clip, self.visible = clip, visible

    def still(
        self,
        key: Hashable,
        rect: FRect,
        paint: Callable[[FRect], None],
        margin: float = 0,
        radius: float = 0,
        opacity: float = 1,
    ) -> None:
        """Art that depends only on its key and size: painted once, then copied. `margin` holds its shadow."""
        edge, size = self.px(margin), self._area(rect)[2:]

        def make() -> Surface:
            picture = Surface((size[0] + 2 * edge, size[1] + 2 * edge), pygame.SRCALPHA)
            outer = self.surface, self.visible, self.labels, self.marks, self._clip
            self.surface, self.labels, self.marks, self._clip = picture, [], None, None
            self.visible = self.bounds
            try:
                paint(FRect(edge / self.scale, edge / self.scale, *rect.size))
            finally:
                self.surface, self.visible, self.labels, self.marks, self._clip = outer
            return self.medium.trim(picture, self.px(radius)) if radius else picture

        picture = self.cached(("still", key, size), make)
        self._blit_at(picture, (self.px(rect.x) - edge, self.px(rect.y) - edge), opacity)

    def blit(self, picture: Surface, centre: Point, opacity: float = 1) -> None:
        place = (
            round(centre[0] * self.scale - picture.width / 2),
            round(centre[1] * self.scale - picture.height / 2),
        )
        self._blit_at(picture, place, opacity)

    def picture(self, picture: Surface, rect: FRect, opacity: float = 1) -> None:
        """A picture that was made for this rectangle's size in pixels."""
        self._blit_at(picture, self._area(rect)[:2], opacity)

    def solid_picture(self, picture: Surface, rect: FRect, radius: int) -> None:
        """A large one that is opaque but for its corners, whose radius is in pixels."""
        if picture is not NOT_YET:
            self.paint(painters.solid_picture, (*self._area(rect)[:2], *picture.size), picture, radius)

    def _blit_at(self, picture: Surface, place: tuple[int, int], opacity: float) -> None:
        if opacity > 0:
            alpha = 255 if opacity >= 1 else round(opacity * 255)
            self.paint(painters.picture, place + picture.size, picture, alpha)

    def sprite(self, name: str, rect: FRect, opacity: float = 1, **values: Colour | str | float) -> None:
        self.blit(self.render(name, self._area(rect)[2:], **values), rect.center, opacity)

    def icon(self, name: str, centre: Point, colour: Colour = theme.TEXT, size: float = 22) -> None:
        pixels = self._area(around(centre, size))[2:]
        self.blit(sprites.sprite(f"icons/{name}", pixels, colour=self.theme.ink(colour)), centre)

    def box(
        self,
        rect: FRect,
        fill: Colour | None,
        radius: float = theme.CONTROL_RADIUS,
        outline: Colour | None = None,
        width: float = 1,
        opacity: float = 1,
    ) -> None:
        if opacity <= 0:
            return
        edge = outline or self.theme.edge(fill)
        painter, area, values = self.medium.box(self._area(rect), self.scale, fill, radius, edge, width)
        if opacity >= 1:
            self.paint(painter, area, *values)
        else:
            self._blit_at(sprites.painted(painter, area[2:], *values), area[:2], opacity)

    def rule(self, rect: FRect, colour: Colour = theme.CARD_EDGE) -> None:
        """A plain bar, never thinner than a pixel."""
        x, y, width, height = self._area(rect)
        self.paint(painters.fill, (x, y, max(1, width), max(1, height)), self.rgb(colour))

    def shadow(self, rect: FRect, spread: float = 14) -> None:
        if self.theme.manner.flat:
            return
        area = self._area(rect.inflate(2 * spread, 2 * spread).move(0, spread * 0.45))
        self.paint(sprites.paint_shadow, area, self.px(spread * 2.4), self.rgb(theme.BLACK))

    def card(self, rect: FRect, highlight: float = 0, fill: Colour = theme.CARD) -> None:
        """A raised panel; `highlight` brings in the accent outline."""
        self.shadow(rect)
        outline = theme.mix(theme.CARD_EDGE, theme.ACCENT, highlight)
        self.box(rect, fill, theme.CARD_RADIUS, outline, 2 if highlight > 0 else 1.4)

    def disc(self, centre: Point, diameter: float, colour: Colour, opacity: float = 1) -> None:
        edge = self.theme.edge(colour) if diameter >= _SMALLEST_EDGED else None
        inks = self.rgb(colour), edge and self.theme.ink(edge)
        self.blit(sprites.disc(max(1, self.px(diameter)), *inks, max(1, self.px(1.4))), centre, opacity)

    def dot(self, centre: Point, diameter: float, colour: Colour, opacity: float = 1) -> None:
        """A disc in a colour's ink, which shows however small it is."""
        self.blit(sprites.disc(max(1, self.px(diameter)), self.theme.ink(colour)), centre, opacity)

    def ring(self, centre: Point, diameter: float, colour: Colour, width: float, opacity: float = 1) -> None:
        size, line = max(2, self.px(diameter)), max(1, self.px(width))
        self.blit(sprites.disc(size, None, self.theme.ink(colour), line), centre, opacity)

    def stroke(self, points: Sequence[Point], colour: Colour, width: float, opacity: float = 1) -> None:
        """A smooth line with round ends."""
        margin = width / 2 + 1
        left, top = min(x for x, _ in points) - margin, min(y for _, y in points) - margin
        size = (
            self.px(max(x for x, _ in points) - left + margin),
            self.px(max(y for _, y in points) - top + margin),
        )
        path = " ".join(f"{(x - left) * self.scale:.1f},{(y - top) * self.scale:.1f}" for x, y in points)
        body = (
            f'<polyline points="{path}" fill="none" stroke="{theme.css(self.theme.ink(colour))}" '
            f'stroke-width="{width * self.scale:.2f}" stroke-linecap="round" stroke-linejoin="round"/>'
        )
        picture = PICTURES.get(body, lambda: sprites.from_svg(body, size))
        self._blit_at(picture, (self.px(left), self.px(top)), opacity)

    def dim(self, share: float, rect: FRect | None = None) -> None:
        level = round(255 * (1 - share * self.theme.manner.dimming))
        self.paint(painters.fill, self._area(rect or self.bounds), (level,) * 3, pygame.BLEND_RGB_MULT)

    def face(self, style: Style) -> fonts.Face:
        return face_of(style, self.scale)

    def text_width(self, text: str, style: Style) -> float:
        return fonts.measure(text, self.face(style)) / self.scale

    def text(
        self,
        text: str,
        rect: FRect,
        style: Style = theme.BODY,
        align: Align = "left",
        opacity: float = 1,
    ) -> FRect:
        """A label, centred vertically. Too long, it wraps if the rectangle is high enough, or else is cut."""
        face, lines, extent, cut = set_label(text, (*rect,), style, align, self.scale)
        drawn, visible = FRect(extent), self.visible
        if text and drawn.colliderect(visible):
            ink = self.theme.ink(style.colour)
            for line, place in lines:
                self._blit_at(fonts.render(line, face, ink), place, opacity)
            self.labels.append(
                Label(text, drawn.clip(visible), cut, opacity < 1 or not visible.contains(drawn))
            )
        elif text:
            self.scrolled_away.append(Label(text, drawn, cut))
        return drawn

    def fits(self, text: str, rect: FRect, style: Style) -> bool:
        """Whether `text` would show the label whole."""
        return not set_label(text, (*rect,), style, "left", self.scale).cut

    def least_width(self, text: str, style: Style) -> float:
        """Of a label that may take two lines."""
        return fonts.two_line_width(text, self.face(style)) / self.scale

    def wrap(self, text: str, width: float, style: Style) -> tuple[str, ...]:
        return fonts.wrap(text, self.face(style), self.px(width))

    def paragraph_height(self, text: str, width: float, style: Style = theme.NOTE) -> float:
        return len(self.wrap(text, width, style)) * style.size * 1.45

    def paragraph(
        self, text: str, stack: Stack, style: Style = theme.NOTE, align: Align = "left", gap: float = 0
    ) -> None:
        """Wrapped lines, taken from the top of a stack."""
        for line in self.wrap(text, stack.rest.width, style):
            self.text(line, stack.top(style.size * 1.45), style, align)
        stack.top(gap)
