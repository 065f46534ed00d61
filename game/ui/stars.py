"""The stars that a challenge gives."""

from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Point, around


def draw_star(
    canvas: Canvas, centre: Point, size: float, colour: theme.Colour = theme.ACCENT, opacity: float = 1
) -> None:
    light = theme.mix(colour, theme.WHITE, 0.45) if colour == theme.ACCENT else colour
    edge = canvas.theme.edge(colour) or "none"
    canvas.sprite("sprites/star", around(centre, size), opacity, colour=colour, light=light, edge=edge)


def draw_stars(
    canvas: Canvas, centre: Point, size: float, won: int, empty: theme.Colour = theme.OUTLINE
) -> None:
    """A row of three. One that is not won is smaller, so that colour is not the only sign."""
    for index in range(3):
        place = (centre[0] + (index - 1) * size * 1.1, centre[1])
        draw_star(canvas, place, size if index < won else size * 0.7, theme.ACCENT if index < won else empty)
