"""A list of commands over the screen: a menu of the bar, or the rest of a control's choices."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import FRect

from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Overlay
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.keys import shortcut_label
from game.ui.layout import Point, Stack, around, inset
from game.ui.regions import Region
from game.ui.scroll import scroll_area

_STYLE = theme.BODY.sized(15)
_ROW, _VOLUME_ROW, _DIVIDER = 38, 62, 11


class Item(NamedTuple):
    label: str
    run: Callable[[Shell], None]
    shortcut: str = ""
    checked: bool | None = None
    """An item with a tick leaves its menu open."""
    enabled: bool = True


class Volume(NamedTuple):
    label: str
    setting: str


Entry = Item | Volume | None


def _height(entry: Entry) -> float:
    return _DIVIDER if entry is None else _VOLUME_ROW if isinstance(entry, Volume) else _ROW


class PopUp(Overlay):
    least_width = 250.0

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shell = shell

    def draw(self, ui: Ui) -> None:
        ui.add(Region("outside", ui.bounds, press=lambda press: self.close(), focusable=False))

    def width_for(self, ui: Ui, entries: Sequence[Entry]) -> float:
        return max(self.least_width, *(ui.text_width(one.label, _STYLE) + 130 for one in entries if one))

    def draw_panel(self, ui: Ui, name: str, entries: Sequence[Entry], corner: Point) -> None:
        heights, width = [_height(entry) for entry in entries], self.width_for(ui, entries)
        top = corner[1] + 4 * ui.ease(f"drop {name}", 1, start=-1)
        panel = FRect(corner[0], top, width, min(sum(heights) + 16, ui.bounds.bottom - top - 8))
        ui.add(Region("panel", panel, focusable=False))
        ui.shadow(panel, 18)
        ui.box(panel, theme.CARD, 14, theme.OUTLINE)
        items = Stack(inset(panel, 8))
        items.right(10 if items.rest.height < sum(heights) - 1 else 0)  # For the scroll bar.
        with scroll_area(ui, f"items {name}", items.rest) as rows:
            for place, (entry, height) in enumerate(zip(entries, heights, strict=True)):
                key, rect = f"item {name} {place}", rows.top(height)
                if isinstance(entry, Item):
                    self._draw_item(ui, key, rect, entry, default=place == 0)
                elif entry:
                    self._draw_volume(ui, key, inset(rect, 12, 5), entry)
                else:
                    ui.rule(around(rect.center, rect.width - 16, 1), theme.OUTLINE)

    def _draw_item(self, ui: Ui, key: str, rect: FRect, item: Item, default: bool) -> None:
        def run() -> None:
            if item.checked is None:
                self.close()
            item.run(self.shell)

        if item.enabled:
            widgets.list_row(ui, key, rect, run, default=default)
        row = Stack(inset(rect, 12, 0))
        if item.checked is not None:
            tick = row.left(18, 10)
            if item.checked:
                ui.icon("check", tick.center, theme.ACCENT, 18)
        quiet = theme.NOTE.sized(13.5).tinted(theme.QUIET if item.enabled else theme.DISABLED)
        ui.text(shortcut_label(item.shortcut), row.right(58), quiet, "right")
        ui.text(item.label, row.rest, _STYLE if item.enabled else _STYLE.tinted(theme.DISABLED))

    def _draw_volume(self, ui: Ui, key: str, rect: FRect, volume: Volume) -> None:
        percent = round(getattr(self.shell.settings, volume.setting) * 100)
        rows = Stack(rect)
        label = Stack(rows.top(22, 4))
        ui.text(f"{percent}%", label.right(48), theme.NOTE.sized(13.5), "right")
        ui.text(volume.label, label.rest, _STYLE)

        def choose(value: int) -> None:
            self.shell.change(**{volume.setting: value / 100})

        widgets.slider(ui, key, rows.top(22), percent, range(0, 101, 5), choose)


class MoreMenu(PopUp):
    """It stands above the control that opened it, so that a double click chooses nothing."""

    least_width = 0.0

    def __init__(self, shell: Shell, items: list[Item], control: FRect) -> None:
        super().__init__(shell)
        self._items, self._control, self._window = items, control, shell.ui.bounds.size

    def update(self, dt: float) -> None:
        if self.shell.ui.bounds.size != self._window:
            self.close()  # The control has moved.
            self.shell.ui.redraw()

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        panel = FRect(0, 0, self.width_for(ui, self._items), _ROW * len(self._items) + 16)
        panel.bottomright = self._control.move(12, -4).topright
        self.draw_panel(ui, "more", self._items, panel.clamp(inset(ui.bounds, 12)).topleft)
