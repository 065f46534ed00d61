"""A game's small sign, for a light ground."""

from game.ui.context import Ui
from game.ui.layout import Point, around


def draw_emblem(ui: Ui, game: str, centre: Point, size: float, opacity: float = 1) -> None:
    ui.sprite(f"emblems/{game}", around(centre, size), opacity)
