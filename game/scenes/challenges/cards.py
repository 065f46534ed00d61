"""The limits for a challenge's stars."""

from pygame import FRect

from game.challenges.challenge import Challenge
from game.scenes.challenges.wording import limit_text
from game.ui import theme
from game.ui.context import Ui
from game.ui.layout import Stack, inset
from game.ui.stars import draw_stars


def draw_limits(ui: Ui, rect: FRect, challenge: Challenge, lit: int = 0, most: int = 3) -> None:
    """A row for each number of stars. Row `lit` stands out, and those beyond `most` are struck through."""
    rows = Stack(rect)
    for stars, limit in enumerate(challenge.limits, 1):
        place = rows.top(rect.height / 3)
        ui.box(place.inflate(16, -2), theme.CONTROL, 9, opacity=ui.ease(f"limit {stars}", stars == lit, 0.25))
        row = Stack(place)
        draw_stars(ui, row.left(66, 14).center, 20, stars)
        style = theme.BODY if stars <= most else theme.BODY.tinted(theme.DISABLED)
        drawn = ui.text(limit_text(challenge, limit), row.rest, style)
        if stars > most:
            ui.rule(inset(drawn, -2, drawn.height / 2 - 0.75), theme.DISABLED)
