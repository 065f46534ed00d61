"""Pictures drawn sharp at the size asked for, in pixels: SVG templates and simple shapes."""

import io
from collections.abc import Callable, Hashable
from functools import cache
from string import Template

import pygame
from pygame import Rect, Surface

from game.core.resources import ASSETS
from game.ui import painters
from game.ui.cache import PICTURES
from game.ui.painters import Area
from game.ui.ration import NOT_YET
from game.ui.theme import RGB, css

Size = tuple[int, int]

_SOFT = {"sprites/glow": (96, 96), "sprites/sea": (192, 192)}
"""Art without edges is drawn once at this size, and stretched: a gradient's pixels are the dearest."""


def _rasterise(source: str, size: Size) -> Surface:
    drawn = pygame.image.load_sized_svg(io.BytesIO(source.encode()), size)
    # In the window's own channel order, blitting takes the fast path.
    return drawn.convert(Surface((1, 1), pygame.SRCALPHA))


def from_svg(body: str, size: Size) -> Surface:
    """Draw SVG elements whose coordinates are pixels."""
    width, height = max(1, size[0]), max(1, size[1])
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
    return _rasterise(f"{head}{body}</svg>", (width, height))


@cache
def _template(name: str) -> Template:
    return Template((ASSETS / f"{name}.svg").read_text(encoding="utf-8"))


def sprite(name: str, size: Size, **values: RGB | str | float) -> Surface:
    """An SVG file under assets/, such as "sprites/ball", with its $placeholders filled in."""

    def make() -> Surface:
        words = {key: css(value) if isinstance(value, tuple) else value for key, value in values.items()}
        if name in _SOFT and size != _SOFT[name]:
            picture = sprite(name, _SOFT[name], **values)
        else:
            source = _template(name).substitute(words)
            picture = _rasterise(source, (max(size), max(size)) if _is_square(name) else size)
        return picture if picture.size == size else pygame.transform.smoothscale(picture, size)

    size = (max(1, size[0]), max(1, size[1]))
    return PICTURES.get((name, size, *values.items()), make)


@cache
def _is_square(name: str) -> bool:
    """Square art may be stretched; the loader alone would keep its shape."""
    width, height = _template(name).template.split('viewBox="')[1].split('"')[0].split()[2:]
    return width == height


def stretched(picture: Surface, size: Size) -> Surface:
    """For a thing that grows, shrinks or bounces: far quicker than drawing it anew at every size."""
    if picture.size == size or picture is NOT_YET:
        return picture
    return PICTURES.get((picture, size), lambda: pygame.transform.smoothscale(picture, size))


def disc(diameter: int, fill: RGB | None, outline: RGB | None = None, width: int = 0) -> Surface:
    def make() -> Surface:
        centre = f'cx="{diameter / 2}" cy="{diameter / 2}"'
        body = f'<circle {centre} r="{diameter / 2 - (width / 2 if outline else 0)}" '
        body += f'fill="{css(fill) if fill else "none"}" '
        body += f'stroke="{css(outline)}" stroke-width="{width}"/>' if outline else "/>"
        return from_svg(body, (diameter, diameter))

    return PICTURES.get(("disc", diameter, fill, outline, width), make)


def _paint_corners(target: Surface, rect: Rect, round_picture: Surface, radius: int) -> None:
    far = round_picture.width - radius
    for x, from_x in ((rect.left, 0), (rect.right - radius, far)):
        for y, from_y in ((rect.top, 0), (rect.bottom - radius, far)):
            target.blit(round_picture, (x, y), (from_x, from_y, radius, radius))


