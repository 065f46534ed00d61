"""What a theme draws with: smooth paint, or pen and pencil. The canvas asks it for boxes and sprites."""

from collections.abc import Callable, Hashable, Mapping
from functools import cache

import pygame
from pygame import Surface

from game.ui import ruled, sprites
from game.ui.cache import PICTURES
from game.ui.painters import Area
from game.ui.pen import PAPER
from game.ui.sprites import Size
from game.ui.theme import RGB, Colour, MediumName, Role, Theme

Values = Mapping[str, Colour | str | float]
Box = tuple[Callable[..., None], Area, tuple[Hashable, ...]]
"""A painter, its area and its values."""

_SQUARE = 32
_SMALLEST_RULED = 15


class Paint:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme

    def box(
        self, area: Area, scale: float, fill: Colour | None, radius: float, edge: Colour | None, width: float
    ) -> Box:
        inks = (fill and self._theme.rgb(fill), edge and self._theme.ink(edge))
        return sprites.paint_box, area, (round(radius * scale), *inks, max(1, round(width * scale)))

    def sprite(self, name: str, size: Size, values: Values) -> Surface:
        filled = {key: self._theme.rgb(v) if isinstance(v, tuple) else v for key, v in values.items()}
        return sprites.sprite(name, size, **filled)

    def trim(self, picture: Surface, radius: int) -> Surface:
        """Give a picture the corners that boxes have."""
        return sprites.round_off(picture, radius)

    def backdrop(self, size: Size, scale: float) -> Surface:
        """The squared paper behind every screen."""
        lights = {part: Role(f"backdrop.{part}") for part in ("near", "middle", "far")}
        light = self.sprite("sprites/backdrop", (128, 128), lights).convert(Surface((1, 1), 0, 32))
        paper = pygame.transform.smoothscale(light, size)
        _rule(paper, scale, self._theme.rgb(Role("backdrop.ruling_light")), pygame.BLEND_RGB_ADD)
        return paper


class PenAndPencil(Paint):
    def box(
        self, area: Area, scale: float, fill: Colour | None, radius: float, edge: Colour | None, width: float
    ) -> Box:
        x, y, wide, high = area
        if min(wide, high) < _SMALLEST_RULED * scale:
            return super().box(area, scale, fill, min(radius, 3), edge, 1)
        theme, reach = self._theme, max(2, round(4 * scale))
        inks = (fill and theme.rgb(fill), edge and theme.ink(edge))
        line = min(reach, (0.9 + 0.6 * width) * scale)
        around = (x - reach, y - reach, wide + 2 * reach, high + 2 * reach)
        return ruled.paint_box, around, (reach, *inks, line, bool(fill and theme.is_pencilled(fill)))

    def sprite(self, name: str, size: Size, values: Values) -> Surface:
        from game.ui.sketches.catalogue import SKETCHES, draw_sketch

        if name not in SKETCHES:
            return super().sprite(name, size, values)
        key = (self._theme, name, size, *values.items())
        return PICTURES.get(key, lambda: draw_sketch(self._theme, name, size, **values))

    def trim(self, picture: Surface, radius: int) -> Surface:
        return picture

    def backdrop(self, size: Size, scale: float) -> Surface:
        paper = Surface(size, 0, 32)
        paper.fill(self._theme.rgb(PAPER))
        _rule(paper, scale, self._theme.rgb(Role("backdrop.ruling")))
        margin = (round(14 * scale), 0, max(1, round(1.6 * scale)), size[1])
        paper.fill(self._theme.rgb(Role("backdrop.margin")), margin)
        return paper


def _rule(paper: Surface, scale: float, colour: RGB, blend: int = 0) -> None:
    step, line = max(8, round(_SQUARE * scale)), max(1, round(scale))
    sprites.rule_grid(paper, paper.get_rect(), step, colour, line, blend)


_MEDIA: dict[MediumName, type[Paint]] = {"paint": Paint, "pen": PenAndPencil}


@cache
def medium_of(theme: Theme) -> Paint:
    return _MEDIA[theme.manner.medium](theme)
