"""A list of any length with one chosen row. Only the rows in sight are drawn."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.ui import widgets
from game.ui.context import Ui
from game.ui.keys import Key
from game.ui.motion import clamp
from game.ui.regions import Region
from game.ui.scroll import Scroll, scroll_area


class LongList:
    def __init__(self, ui: Ui, row_height: float, activate: Callable[[], None], count: int = 0) -> None:
        """`activate` is for Enter, and for a click on the row that is chosen already."""
        self._audio, self._row_height, self._activate = ui.audio, row_height, activate
        self._scroll = Scroll()
        self.count, self.index = count, 0
        self.in_sight = range(0)

    def choose(self, index: int) -> None:
        """The row is scrolled into sight."""
        self.index = int(clamp(index, 0, max(0, self.count - 1)))
        top, scroll = self.index * self._row_height, self._scroll
        scroll.offset = clamp(scroll.offset, min(top, top + self._row_height - scroll.room), top)

    def draw(
        self,
        ui: Ui,
        key: str,
        frame: FRect,
        radius: float,
        room: FRect,
        draw_row: Callable[[FRect, int], None],
    ) -> None:
        """The frame as a whole takes the keys. The rows go in the room."""
        ui.add(Region(key, frame, keys=self.key, default=True))
        ui.focus_ring(key, frame, radius)
        height, first_region = self._row_height, len(ui.regions.all)
        with scroll_area(ui, f"{key} rows", room, self._scroll) as rows, ui.clipped(room):
            rows.top(height * self.count)
            offset = self._scroll.offset
            self.in_sight = range(
                int(offset // height), min(self.count, int((offset + room.height) // height) + 1)
            )
            for index in self.in_sight:
                row = FRect(room.x, room.y + (index * height - offset), room.width, height)
                widgets.list_row(ui, f"{key} {index}", row, partial(self._pick, index), index == self.index)
                draw_row(row, index)
        for region in ui.regions.all[first_region:]:
            region.focusable = False

    def key(self, key: Key) -> bool:
        page, whole = int(self._scroll.room // self._row_height), self.count
        steps = {"up": -1, "down": 1, "page_up": -page, "page_down": page, "home": -whole, "end": whole}
        if key.activates:
            self._activate()
        elif key.chord in steps:
            self.choose(self.index + steps[key.chord])
            self._audio.play("toggle")
        return key.activates or key.chord in steps

    def _pick(self, index: int) -> None:
        if index == self.index:
            self._activate()
        self.index = index
