"""Labelled controls, one under another."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.layout import Stack

T = TypeVar("T")

_GAP = 18


class Form:
    def __init__(self, ui: Ui, stack: Stack) -> None:
        self.ui = ui
        self.stack = stack

    def caption(self, text: str, value: str = "") -> None:
        widgets.caption(self.ui, text, self.stack.top(20, 6), value)

    def note(self, text: str, style: theme.Style = theme.NOTE) -> None:
        """Explains the control above it."""
        self.stack.top(8 - _GAP)
        self.ui.paragraph(text, self.stack, style.sized(14), gap=_GAP - 2)

    def choice(
        self, key: str, label: str, choices: Mapping[T, str], value: T, choose: Callable[[T], None]
    ) -> None:
        self.caption(label)
        widgets.segmented(self.ui, key, self.stack.top(theme.CONTROL_HEIGHT, _GAP), choices, value, choose)

    def slider(
        self, key: str, label: str, shown: str, value: int, values: range, choose: Callable[[int], None]
    ) -> None:
        self.caption(label, shown)
        widgets.slider(self.ui, key, self.stack.top(30, _GAP - 2), value, values, choose)

    def stepper(
        self, key: str, label: str, value: int, values: range, choose: Callable[[int], None], shown: str = ""
    ) -> None:
        row = Stack(self.stack.top(40, 12))
        widgets.stepper(self.ui, key, row.right(146, 12), value, values, choose, shown)
        self.ui.text(label, row.rest)

    def switch(self, key: str, label: str, on: bool, choose: Callable[[bool], None]) -> None:
        widgets.switch(self.ui, key, self.stack.top(34, 12), label, on, choose)

    def button(self, key: str, label: str, action: widgets.Action, icon: str = "") -> None:
        widgets.button(self.ui, key, self.stack.top(theme.CONTROL_HEIGHT, 12), label, action, icon=icon)
