"""The ships that wait beside the field while a fleet is laid out, a row for each length."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.scenes.games.sea_battle.fleet_editor import FleetEditor
from game.scenes.games.sea_battle.ships import draw_model
from game.scenes.games.sea_battle.wording import SHIP_NAMES
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.keys import Key
from game.ui.layout import Point, Stack, around, inset
from game.ui.regions import Press, Region


def draw_dock(
    ui: Ui,
    rect: FRect,
    editor: FleetEditor,
    press: Callable[[int, Press], None],
    release: Callable[[Point], None],
    keys: Callable[[int, Key], bool],
) -> None:
    """`press` and `keys` also get the row's length."""
    docked, lengths = editor.docked, sorted(set(editor.options.ships), reverse=True)
    rows = Stack(rect)
    count_left = editor.left_to_place
    status = _("Left to place: {count}").format(count=count_left) if count_left else _("All placed")
    widgets.caption(ui, _("Dock"), rows.top(20, 8), status)
    ui.box(rows.rest, theme.WELL)
    room = inset(rows.rest, 6)
    height = min(76, room.height / len(lengths))
    rows = Stack(around(room.center, room.width, height * len(lengths)))
    cell = min(height - 4, 46, (room.width - 70) / lengths[0])
    for length in lengths:
        key, row, left = f"dock {length}", rows.top(height), docked.count(length)
        ui.add(Region(key, row, press=partial(press, length), release=release, keys=partial(keys, length)))
        ui.box(row, theme.CONTROL, 9, opacity=ui.glow(key) if left else 0)
        parts = Stack(inset(row, 10, 0))
        count = theme.SUBHEADING.tinted(theme.ACCENT if left else theme.DISABLED)
        ui.text(f"×{left}", parts.right(40), count, "right")
        draw_model(ui, parts.left(cell * length).center, length, cell, opacity=1 if left else 0.35)
        ui.focus_ring(key, inset(row, 4), 6)
        if ui.hovered(key) and not editor.hand:
            ui.tip = (_(SHIP_NAMES[length]), row)
