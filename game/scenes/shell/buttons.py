"""Buttons as values, for a screen that chooses which of them to show."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.ui import widgets
from game.ui.context import Ui


class Button(NamedTuple):
    key: str
    label: str
    action: widgets.Action
    look: widgets.Look = "plain"
    icon: str = ""
    enabled: bool = True
    default: bool = False

    def as_main(self) -> "Button":
        """The one that Enter presses."""
        return self._replace(look="accent", default=True)

    def draw(self, ui: Ui, rect: FRect) -> None:
        key, label, action, look, icon, enabled, default = self
        widgets.button(ui, key, rect, label, action, look, icon, enabled, default)


def draw_buttons(ui: Ui, rect: FRect, buttons: Sequence[Button], gap: float = 10) -> None:
    """Side by side."""
    places = widgets.button_row(ui, rect, [button.label for button in buttons], gap)
    for button, place in zip(buttons, places, strict=True):
        button.draw(ui, place)
