"""The themes as pictures to click. Each is drawn by its own theme, with the games' own art."""

from collections.abc import Callable
from functools import partial

from pygame import FRect, Surface

from game.rules.sea_battle import FieldView, SeaBattleOptions, Ship
from game.scenes.games.lines import art
from game.scenes.games.sea_battle.field import draw_field
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import N_, _
from game.ui.layout import Stack, around, columns, inset
from game.ui.regions import Region

_TITLES = {"night": N_("Night"), "notebook": N_("Notebook"), "contrast": N_("High contrast")}
_PICTURE = FRect(0, 0, 340, 170)
"""In the units of a screen, which is then shown small."""
_FIELD = FieldView(True, (Ship((0, 1), 3, False), Ship((4, 2), 2, True)), (), (), (), (3, 2))


def draw_theme_picker(ui: Ui, stack: Stack, choose: Callable[[str], None]) -> None:
    width = columns(stack.rest, len(theme.NAMES))[0].width
    height = width * _PICTURE.height / _PICTURE.width
    for name, place in zip(theme.NAMES, columns(stack.top(height + 30, 14), len(theme.NAMES)), strict=True):
        key, chosen, rows = f"theme {name}", name == ui.theme.name, Stack(place)
        ui.add(Region(key, place, click=partial(choose, name)))
        frame = rows.top(height, 5)
        rect = inset(frame, 5, 2.5).move(0, 1)
        ui.picture(ui.cached(("theme", name, ui.px(rect.width)), partial(_picture, ui, name, rect)), rect)
        edge = theme.ACCENT if chosen else theme.mix(theme.OUTLINE, theme.FOCUS, ui.glow(key))
        ui.box(rect.inflate(3, 3), None, 11, edge, 3 if chosen else 1.5)
        style = theme.STRONG.sized(15).tinted(theme.TEXT if chosen else theme.QUIET)
        title = ui.text(_(_TITLES[name]), rows.rest.move(9 * chosen, 0), style, "centre")
        if chosen:
            ui.icon("check", (title.x - 11, title.centery), theme.ACCENT, 16)
        ui.focus_ring(key, inset(place, 2))


def _picture(outer: Ui, name: str, rect: FRect) -> Surface:
    ui = Ui(Surface(outer.pixels(rect).size), outer.audio, theme.load(name))
    ui.scale = ui.surface.width / _PICTURE.width
    ui.begin_frame()
    ui.picture(ui.medium.backdrop(ui.surface.size, ui.scale), ui.bounds)
    sea, rest = columns(inset(ui.bounds, 24, 16), 2, 16)
    draw_field(ui, sea, SeaBattleOptions(5), _FIELD, labels=False)
    rows = Stack(rest)
    widgets.button(ui, "play", rows.bottom(42, 6), "", lambda: None, "accent", "play")
    art.draw_diagram(ui, around(rows.rest.center, rest.width, rows.rest.height), ("1.2", ".34"))
    return outer.medium.trim(ui.surface, outer.px(8))
