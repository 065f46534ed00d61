"""A medal's picture: its own emblem, on its group's colour, in a rim of its metal."""

import pygame
from pygame import Surface

from game.progress.medals import GROUPS, MEDALS
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Point
from game.ui.theme import Role, mix

_FIELDS = {medal.id: Role(f"medal.{group}") for group, medals in GROUPS.items() for medal in medals}
# The rim's opening, as shares of the picture's side.
_EMBLEM, _EMBLEM_DOWN = 0.76, 0.45


def draw_badge(
    canvas: Canvas, medal: str, centre: Point, size: float, earned: bool = True, opacity: float = 1
) -> None:
    side = max(4, canvas.px(size))

    def make() -> Surface:
        metal, field = Role(f"medal.{MEDALS[medal].metal}"), _FIELDS[medal]
        picture = canvas.render(
            f"medals/rim-{MEDALS[medal].metal}",
            (side, side),
            metal=metal,
            light=mix(metal, theme.WHITE, 0.6),
            dark=mix(metal, theme.BLACK, 0.42),
            field=field,
            deep=mix(field, theme.BLACK, 0.45),
        ).copy()
        emblem = canvas.render(f"medals/{medal}", (side - 2 * round(side * (1 - _EMBLEM) / 2),) * 2)
        picture.blit(emblem, emblem.get_rect(center=(side / 2, side * _EMBLEM_DOWN)))
        return picture if earned else pygame.transform.grayscale(picture)

    picture = canvas.cached(("badge", medal, side, earned), make)
    canvas.blit(picture, centre, opacity * (1 if earned else 0.42))
