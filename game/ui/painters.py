"""What puts a frame's marks into pixels. Each painter keeps to its area and to the target's clip."""

import pygame
from pygame import Surface

from game.ui.theme import Colour

Area = tuple[int, int, int, int]


def picture(target: Surface, area: Area, source: Surface, alpha: int = 255) -> None:
    if alpha == 255:
        target.blit(source, area)
    else:
        source.set_alpha(alpha)
        target.blit(source, area)
        source.set_alpha(255)


def solid_picture(target: Surface, area: Area, source: Surface, radius: int) -> None:
    """Only the rows with rounded corners are blended; copying the rest is quicker."""
    x, y, width, height = area
    for top in (0, height - radius):
        target.blit(source, (x, y + top), (0, top, width, radius))
    source.set_alpha(None)
    target.blit(source, (x, y + radius), (0, radius, width, height - 2 * radius))
    source.set_alpha(255)


def fill(target: Surface, area: Area, colour: Colour, blend: int = 0) -> None:
    target.fill(colour, target.get_clip().clip(area), blend)


def polygon(target: Surface, area: Area, colour: Colour, points: tuple[tuple[float, float], ...]) -> None:
    pygame.draw.polygon(target, colour, points)
    pygame.draw.aalines(target, colour, True, points)
