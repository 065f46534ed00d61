"""What the player is told when the computer is slow, weak or unable to answer."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.ai.contract import Handicap
from game.core.errors import Refusal
from game.scenes.shell.dialogs import Answer, Dialog
from game.scenes.shell.shell import Shell
from game.scenes.wording import engine_fault
from game.storage.error_log import log_error
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, inset

_SWEEP_SECONDS = 1.2


class NoAnswer(Dialog):
    width = 620.0

    def __init__(
        self,
        shell: Shell,
        title: str,
        error: Exception,
        retry: Callable[[], None],
        easier: Callable[[], None] | None = None,
    ) -> None:
        """The title is not translated yet."""
        super().__init__(shell)
        self._title = title
        self._fault = error if isinstance(error, Refusal) else None
        """An outside engine's."""
        self._log = None if self._fault else log_error(shell.store.folder, error)
        self._go_home = partial(shell.leave, shell.go_home)
        self.retry, self._easier = retry, easier

    @property
    def title(self) -> str:
        return _("The engine could not make its move") if self._fault else _(self._title)

    def draw_body(self, ui: Ui, body: Stack) -> None:
        lines = [_("It met a fault of its own. Nothing is lost.")]
        if self._fault:
            lines = [engine_fault(self._fault), _("The game is kept as it stands.")]
        if self._easier:
            lines.append(_("An easier level can take over this game."))
        _draw_lines(ui, body, lines, self._log)

    def answers(self) -> list[Answer]:
        easier = [Answer(_("Easier level"), partial(self._choose, self._easier))] if self._easier else []
        return [
            Answer(_("Home"), partial(self._choose, self._go_home)),
            *easier,
            Answer(_("Try again"), partial(self._choose, self.retry), "accent", default=True),
        ]

    def _choose(self, action: Callable[[], None]) -> None:
        self.close()
        action()


class HandicapNotice(Dialog):
    width = 620.0
    lasting = True

    def __init__(self, shell: Shell, handicap: Handicap) -> None:
        super().__init__(shell)
        self._is_missing = handicap.is_missing
        self._log = None if self._is_missing else log_error(shell.store.folder, ImportError(handicap.error))

    @property
    def title(self) -> str:
        return _("The computer is not at full strength")

    def draw_body(self, ui: Ui, body: Stack) -> None:
        if self._is_missing:
            why = _(
                "They need numba, which is not installed. It is made for 64-bit Python on Windows and Linux, "
                "and for Macs with an Apple chip and a recent macOS. Installing Quadrille afresh there "
                "brings it."
            )
        elif sys.platform == "win32":
            why = _(
                "They need numba, which could not be loaded. Usually MSVCP140.dll is missing: install the "
                "Microsoft Visual C++ Redistributable, then start Quadrille again."
            )
        else:
            why = _("They need numba, which could not be loaded. Installing Quadrille afresh should mend it.")
        what = _("The top levels, the hints and the coach look far less deep than usual.")
        _draw_lines(ui, body, [what, why], self._log)

    def answers(self) -> list[Answer]:
        return [Answer(_("OK"), self.close, "accent", default=True)]


def warming_text(share: float) -> str:
    return _("Warming up, just this once: {percent}%").format(percent=int(100 * share))


def draw_activity(ui: Ui, control: FRect, share: float | None) -> None:
    """A line along the foot of a button or a card: how much is done or, if that is not known, a sweep."""
    track = Stack(inset(control, 12, 5)).bottom(3)
    ui.box(track, theme.WELL)
    if share is None:
        phase = 0.5 if ui.reduce_motion else abs(2 * (ui.time / _SWEEP_SECONDS % 1) - 1)
        track.x += 0.7 * track.width * phase
        if not ui.reduce_motion:
            ui.redraw()
    track.width = max(track.height, track.width * (0.3 if share is None else share))
    ui.box(track, theme.ACCENT)


def _draw_lines(ui: Ui, body: Stack, lines: list[str], log: Path | None) -> None:
    ui.paragraph("\n".join(lines), body, theme.BODY.tinted(theme.QUIET))
    if log:
        body.top(12)
        ui.paragraph(_("The details are in this file:") + f"\n{log}", body, theme.NOTE.sized(14))
