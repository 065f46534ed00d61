"""Editable text that wraps over lines. Shift+Enter starts a new one."""

import math
from bisect import bisect_right
from functools import partial

from pygame import FRect

from game.core.emoji import boundaries
from game.ui import theme
from game.ui.context import Ui
from game.ui.fonts import printable
from game.ui.keys import Key
from game.ui.layout import Point
from game.ui.motion import clamp
from game.ui.regions import Region
from game.ui.text_field import TextField

_STYLE = theme.BODY.sized(15)
_LINE = 21


class TextArea(TextField):
    _seen: tuple[int, int] | None = None
    """The caret and the length when the caret was last brought into sight."""

    @staticmethod
    def clean(text: str) -> str:
        return "\n".join(map(printable, text.replace("\r\n", "\n").split("\n")))

    def set(self, text: str, selected: bool = False) -> None:
        super().set(text, selected)
        self._scroll, self._seen = 0, None

    def height(self, ui: Ui, width: float, placeholder: str = "") -> float:
        return _LINE * len(ui.wrap(self.text or placeholder, width, _STYLE))

    def draw(
        self, ui: Ui, key: str, rect: FRect, placeholder: str = "", default: bool = False, asks: bool = False
    ) -> None:
        """It has no frame of its own, and reads as plain text until it has the focus."""
        active = ui.regions.focus == key
        if not active:
            self._composing = ""
        shown = self.text[: self._caret] + self._composing + self.text[self._caret :]
        lines = ui.wrap(shown or ("" if active else placeholder), rect.width, _STYLE)
        starts = _starts(shown, lines) if shown else [0]
        reach = max(0, len(lines) * _LINE - rect.height)

        def spot(index: int) -> Point:
            """From the text's top left corner."""
            row = bisect_right(starts, index) - 1
            return min(rect.width, ui.text_width(shown[starts[row] : index], _STYLE)), row * _LINE

        def index_at(x: float, y: float) -> int:
            row = int(clamp(y // _LINE, 0, len(starts) - 1))
            end = starts[row + 1] if row + 1 < len(starts) else math.inf
            stops = (index for index in boundaries(self.text) if starts[row] <= index < end)
            return min(stops, key=lambda index: abs(spot(index)[0] - x), default=self._caret)

        def drag(point: Point) -> None:
            self._caret = index_at(point[0] - rect.x, point[1] - top)

        press = partial(self._press, drag)

        def keys(pressed: Key) -> bool:
            if pressed.name in ("up", "down") and not self._composing:
                self._caret = index_at(caret[0], caret[1] + (_LINE if pressed.name == "down" else -_LINE))
                self._anchor = self._anchor if pressed.shift else self._caret
            elif pressed.chord == "shift+enter":
                self.type("\n")
            else:
                return self._key(pressed)
            return True

        def wheel(turn: float) -> None:
            self._scroll -= turn * _LINE

        caret = spot(self._caret + len(self._composing))
        if active and self._seen != (self._caret, len(shown)):
            self._seen = self._caret, len(shown)
            self._scroll = clamp(self._scroll, caret[1] + _LINE - rect.height, caret[1])
        self._scroll = clamp(self._scroll, 0, reach)
        top = rect.y - self._scroll + max(0, rect.height - len(lines) * _LINE) / 2
        region = Region(key, rect, press=press, drag=drag, keys=keys, text=self, default=default, asks=asks)
        region.wheel = wheel if reach else None
        ui.add(region)
        start, end = (self._caret, self._caret + len(self._composing)) if self._composing else self._selection
        with ui.clipped(rect.inflate(4, 0)):
            for row in range(int(self._scroll // _LINE), len(lines)):
                place = FRect(rect.x, top + row * _LINE, rect.width, _LINE)
                if place.top >= rect.bottom:
                    break
                if active and (first := max(start, starts[row])) < (
                    last := min(end, starts[row] + len(lines[row]))
                ):
                    left = spot(first)[0]
                    width = ui.text_width(shown[first:last], _STYLE)
                    ui.rule(FRect(place.x + left, place.y, width, _LINE), theme.SELECTED)
                ui.text(lines[row], place, _STYLE if shown else _STYLE.tinted(theme.QUIET))
            if active:
                ui.rule(FRect(rect.x + caret[0], top + caret[1], 1.6, _LINE), theme.ACCENT)
        if reach:
            length = max(12, rect.height**2 / (rect.height + reach))
            ui.box(
                FRect(rect.right + 4, rect.y + (rect.height - length) * self._scroll / reach, 4, length),
                theme.SELECTED,
            )


def _starts(text: str, lines: tuple[str, ...]) -> list[int]:
    """Where each line begins in the text. Wrapping drops the spaces and the break at a line's end."""
    starts, at = [], 0
    for line in lines:
        starts.append(at := max(at, text.find(line, at)))
        at += len(line)
        while text[at : at + 1] == " ":
            at += 1
        at += text[at : at + 1] == "\n"
    return starts
