"""Long work that does not freeze the window, such as opening a long game."""

import time
from collections.abc import Callable

from game.core.errors import Refusal
from game.core.record import Record
from game.rules.catalogue import Replay
from game.scenes.shell.dialogs import Answer, Dialog
from game.scenes.shell.stack import SceneStack
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, ngettext
from game.ui.layout import Stack
from game.ui.regions import Region

SHORT_GAME = 300
"""So many moves are replayed within a frame or three."""
QUIET_SECONDS = 0.2
"""Progress that is shown for less than this is only a flicker."""
SECONDS_A_FRAME = 0.025


def is_long(record: Record) -> bool:
    return len(record.moves) + len(record.undone) > SHORT_GAME


def after_replay(stack: SceneStack, record: Record | None, then: Callable[[], None]) -> None:
    """Call `then` once replaying this record costs nothing, unless the player gives up waiting.

    A wrong record is left for `then` to refuse, which it then does at once.
    """
    for overlay in [overlay for overlay in stack.overlays if isinstance(overlay, Loading)]:
        overlay.close()
    if record is None or not is_long(record):
        then()
    else:
        loading = Loading(stack, record, then)
        stack.overlays.append(loading)
        loading.update(0)


class ProgressDialog(Dialog):
    """A subclass does a slice of its work in each `update`, and sets `share`."""

    width = 440.0
    lasting = True  # Or the second half of a double click would cancel it.
    share = 0.0

    @property
    def subject(self) -> str:
        return ""

    def answers(self) -> list[Answer]:
        return [Answer(_("Cancel"), self.close)]

    def draw_body(self, ui: Ui, body: Stack) -> None:
        if self.subject:
            row = Stack(body.top(24, 10))
            ui.text(f"{self.share:.0%}", row.right(60), theme.STRONG, "right")
            ui.text(self.subject, row.rest, theme.NOTE)
        widgets.progress_bar(ui, body.top(10), self.share)


class Loading(ProgressDialog):
    def __init__(self, stack: SceneStack, record: Record, then: Callable[[], None]) -> None:
        super().__init__(stack)
        self._record, self._then = record, then
        self._replay: Replay | None = None
        self.shown_from = time.monotonic() + QUIET_SECONDS

    @property
    def title(self) -> str:
        return _("Opening the game")

    @property
    def subject(self) -> str:
        return ngettext("{n} move", "{n} moves", len(self._record.moves))

    def update(self, dt: float) -> None:
        self.stack.ui.redraw()
        try:
            self._replay = self._replay or Replay(self._record)
            done = self._replay.advance(SECONDS_A_FRAME)
            self.share = self._replay.progress
        except Refusal:
            done = True
        if done:
            self.close()
            self._then()

    def draw(self, ui: Ui) -> None:
        if time.monotonic() >= self.shown_from:
            super().draw(ui)
        else:
            ui.add(Region("outside", ui.bounds, focusable=False))
