"""Boxes ruled by hand. One is a plain fill and four thin pictures, so any size is quick."""

import math

import pygame
from pygame import Rect, Surface

from game.ui import painters, theme
from game.ui.cache import PICTURES
from game.ui.painters import Area
from game.ui.pen import Pen, rectangle
from game.ui.theme import RGB

_TILE = 96


def _edge(length: int, reach: int, width: float, side: int, colour: RGB) -> Surface:
    """One side of a box, which runs past its corners. Odd sides stand upright."""
    # Lines of about one length are one drawing, stretched, or a new screen would need a hundred.
    drawn = 2 ** round(math.log2(length))

    def shape() -> Surface:
        size = (drawn, 2 * reach)
        pen = Pen(theme.load(), size, size, drawn * 4 + side, reach * 0.36)
        start, end = (reach * (0.4 + pen.slip(0.25)) for _end in range(2))
        pen.line((start, reach), (drawn - end, reach), theme.WHITE, width / pen.nib)
        return pygame.transform.rotate(pen.picture(), 90 * (side % 2))

    def tinted() -> Surface:
        line = PICTURES.get(("ruled", drawn, reach, width, side), shape)
        picture = pygame.transform.scale(line, (2 * reach, length) if side % 2 else (length, 2 * reach))
        picture.fill((*colour, 255), special_flags=pygame.BLEND_RGBA_MULT)
        return picture

    return PICTURES.get(("ruled", length, reach, width, side, colour), tinted)


def _shading(reach: int) -> Surface:
    """Streaks of paper that show through a pencil's colour. It repeats without a seam that shows."""

    def make() -> Surface:
        pen = Pen(theme.load(), (reach * _TILE // 4,) * 2, (_TILE, _TILE), nib=1.5)
        pen.hatch(rectangle(-8, -8, _TILE + 8, _TILE + 8), theme.WHITE, 4, 1, 0.36)
        return pen.picture()

    return PICTURES.get(("shading", reach), make)


def paint_box(
    target: Surface, area: Area, reach: int, fill: RGB | None, outline: RGB | None, width: float, shaded: bool
) -> None:
    """The box is `reach` pixels inside the area, which leaves room for the pen's slips."""
    whole, clip = Rect(area), target.get_clip()
    box = whole.inflate(-2 * reach, -2 * reach)
    if fill:
        painters.fill(target, (box.x, box.y, box.width, box.height), fill)
    if shaded:
        tile = _shading(reach)
        target.set_clip(clip.clip(box))
        for x in range(box.x, box.right, tile.width):
            for y in range(box.y, box.bottom, tile.height):
                target.blit(tile, (x, y))
        target.set_clip(clip)
    if outline and not box.inflate(-2 * reach, -2 * reach).contains(clip):
        places = (whole.topleft, whole.topleft, (whole.x, box.bottom - reach), (box.right - reach, whole.y))
        for side, place in enumerate(places):
            target.blit(_edge(whole.size[side % 2], reach, width, side, outline), place)
