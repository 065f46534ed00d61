"""The player's list of outside engines. Only this dialog puts a program's path into the settings."""

import os
import sys
from functools import partial
from itertools import count
from pathlib import Path

from msgspec.structs import replace
from pygame import FRect

from game.ai.contract import Question
from game.ai.engine_list import LONGEST_THOUGHT, OutsideEngine
from game.ai.study.analyst import OWN_ENGINE
from game.ai.worker import Worker, WorkerError
from game.core.errors import Refusal
from game.rules.in_a_row import GOMOKU
from game.scenes.exchange.files import OpenDialog
from game.scenes.play.computer import draw_activity
from game.scenes.shell.dialogs import Answer, Confirm, Dialog
from game.scenes.shell.shell import Shell
from game.scenes.wording import engine_fault
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import N_, _
from game.ui.layout import Stack, around, inset
from game.ui.portraits import ENGINE_PORTRAIT, draw_portrait

_SECONDS = (1, 2, 3, 5, 10, 15, 20, LONGEST_THOUGHT)
_PATH = theme.NOTE.sized(13)


class ProgramDialog(OpenDialog):
    nothing_here = N_("No programs in this folder")

    def __init__(self, engines: "EnginesDialog") -> None:
        super().__init__(engines.shell, (".exe",), engines.try_out)

    @property
    def title(self) -> str:
        return _("Pick the engine’s program")

    def lists(self, entry: os.DirEntry[str]) -> bool:
        if sys.platform == "win32":
            return super().lists(entry)
        return entry.name.startswith("pbrain") or os.access(entry, os.X_OK)


class EnginesDialog(Dialog):
    width = 680.0

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shell = shell
        self._trial: tuple[Worker, str] | None = None
        """The worker that tries a program, and the file's name."""
        self._fault: tuple[str, Refusal] | None = None
        """Of the last trial, with the file's name."""

    @property
    def title(self) -> str:
        return _("Your engines")

    def answers(self) -> list[Answer]:
        if self._trial:
            return [Answer(_("Cancel"), self.close)]
        if not self.shell.settings.engines:
            return [
                Answer(_("Cancel"), self.close),
                Answer(_("Add an engine"), self.pick, "accent", default=True),
            ]
        return [Answer(_("Add an engine"), self.pick), Answer(_("Done"), self.close, "accent", default=True)]

    def pick(self) -> None:
        self.shell.open(ProgramDialog(self))

    def try_out(self, path: Path) -> None:
        assert GOMOKU.computer
        assert GOMOKU.computer.outside
        self._trial, self._fault = (Worker(GOMOKU.computer.outside), path.name), None
        self._trial[0].ask("introduce", Question(OutsideEngine("", str(path)), "", 0))

    def update(self, dt: float) -> None:
        if not self._trial:
            return
        worker, file = self._trial
        try:
            if (reply := worker.poll()) is None:
                return
            found = reply.value
        except WorkerError:
            found = Refusal("no_start")
        self._stop_trying()
        if isinstance(found, OutsideEngine):
            self._add(found)
        else:
            self._fault = file, found
        self.shell.ui.audio.play("refuse" if self._fault else "start")
        self.shell.ui.redraw()

    def close(self) -> None:
        self._stop_trying()
        super().close()

    def draw_body(self, ui: Ui, body: Stack) -> None:
        about = _(
            "Any engine that speaks the Gomocup protocol, such as Rapfi, can play or analyse here. "
            "It runs as a program on this computer, so add only one that you trust."
        )
        ui.paragraph(about, body, theme.NOTE, gap=14)
        for index, engine in enumerate(self.shell.settings.engines):
            self._draw_engine(ui, body.top(64, 8), index, engine)
        if self._trial:
            row = body.top(64, 8)
            ui.box(row, theme.CONTROL)
            ui.text(_("Trying {name}…").format(name=self._trial[1]), inset(row, 16, 0), theme.STRONG)
            draw_activity(ui, row, None)
        if self._fault:
            file, fault = self._fault
            text = _("{name} was not added.").format(name=file) + f" {engine_fault(fault)}"
            ui.paragraph(text, body, theme.NOTE.tinted(theme.BAD))

    def _draw_engine(self, ui: Ui, rect: FRect, index: int, engine: OutsideEngine) -> None:
        def choose_time(place: int) -> None:
            self._put(replace(engine, seconds=_SECONDS[place]))

        ui.box(rect, None, outline=theme.OUTLINE)
        row = Stack(inset(rect, 10))
        draw_portrait(ui, ENGINE_PORTRAIT, row.left(44, 12).center, 44)
        remove, tip = partial(self._ask_to_remove, engine), _("Remove from the list")
        widgets.button(ui, f"remove {index}", row.right(40, 8), "", remove, "bare", "bin", tip=tip)
        place = sum(seconds < engine.seconds for seconds in _SECONDS)
        time, label = around(row.right(200, 12).center, 200, 38), _("{n} s a move").format(n=engine.seconds)
        widgets.stepper(ui, f"time {index}", time, place, range(len(_SECONDS)), choose_time, label)
        ui.text(engine.name, row.top(25), theme.STRONG)
        ui.text(_shortened(ui, engine.path, row.rest.width), row.rest, _PATH)

    def _add(self, found: OutsideEngine) -> None:
        """A file that is in the list already keeps its name, which its games go by."""
        engines = self.shell.settings.engines
        if old := next((engine for engine in engines if engine.path == found.path), None):
            self._put(replace(found, name=old.name, seconds=old.seconds))
            return
        taken = {OWN_ENGINE.name, *(engine.name for engine in engines)}
        names = (f"{found.name} {number}" if number > 1 else found.name for number in count(1))
        name = next(name for name in names if name not in taken)
        self.shell.change(engines=(*engines, replace(found, name=name)))

    def _put(self, changed: OutsideEngine) -> None:
        engines = self.shell.settings.engines
        self.shell.change(engines=tuple(changed if one.name == changed.name else one for one in engines))

    def _ask_to_remove(self, engine: OutsideEngine) -> None:
        def remove() -> None:
            self.shell.change(engines=tuple(one for one in self.shell.settings.engines if one != engine))

        title = _("Remove the engine {name}?").format(name=engine.name)
        self.shell.open(Confirm(self.shell, title, _("Its files and its games stay."), _("Remove"), remove))

    def _stop_trying(self) -> None:
        if self._trial:
            self._trial[0].close()
        self._trial = None


def _shortened(ui: Ui, path: str, width: float) -> str:
    """Its end says the most."""
    tails = (("…" if cut else "") + path[cut:] for cut in range(0, len(path), 2))
    return next((tail for tail in tails if ui.text_width(tail, _PATH) < width), "…")
