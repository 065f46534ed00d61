"""Deleting from a list, with Undo in place of a question."""

from collections.abc import Callable

from pygame import FRect

from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.events import DOUBLE_CLICK_SECONDS
from game.ui.i18n import _
from game.ui.keys import Key
from game.ui.layout import Stack, inset


class Deletions:
    def __init__(self, ui: Ui, discard: Callable[[], str | None], restore: Callable[[str], None]) -> None:
        """`discard` deletes the chosen row, if it can, and returns its id."""
        self._ui, self._discard, self._restore = ui, discard, restore
        self.ids: list[str] = []
        self._clicked_at = -1.0

    def key(self, key: Key) -> bool:
        # A Mac's Delete key is Backspace.
        action = {"delete": self._delete, "backspace": self._delete, "ctrl+z": self._undo}.get(key.chord)
        if action and not key.repeated:  # Or a held Delete would run through the whole list.
            action()
        return action is not None

    def click(self) -> None:
        """The second half of a double click would land on the next row."""
        if self._ui.time - self._clicked_at > DOUBLE_CLICK_SECONDS:
            self._clicked_at = self._ui.time
            self._delete()

    def bring_back(self, row_id: str) -> None:
        self._ui.audio.play("undo")
        self.ids = [other for other in self.ids if other != row_id]
        self._restore(row_id)

    def draw_bar(self, ui: Ui, rect: FRect, text: str) -> None:
        ui.box(rect, theme.CARD, outline=theme.ACCENT, width=1.4)
        row = Stack(inset(rect, 8, 7))
        widgets.button(ui, "undo", row.right(150).move(0, -1), _("Undo"), self._undo, icon="undo")
        ui.text(text, inset(row.rest, 12, 0), theme.STRONG)

    def _delete(self) -> None:
        if row_id := self._discard():
            self.ids.append(row_id)
            self._ui.audio.play("ship-lift")

    def _undo(self) -> None:
        if self.ids:
            self.bring_back(self.ids[-1])
        else:
            self._ui.audio.play("refuse")
