"""The first three places, when a tournament is over."""

from pygame import FRect

from game.ai.cast import Mood, rival_named
from game.net.messages import Standing, Tournament
from game.scenes.network.tournament import wording
from game.ui import theme
from game.ui.context import Ui
from game.ui.layout import Stack, around, columns, inset
from game.ui.portraits import draw_portrait

_HEIGHTS = {1: 1.0, 2: 0.72, 3: 0.5}
_METALS = {1: theme.Role("medal.gold"), 2: theme.Role("medal.silver"), 3: theme.Role("medal.bronze")}
_ON_METAL = theme.BLACK


def draw_podium(ui: Ui, rect: FRect, tournament: Tournament) -> None:
    """Players who share a place stand equally high."""
    ui.card(rect)
    best = [row for row in tournament.standings if row.place in _HEIGHTS and row.points][:5]
    if not best:
        ui.icon("trophy", rect.center, theme.DISABLED, 96)
        return
    order = best[1::2][::-1] + best[::2]
    stage = inset(rect, 28, 28)
    stage = around(stage.center, min(stage.width, 210 * len(order)), min(stage.height, 560))
    for standing, column in zip(order, columns(stage, len(order), 8), strict=True):
        _draw_step(ui, column, standing)
    ui.box(FRect(stage.x - 10, stage.bottom - 4, stage.width + 20, 10), theme.CONTROL, 5)


def _draw_step(ui: Ui, rect: FRect, standing: Standing) -> None:
    rows, metal = Stack(rect), _METALS[standing.place]
    risen = ui.ease(f"step {standing.name}", 1, 1.2 - 0.25 * standing.place, start=0.3)
    full = (rect.height - 200) * _HEIGHTS[standing.place]
    step = rows.bottom(full * risen, 10)
    ui.box(step, metal, 12)
    if step.height > 64:
        ui.text(str(standing.place), Stack(step).top(76), theme.DISPLAY.sized(52).tinted(_ON_METAL), "centre")
    ui.text(wording.points_text(standing.points), rows.bottom(24), theme.STRONG.tinted(theme.QUIET), "centre")
    name = rows.bottom(34 if ui.text_width(standing.name, theme.HEADING.sized(22)) < rect.width else 58, 8)
    ui.text(wording.short_name(standing.name), name, theme.HEADING.sized(22), "centre")
    size = 96 if standing.place == 1 else 68
    centre = rows.bottom(size).center
    if rival := rival_named(standing.name):
        draw_portrait(ui, rival, centre, size, Mood.PLEASED)
    else:
        ui.disc(centre, size, metal)
        ui.icon("trophy", centre, _ON_METAL, size * 0.56)
