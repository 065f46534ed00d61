"""Choosing a format, and then the clipboard or a file."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from game.scenes.exchange.files import SaveDialog
from game.scenes.exchange.pictures import Picture
from game.scenes.shell.dialogs import Answer, Dialog
from game.scenes.shell.shell import Shell
from game.storage import record_file
from game.ui import clipboard, theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, inset

PICTURE, ANIMATION = "png", "gif"


class Format(NamedTuple):
    title: str
    about: str
    suffix: str
    is_text: bool = True
    """Whether it is text that is worth pasting."""
    refusal: str = ""
    """Why it cannot be had."""


class FormatDialog(Dialog):
    width = 860

    def __init__(self, shell: Shell, stem: str) -> None:
        """`stem` starts a file's name."""
        super().__init__(shell)
        self.shell, self._stem = shell, stem
        self.choice = next(name for name, one in self.formats().items() if not one.refusal)

    @abstractmethod
    def formats(self) -> dict[str, Format]: ...

    @abstractmethod
    def contents(self) -> bytes:
        """In the chosen format, which is not the animation."""

    @abstractmethod
    def frames(self) -> Sequence[Picture]: ...

    def answers(self) -> list[Answer]:
        copy = [Answer(_("Copy as text"), self.copy)] * self.formats()[self.choice].is_text
        copy += [Answer(_("Copy"), self.copy)] * (self.choice == PICTURE)
        save = Answer(_("Save…"), self._save, "accent", default=True)
        return [Answer(_("Cancel"), self.close), *copy, save]

    def _choose(self, name: str) -> None:
        if self.formats()[name].refusal:
            self.shell.ui.audio.play("refuse")
        else:
            self.choice = name

    def copy(self) -> None:
        is_picture, data = self.choice == PICTURE, self.contents()
        if clipboard.copy_picture(data) if is_picture else clipboard.copy(data.decode().rstrip("\n")):
            self.close()
            self.shell.notices.toast(_("Copied to the clipboard"))
            return
        why = _("The clipboard cannot be used. Save a file instead.")
        if is_picture and (program := clipboard.picture_program()):
            why = _("Copying a picture needs the program {name}. Install it, or save a file.").format(
                name=program
            )
        self.shell.ui.audio.play("refuse")
        self.shell.notices.toast(why, good=False)

    def _save(self) -> None:
        self.shell.open(SaveDialog(self.shell, self._stem, self.formats()[self.choice].suffix, self.write))

    def write(self, path: Path) -> None:
        if self.choice == ANIMATION:
            from game.scenes.exchange.animation import Animating  # Imports Pillow.

            self.shell.open(Animating(self.shell, self.frames(), path))
        else:
            record_file.write_bytes(path, self.contents())
            self.shell.notices.toast(_("Saved as {name}").format(name=path.name))
        self.close()

    def draw_formats(self, ui: Ui, rect: FRect) -> None:
        ui.box(rect, theme.WELL)
        rows, formats = Stack(inset(rect, 8)), self.formats()
        height = rows.rest.height / len(formats)
        for name, one in formats.items():
            self._draw_format(ui, rows.top(height), name, one)

    def _draw_format(self, ui: Ui, rect: FRect, name: str, one: Format) -> None:
        chosen = name == self.choice
        widgets.list_row(ui, f"format {name}", rect, partial(self._choose, name), chosen)
        cells = Stack(inset(rect, 14, 0))
        mark = cells.left(22, 14).center
        if one.refusal:
            ui.icon("close", mark, theme.DISABLED, 18)
        else:
            ui.ring(mark, 22, theme.ACCENT if chosen else theme.QUIET, 2)
            ui.disc(mark, 12, theme.ACCENT, chosen)
        about, style = one.refusal or one.about, theme.NOTE.sized(14)
        cells.top((rect.height - 24 - ui.paragraph_height(about, cells.rest.width, style)) / 2)
        head = Stack(cells.top(24))
        suffix = f"*{one.suffix}"
        ink = theme.DISABLED if one.refusal else theme.QUIET
        ui.text(suffix, head.right(ui.text_width(suffix, style), 8), style.tinted(ink), "right")
        ui.text(one.title, head.rest, theme.STRONG.tinted(theme.DISABLED if one.refusal else theme.TEXT))
        ui.paragraph(about, cells, style)
