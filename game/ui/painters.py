"""What puts a frame's marks into pixels. Each painter keeps to its area and to the target's clip."""

from dataclasses import dataclass

import pygame
from pygame import Surface

from game.ui.theme import RGB

Area = tuple[int, int, int, int]

_WIDE = 2500


def picture(target: Surface, area: Area, source: Surface, alpha: int = 255) -> None:
    if alpha == 255:
        target.blit(source, area)
    else:
        source.set_alpha(alpha)
        target.blit(source, area)
        # An opaque picture that is left blending at 255 takes a hundred times as long to copy.
        source.set_alpha(255 if source.get_masks()[3] else None)


def solid_picture(target: Surface, area: Area, source: Surface, radius: int) -> None:
    """Only the rows with rounded corners are blended; copying the rest is quicker."""
    x, y, width, height = area
    for top in (0, height - radius):
        target.blit(source, (x, y + top), (0, top, width, radius))
    source.set_alpha(None)
    target.blit(source, (x, y + radius), (0, radius, width, height - 2 * radius))
    source.set_alpha(255)


def fill(target: Surface, area: Area, colour: RGB, blend: int = 0) -> None:
    part = target.get_clip().clip(area)  # pygame shifts, rather than cuts, a fill off the surface.
    if not blend and part.width * part.height > _WIDE and not target.get_masks()[3]:
        # A plain fill writes past the processor's cache, and takes four times as long as these two.
        target.fill((0, 0, 0), part, pygame.BLEND_RGB_MIN)
        blend = pygame.BLEND_RGB_ADD
    target.fill(colour, part, blend)


@dataclass(eq=False, slots=True)
class Polygons:
    """As a mark's value, it is new in every frame and costs nothing to compare."""

    shapes: list[tuple[RGB, list[tuple[float, float]]]]


def polygons(target: Surface, area: Area, group: Polygons) -> None:
    for colour, points in group.shapes:
        pygame.draw.polygon(target, colour, points)
        pygame.draw.aalines(target, colour, True, points)
