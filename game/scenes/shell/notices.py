"""Short messages that take no input: a bubble where something happened, a toast, a control's tip."""

from dataclasses import dataclass

from pygame import FRect

from game.ui import theme
from game.ui.context import Ui
from game.ui.layout import Stack, around, inset
from game.ui.motion import clamp, ease_out

_FADE = 0.16
_STYLE = theme.STRONG.sized(15)


@dataclass
class _Note:
    text: str
    anchor: FRect | None = None
    age: float = 0
    good: bool = True

    @property
    def life(self) -> float:
        return 2 + len(self.text) / 25

    @property
    def opacity(self) -> float:
        return clamp(min(0.4 + self.age / _FADE, (self.life - self.age) / _FADE))


class Notices:
    def __init__(self) -> None:
        self._bubble: _Note | None = None
        self._toast: _Note | None = None

    def bubble(self, text: str, anchor: FRect) -> None:
        self._bubble = _Note(text, anchor)

    def toast(self, text: str, good: bool = True) -> None:
        self._toast = _Note(text, good=good)

    def clear_bubble(self) -> None:
        self._bubble = None

    def update(self, ui: Ui, dt: float) -> None:
        for note in filter(None, (self._bubble, self._toast)):
            was_fading = note.opacity < 1
            note.age += dt
            if was_fading or note.opacity < 1 or note.age < 2 * _FADE:
                ui.redraw()
        self._bubble, self._toast = (n if n and n.age < n.life else None for n in (self._bubble, self._toast))

    def draw(self, ui: Ui) -> None:
        ui.floating_from = len(ui.labels)
        if note := self._toast:
            foot = FRect(ui.bounds.centerx, ui.bounds.bottom - 14, 0, 0)
            _draw_note(ui, note, foot, theme.GOOD if note.good else theme.BAD, width=560)
        if (note := self._bubble) and note.anchor is not None:  # A mere point is falsy.
            _draw_note(ui, note, note.anchor, theme.BAD)
        elif ui.tip:
            _draw_note(ui, _Note(*ui.tip, age=1), ui.tip[1], theme.OUTLINE)


def _draw_note(ui: Ui, note: _Note, anchor: FRect, edge: theme.Colour, width: float = 320) -> None:
    lines = ui.wrap(note.text, width, _STYLE)
    size = max(ui.text_width(line, _STYLE) for line in lines) + 32, len(lines) * 21 + 20
    rect, lift = around(anchor.center, *size), 4 + 6 * ease_out(note.age / _FADE)
    rect.bottom = anchor.top - lift
    if rect.top < theme.BAR_HEIGHT:
        rect.top = anchor.bottom + lift
    rect.clamp_ip(inset(ui.bounds, 8))
    if note.opacity == 1:
        ui.shadow(rect, 8)
    ui.box(rect, theme.WELL, outline=edge, width=2, opacity=note.opacity)
    rows = Stack(inset(rect, 12, 10))
    for line in lines:
        ui.text(line, rows.top(21), _STYLE, "centre", note.opacity)
