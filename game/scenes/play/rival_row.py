"""A row of the cast's portraits, to pick from."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from pygame import FRect

from game.ai.cast import NAMES, Mood, Rival
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import around, columns
from game.ui.portraits import draw_portrait
from game.ui.regions import Region


def draw_rival_row(
    ui: Ui,
    rect: FRect,
    rivals: Sequence[Rival],
    pick: Callable[[Rival], None],
    chosen: Collection[Rival] = (),
) -> None:
    """The chosen ones have a ring and a tick."""
    size = min(rect.height, rect.width / len(rivals) - 4)
    row = around(rect.center, min(rect.width, len(rivals) * size * 1.25), size)
    for rival, cell in zip(rivals, columns(row, len(rivals), 0), strict=True):
        key, face = f"rival {rival}", around(cell.center, size)
        ui.add(Region(key, cell, click=partial(pick, rival)))
        eager = ui.hovered(key) or ui.focused(key)
        draw_portrait(ui, rival, face.center, size, Mood.PLEASED if eager or rival in chosen else Mood.CALM)
        ui.ring(face.center, size + 4, theme.ACCENT, 2.5, max(rival in chosen, 0.6 * ui.glow(key)))
        if rival in chosen:
            tick = (face.right - size * 0.14, face.bottom - size * 0.14)
            ui.disc(tick, size * 0.42, theme.ACCENT)
            ui.icon("check", tick, theme.ON_ACCENT, size * 0.32)
        ui.focus_ring(key, face, size / 2)
        if eager:
            ui.tip = (_(NAMES[rival]), face)
