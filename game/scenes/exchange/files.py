"""Choosing a file to open or to save, inside the window."""

import os
import sys
import time
from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path
from string import ascii_uppercase

from pygame import FRect

from game.core.errors import Refusal
from game.scenes.exchange.wording import reason
from game.scenes.shell.dialogs import Answer, Confirm, Dialog
from game.scenes.shell.shell import Shell
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import N_, _
from game.ui.layout import Stack, inset
from game.ui.scroll import Scroll, scroll_area
from game.ui.text_field import TextField

_ROW = 36


def _first_folder(remembered: str | None) -> Path:
    import platformdirs

    places = (remembered, platformdirs.user_documents_dir(), _expand("~"))
    return next((Path(place) for place in places if place and _is_folder(place)), Path.cwd())


# These three never raise, unlike pathlib's, whatever name the player types.
_is_folder, _exists, _expand = os.path.isdir, os.path.lexists, os.path.expanduser


class _FileDialog(Dialog):
    width = 680
    nothing_here = N_("No saved games in this folder")

    def __init__(self, shell: Shell, suffixes: tuple[str, ...], use: Callable[[Path], None]) -> None:
        """`use` raises `Refusal` if the file will not do; the dialog then says why and stays open."""
        super().__init__(shell)
        self.shell = shell
        self._suffixes, self._use = suffixes, use
        self._error = ""
        self._name = TextField(limit=500, on_enter=self._accept)
        self._enter(_first_folder(shell.settings.folder))

    @abstractmethod
    def _chosen(self, path: Path) -> None: ...

    def lists(self, entry: os.DirEntry[str]) -> bool:
        return entry.name.lower().endswith(self._suffixes)

    def _enter(self, folder: Path) -> None:
        self._folder, self._list, self._error = folder, Scroll(), ""
        try:
            with os.scandir(folder) as found:
                entries = [
                    (not is_folder, entry.name.casefold(), Path(entry.path))
                    for entry in found
                    if not entry.name.startswith(".")
                    if (is_folder := _is_folder(entry)) or self.lists(entry)
                ]
        except OSError:
            entries, self._error = [], _("This folder cannot be read.")
        self._entries = [(path, not is_file) for is_file, _name, path in sorted(entries)]
        if sys.platform == "win32" and folder.parent == folder:
            drives = [Path(f"{letter}:/") for letter in ascii_uppercase]
            self._entries[:0] = [(drive, True) for drive in drives if drive != folder and _is_folder(drive)]

    def _pick(self, path: Path, is_folder: bool) -> None:
        if is_folder:
            self._enter(path)
        elif self._name.text == path.name:
            self._accept()
        else:
            self._name.set(path.name)
            self._error = ""

    def _accept(self) -> None:
        name = self._name.text.strip().strip('"')
        path = Path(os.path.normpath(self._folder / _expand(name)))
        if not name:
            self._error = _("Pick a file, or type its name.")
        elif _is_folder(path):
            self._name.set("")
            self._enter(path)
        else:
            self._chosen(path)

    def _finish(self, path: Path) -> None:
        try:
            self._use(path)
        except Refusal as refusal:
            self._error = reason(refusal)
            self.shell.ui.audio.play("refuse")
        else:
            self.shell.change(folder=str(path.parent))
            self.close()

    def draw_body(self, ui: Ui, body: Stack) -> None:
        bar = Stack(body.top(40, 14))
        for key, tip, folder in (
            ("up", _("The folder above"), self._folder.parent),
            ("home", _("Your home folder"), Path(_expand("~"))),
        ):
            widgets.button(ui, key, bar.left(44, 8), "", partial(self._enter, folder), icon=key, tip=tip)
        parts = list(self._folder.parts)
        shown = str(self._folder)
        while len(parts) > 1 and ui.text_width(shown, theme.NOTE) > bar.rest.width - 8:
            parts.pop(0)
            shown = str(Path("…", *parts))
        ui.text(shown, inset(bar.rest, 4, 0), theme.NOTE)
        self._draw_entries(ui, body.top(7.5 * _ROW + 12, 14))
        self._name.draw(ui, "name", body.top(theme.CONTROL_HEIGHT, 8), _("File name"), default=True)
        ui.paragraph(self._error, body, theme.NOTE.tinted(theme.BAD))

    def _draw_entries(self, ui: Ui, rect: FRect) -> None:
        ui.box(rect, theme.WELL)
        if not self._entries:
            ui.text(_(self.nothing_here), inset(rect, 20), theme.NOTE, "centre")
        room = inset(rect, 8)
        room.width -= 14
        with scroll_area(ui, "files", room, self._list) as rows:
            for path, is_folder in self._entries:
                row = rows.top(_ROW)
                if row.colliderect(room.inflate(0, 4 * _ROW)):
                    selected = not is_folder and path.name == self._name.text
                    widgets.list_row(ui, f"file {path}", row, partial(self._pick, path, is_folder), selected)
                    cells = Stack(inset(row, 10, 0))
                    icon, colour = ("folder", theme.ACCENT) if is_folder else ("file", theme.QUIET)
                    ui.icon(icon, cells.left(20, 10).center, colour, 20)
                    ui.text(path.name or str(path), cells.rest)


class OpenDialog(_FileDialog):
    @property
    def title(self) -> str:
        return _("Open a game")

    def answers(self) -> list[Answer]:
        return [Answer(_("Cancel"), self.close), Answer(_("Open"), self._accept, "accent")]

    def _chosen(self, path: Path) -> None:
        completed = (path.with_name(path.name + suffix) for suffix in self._suffixes)
        self._finish(next(filter(_exists, (path, *completed)), path))


class SaveDialog(_FileDialog):
    def __init__(self, shell: Shell, stem: str, suffix: str, use: Callable[[Path], None]) -> None:
        super().__init__(shell, (suffix,), use)
        self._name.set(f"{stem} {time.strftime('%Y-%m-%d %H.%M.%S')}", selected=True)

    @property
    def title(self) -> str:
        return _("Save the game")

    def answers(self) -> list[Answer]:
        return [Answer(_("Cancel"), self.close), Answer(_("Save"), self._accept, "accent")]

    def _chosen(self, path: Path) -> None:
        if not path.name.lower().endswith(self._suffixes):
            path = path.with_name(path.name + self._suffixes[0])
        if _exists(path):
            text = _("{name} exists already.").format(name=path.name)
            replace = partial(self._finish, path)
            self.shell.open(Confirm(self.shell, _("Replace the file?"), text, _("Replace"), replace))
        else:
            self._finish(path)