def paint_box(
    target: Surface,
    area: Rect | Area,
    radius: int,
    fill: RGB | None,
    outline: RGB | None = None,
    width: int = 0,
) -> None:
    """A rounded rectangle with smooth corners, made of plain fills so that any size is quick."""
    rect, clip = Rect(area), target.get_clip()
    edge = 2 * (radius + width)
    if min(rect.size) > edge and rect.inflate(-edge, -edge).contains(clip):
        if fill:
            painters.fill(target, (clip.x, clip.y, clip.width, clip.height), fill)
        return
    radius = max(0, min(radius, rect.width // 2, rect.height // 2))
    x, y, wide, high = rect
    across, down = wide - 2 * radius, high - 2 * radius

    def bars(colour: RGB, *parts: tuple[int, int, int, int]) -> None:
        for part in parts:
            painters.fill(target, part, colour)

    if fill:
        bars(fill, (x, y + radius, wide, down))
        bars(fill, (x + radius, y, across, radius), (x + radius, y + high - radius, across, radius))
    if outline:
        bars(outline, (x + radius, y, across, width), (x + radius, y + high - width, across, width))
        bars(outline, (x, y + radius, width, down), (x + wide - width, y + radius, width, down))
    if radius:
        _paint_corners(target, rect, disc(2 * radius, fill, outline, width), radius)


def painted(painter: Callable[..., None], size: Size, *values: Hashable) -> Surface:
    """What a painter paints, as a picture that can be faded."""

    def make() -> Surface:
        picture = Surface(size, pygame.SRCALPHA)
        painter(picture, (0, 0, *size), *values)
        return picture

    return PICTURES.get((painter, size, values), make)


def rule_grid(sheet: Surface, cells: Rect, step: int, colour: RGB, width: int, blend: int = 0) -> None:
    """The lines between cells."""
    for x in range(cells.x + step, cells.right, step):
        sheet.fill(colour, (x - width // 2, cells.y, width, cells.height), blend)
    for y in range(cells.y + step, cells.bottom, step):
        sheet.fill(colour, (cells.x, y - width // 2, cells.width, width), blend)


def paint_shadow(target: Surface, area: Area, reach: int, colour: RGB) -> None:
    """A soft edge that fades out over `reach` pixels inside the rectangle's border."""
    rect = Rect(area)
    reach = max(1, min(reach, rect.width // 2, rect.height // 2))
    inner = rect.inflate(-2 * reach, -2 * reach)
    if min(inner.size) < 0 or inner.contains(target.get_clip()):
        return

    def faint_glow() -> Surface:
        glow = sprite("sprites/glow", (2 * reach, 2 * reach), colour=colour).copy()
        glow.fill((255, 255, 255, 105), special_flags=pygame.BLEND_RGBA_MULT)
        return glow

    glow = PICTURES.get(("shadow", reach, colour), faint_glow)
    _paint_corners(target, rect, glow, reach)
    for source, place in (
        ((reach, 0, 1, reach), Rect(inner.x, rect.top, inner.width, reach)),
        ((reach, reach, 1, reach), Rect(inner.x, inner.bottom, inner.width, reach)),
        ((0, reach, reach, 1), Rect(rect.left, inner.y, reach, inner.height)),
        ((reach, reach, reach, 1), Rect(inner.right, inner.y, reach, inner.height)),
    ):
        target.blit(_shadow_side(glow, source, place.size), place)


def _shadow_side(glow: Surface, source: tuple[int, int, int, int], size: Size) -> Surface:
    return PICTURES.get(
        ("edge", glow, source, size), lambda: pygame.transform.scale(glow.subsurface(source), size)
    )


def round_off(picture: Surface, radius: int) -> Surface:
    """Round the corners of a picture that nothing else uses."""
    rounded = picture if picture.get_masks()[3] else picture.convert(Surface((1, 1), pygame.SRCALPHA))
    rounded.set_alpha(255)  # Or a converted one is not blended.
    radius = min(radius, picture.width // 2, picture.height // 2)
    mask = disc(2 * radius, (255, 255, 255)).copy()
    mask.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)
    for x, from_x in ((0, 0), (picture.width - radius, radius)):
        for y, from_y in ((0, 0), (picture.height - radius, radius)):
            rounded.blit(mask, (x, y), (from_x, from_y, radius, radius), pygame.BLEND_RGBA_MULT)
    return rounded
