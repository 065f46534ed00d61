"""A game out of the window: as our record, in another program's format, or as a picture."""

import io
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import FRect, Surface

from game.core.errors import Refusal
from game.core.record import Record
from game.rules.catalogue import replay
from game.scenes.exchange.files import SaveDialog
from game.scenes.exchange.wording import notice_text, reason
from game.scenes.shell.dialogs import Answer, Dialog
from game.scenes.shell.shell import Shell
from game.storage import record_file
from game.storage.formats import FORMATS, Notice, write_game
from game.ui import clipboard, theme, widgets
from game.ui.context import Ui
from game.ui.i18n import N_, _
from game.ui.layout import Stack, inset

_CHOICES = {
    "sgf": (N_("Smart Game Format"), N_("For most Gomoku and renju programs.")),
    "psq": (N_("Piskvork PSQ"), N_("For Piskvork and the Gomocup tools.")),
    "pos": (N_("Move text"), N_("One line such as h8i9j10, for a chat or a website.")),
    "record": (N_("Quadrille record"), N_("Everything, to go on with the game in Quadrille.")),
    "png": (N_("Picture"), N_("The board as it stands.")),
}
_SUFFIXES = {name: module.SUFFIX for name, module in FORMATS.items()} | {
    "record": record_file.SUFFIX,
    "png": ".png",
}
_ROW, _PREVIEW = 76, 280
_PICTURE_SIDE, _PICTURE_SCALE = 720, 2


def save(shell: Shell) -> None:
    if record := shell.scene.record():
        shell.open(
            SaveDialog(shell, record.game, record_file.SUFFIX, partial(_write, shell, record, "record"))
        )
    else:
        _nothing_to_save(shell)


def export(shell: Shell, record: Record | None = None) -> None:
    """Offer every format for this game, or else for the one on the screen."""
    moves_shown = None if record else shell.scene.moves_shown()
    if record := record or shell.scene.record():
        shell.open(ExportDialog(shell, record, moves_shown))
    else:
        _nothing_to_save(shell)


def _nothing_to_save(shell: Shell) -> None:
    if shell.session and shell.session.playing:
        shell.notices.toast(_("A network game goes into Your games when it ends."), good=False)
    else:
        shell.notices.toast(_("There is no game to save here."), good=False)


def picture(shell: Shell, record: Record) -> bytes:
    """The last position as a PNG. It is a watcher's view, so it gives no secret away."""
    kind, side = shell.games[record.game], _PICTURE_SIDE * _PICTURE_SCALE
    ui = Ui(Surface((side * kind.boards_across, side)), shell.ui.audio, shell.ui.theme)
    ui.scale = _PICTURE_SCALE
    ui.begin_frame()
    ui.surface.fill(ui.rgb(theme.CARD))
    kind.draw_position(ui, inset(ui.bounds, 20), replay(record).view(None))
    file = io.BytesIO()
    pygame.image.save(ui.surface, file, "board.png")
    return file.getvalue()


def _write(shell: Shell, record: Record, choice: str, path: Path) -> None:
    if choice == "record":
        record_file.write_record(path, record)
    elif choice == "png":
        record_file.write_bytes(path, picture(shell, record))
    else:
        record_file.write_bytes(path, write_game(record, choice)[0].encode())
    shell.notices.toast(_("Saved as {name}").format(name=path.name))


class ExportDialog(Dialog):
    width = 860

    def __init__(self, shell: Shell, record: Record, moves_shown: int | None = None) -> None:
        """The picture is of the position that is shown; every other format holds the whole game."""
        super().__init__(shell)
        self.shell = shell
        self._record, self._shown = record, replace(record, moves=record.moves[:moves_shown], undone=())
        self._views = {False: replay(record).view(None)}
        self._views[True] = self._views[False] if moves_shown is None else replay(self._shown).view(None)
        self._texts: dict[str, tuple[str, list[Notice]]] = {}
        self._refusals: dict[str, Refusal] = {}
        for name in FORMATS:
            try:
                self._texts[name] = write_game(record, name)
            except Refusal as refusal:
                self._refusals[name] = refusal
        self._choice = next(name for name in _CHOICES if name not in self._refusals)

    @property
    def title(self) -> str:
        return _("Export the game")

    def answers(self) -> list[Answer]:
        copy = [Answer(_("Copy as text"), self._copy)] * (self._choice in self._texts)
        return [
            Answer(_("Cancel"), self.close),
            *copy,
            Answer(_("Save…"), self._save, "accent", default=True),
        ]

    def _choose(self, name: str) -> None:
        if name in self._refusals:
            self.shell.ui.audio.play("refuse")
        else:
            self._choice = name

    def _copy(self) -> None:
        text = self._texts[self._choice][0].rstrip("\n")
        if clipboard.copy(text):
            self.close()
            self.shell.notices.toast(_("Copied to the clipboard"))
        else:
            self.shell.ui.audio.play("refuse")
            self.shell.notices.toast(_("The clipboard cannot be used. Save a file instead."))

    def _save(self) -> None:
        self.shell.open(SaveDialog(self.shell, self._record.game, _SUFFIXES[self._choice], self._write))

    def _write(self, path: Path) -> None:
        _write(self.shell, self._shown if self._choice == "png" else self._record, self._choice, path)
        self.close()

    def draw_body(self, ui: Ui, body: Stack) -> None:
        halves = Stack(body.top(_ROW * len(_CHOICES) + 16, 4))
        side = Stack(halves.right(_PREVIEW, 22))
        kind = self.shell.games[self._record.game]
        kind.draw_position(
            ui, side.top(_PREVIEW / kind.boards_across, 14), self._views[self._choice == "png"]
        )
        if self._choice in self._texts:
            ui.paragraph(notice_text(self._texts[self._choice][1]), side, theme.NOTE.sized(14))
        ui.box(halves.rest, theme.WELL)
        rows = Stack(inset(halves.rest, 8))
        for name in _CHOICES:
            self._draw_choice(ui, rows.top(_ROW), name)

    def _draw_choice(self, ui: Ui, rect: FRect, name: str) -> None:
        chosen, refusal = name == self._choice, self._refusals.get(name)
        widgets.list_row(ui, f"format {name}", rect, partial(self._choose, name), chosen)
        cells = Stack(inset(rect, 14, 0))
        mark = cells.left(22, 14).center
        if refusal:
            ui.icon("close", mark, theme.DISABLED, 18)
        else:
            ui.ring(mark, 22, theme.ACCENT if chosen else theme.QUIET, 2)
            ui.disc(mark, 12, theme.ACCENT, chosen)
        title, about = map(_, _CHOICES[name])
        about, style = reason(refusal) if refusal else about, theme.NOTE.sized(14)
        cells.top((rect.height - 24 - ui.paragraph_height(about, cells.rest.width, style)) / 2)
        head = Stack(cells.top(24))
        ink = theme.DISABLED if refusal else theme.QUIET
        ui.text(f"*{_SUFFIXES[name]}", head.right(90), style.tinted(ink), "right")
        ui.text(title, head.rest, theme.STRONG.tinted(theme.DISABLED if refusal else theme.TEXT))
        ui.paragraph(about, cells, style)
