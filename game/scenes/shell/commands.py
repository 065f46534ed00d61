"""What the menus and their shortcuts do."""

from functools import partial
from pathlib import Path

from game.core.errors import Refusal
from game.core.record import Record
from game.scenes.dialogs.files import OpenDialog, SaveDialog
from game.scenes.dialogs.frame import Message
from game.scenes.dialogs.help import AboutDialog, KeysDialog, RulesDialog
from game.scenes.dialogs.settings import SettingsDialog
from game.scenes.play.local_game import LocalGame
from game.scenes.play.setup import SetupScene
from game.scenes.shell.shell import Shell
from game.scenes.words import file_refusal
from game.storage.record_file import SUFFIX, read_record, write_record
from game.table.local import check_players
from game.ui.i18n import _


def current_game(shell: Shell) -> str:
    return shell.scene.game or next(iter(shell.games))


def new_game(shell: Shell) -> None:
    if not isinstance(shell.scene, SetupScene):
        kind = shell.games[current_game(shell)]
        shell.leave(lambda: shell.push(SetupScene(shell, kind)))


def save(shell: Shell) -> None:
    if record := shell.scene.record():
        shell.open(SaveDialog(shell, record.game, SUFFIX, partial(_write, shell, record)))
    else:
        shell.notices.toast(_("There is no game to save here."))


def _write(shell: Shell, record: Record, path: Path) -> None:
    write_record(path, record)
    shell.notices.toast(_("Saved as {name}").format(name=path.name))


def choose_file(shell: Shell) -> None:
    shell.open(OpenDialog(shell, (SUFFIX,), partial(_open, shell)))


def open_file(shell: Shell, path: Path) -> None:
    try:
        _open(shell, path)
    except Refusal as refusal:
        shell.open(Message(shell, _("Cannot open the file"), f"{path.name}\n{file_refusal(refusal)}"))


def _open(shell: Shell, path: Path) -> None:
    record = read_record(path)
    if record.game not in shell.games:
        raise Refusal("unknown_game", record.game)
    check_players(record)
    shell.leave(lambda: LocalGame(shell, record).start(keep=True))


def settings(shell: Shell) -> None:
    shell.open(SettingsDialog(shell))


def home(shell: Shell) -> None:
    if len(shell.scenes) > 1:
        shell.leave(shell.go_home)


def exit_game(shell: Shell) -> None:
    shell.leave(shell.quit)


def toggle_music(shell: Shell) -> None:
    shell.change(music_on=not shell.settings.music_on)


def toggle_fullscreen(shell: Shell) -> None:
    shell.change(fullscreen=not shell.settings.fullscreen)


def rules(shell: Shell) -> None:
    shell.open(RulesDialog(shell, current_game(shell)))


def keys(shell: Shell) -> None:
    shell.open(KeysDialog(shell, current_game(shell)))


def about(shell: Shell) -> None:
    shell.open(AboutDialog(shell))


ANYWHERE = {"m": toggle_music, "f11": toggle_fullscreen, "ctrl+q": exit_game}
"""Shortcuts that also work over a dialog."""
SHORTCUTS = {"ctrl+n": new_game, "ctrl+s": save, "ctrl+o": choose_file, "f1": rules}
