"""One line of editable text, with selection, clipboard and input-method composition."""

import re
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.core.emoji import boundaries, cut
from game.ui import clipboard, theme
from game.ui.context import Ui
from game.ui.fonts import printable
from game.ui.keys import Key
from game.ui.layout import Point, inset
from game.ui.motion import clamp
from game.ui.regions import LEFT, Press, Region

_WORD = re.compile(r"\w+")


class TextField:
    def __init__(
        self,
        text: str = "",
        limit: int = 200,
        on_change: Callable[[str], None] | None = None,
        on_enter: Callable[[], None] | None = None,
        secret: bool = False,
    ) -> None:
        self._limit, self._secret = limit, secret
        self._on_change, self._on_enter = on_change, on_enter
        self._composing = ""
        self._scroll = 0.0
        self.set(text)

    @staticmethod
    def clean(text: str) -> str:
        return printable(text)

    def set(self, text: str, selected: bool = False) -> None:
        self.text = cut(self.clean(text), self._limit)
        self._caret = len(self.text)
        self._anchor = 0 if selected else self._caret

    def type(self, text: str) -> None:
        start, end = self._selection
        before, after = self.text[:start], self.text[end:]
        # With what precedes it, as it may go on with an emoji.
        before = cut(self.clean(before + text[: 4 * self._limit]), self._limit - len(after))
        self.text = before + after
        self._caret = self._anchor = next(index for index in boundaries(self.text) if index >= len(before))
        self._composing = ""
        if self._on_change:
            self._on_change(self.text)

    def compose(self, text: str) -> None:
        self._composing = printable(text)

    def draw(
        self, ui: Ui, key: str, rect: FRect, placeholder: str = "", default: bool = False, asks: bool = False
    ) -> None:
        active, room = ui.regions.focus == key, inset(rect, 14, 4)
        if not active:
            self._composing = ""
        plain = "•" * len(self.text) if self._secret else self.text
        shown = plain[: self._caret] + self._composing + plain[self._caret :]

        def x_of(index: int) -> float:
            return ui.text_width(shown[:index], theme.BODY)

        def drag(point: Point) -> None:
            x = point[0] - room.x + self._scroll
            self._caret = min(boundaries(self.text), key=lambda index: abs(x_of(index) - x))

        press = partial(self._press, drag)
        ui.add(
            Region(key, rect, press=press, drag=drag, keys=self._key, text=self, default=default, asks=asks)
        )
        ui.box(rect, theme.WELL, outline=theme.FOCUS if active else theme.OUTLINE, width=2 if active else 1)
        caret, width = x_of(self._caret + len(self._composing)), x_of(len(shown))
        self._scroll = clamp(clamp(self._scroll, caret - room.width, caret), 0, max(0, width - room.width))
        left, top = room.x - self._scroll, room.centery - 11
        with ui.clipped(room.inflate(4, 0)):
            start, end = (x_of(index) for index in self._selection)
            if self._composing:
                ui.rule(
                    FRect(left + x_of(self._caret), top + 22, caret - x_of(self._caret), 1.5), theme.ACCENT
                )
            elif active and start != end:
                ui.rule(FRect(left + start, top, end - start, 22), theme.SELECTED)
            if shown:
                ui.text(shown, FRect(left, room.y, width + 2, room.height))
            else:
                ui.text(placeholder, room, theme.NOTE)
            if active:
                ui.rule(FRect(left + caret, top, 1.6, 22), theme.ACCENT)

    @property
    def _selection(self) -> tuple[int, int]:
        return min(self._anchor, self._caret), max(self._anchor, self._caret)

    def _press(self, move_caret: Callable[[Point], None], press: Press) -> None:
        if press.button == LEFT:
            move_caret(press.point)
            self._anchor = self._caret
        if press.double:
            self._anchor, self._caret = 0, len(self.text)

    def _neighbour(self, forward: bool, by_word: bool) -> int:
        stops = boundaries(self.text)
        if by_word:
            edges = {word.end() if forward else word.start() for word in _WORD.finditer(self.text)}
            stops = [index for index in stops if index in edges]
        if forward:
            return next((index for index in stops if index > self._caret), len(self.text))
        return next((index for index in reversed(stops) if index < self._caret), 0)

    def _key(self, key: Key) -> bool:
        start, end = self._selection
        if self._composing:
            self._composing = "" if key.name == "escape" else self._composing
            return True  # These keys belong to the input method.
        if key.name in ("left", "right", "home", "end"):
            self._move_caret(key)
        elif key.name in ("backspace", "delete"):
            if start == end:
                self._caret = self._neighbour(key.name == "delete", key.ctrl or key.alt)
            self.type("")
        elif key.name == "enter" and not key.ctrl and self._on_enter:
            self._on_enter()
        elif key.chord == "ctrl+a":
            self._anchor, self._caret = 0, len(self.text)
        elif key.chord in ("ctrl+c", "ctrl+x"):
            if start != end and not self._secret:
                clipboard.copy(self.text[start:end])
            if key.name == "x":
                self.type("")
        elif key.chord == "ctrl+v":
            self.type(clipboard.paste())
        else:
            # Letters arrive as text. Keeping their keys stops typing from firing shortcuts.
            return key.name == "space" or (len(key.name) == 1 and (not key.ctrl or key.name in "zy"))
        return True

    def _move_caret(self, key: Key) -> None:
        start, end = self._selection
        if key.name in ("home", "end"):
            self._caret = 0 if key.name == "home" else len(self.text)
        elif start != end and not key.shift:
            self._caret = end if key.name == "right" else start
        else:
            self._caret = self._neighbour(key.name == "right", key.ctrl or key.alt)
        if not key.shift:
            self._anchor = self._caret
