"""Opening a game from a file or from the clipboard."""

from functools import partial
from pathlib import Path

from game.core.errors import Refusal
from game.core.record import Record
from game.rules.catalogue import replay
from game.scenes.exchange.files import OpenDialog
from game.scenes.exchange.game_list import GameList
from game.scenes.exchange.wording import notice_text, reason
from game.scenes.shell.dialogs import Message
from game.scenes.shell.loading import after_replay, is_long
from game.scenes.shell.shell import Shell
from game.storage.formats import SUFFIXES, Imported, Pending, read_file, read_games
from game.table.local import check_players
from game.ui import clipboard
from game.ui.i18n import _


def show_record(shell: Shell, record: Record) -> None:
    """The one place that decides on which screen an opened game appears."""
    kind = shell.games[record.game]
    if replay(record).outcome:
        shell.go_home()
        kind.replay(record, autoplay=False)
    elif game_id := shell.store.library.shelf.already_kept(record):
        shell.resume(game_id)
    else:
        kind.start(record, keep=True)


def choose_file(shell: Shell) -> None:
    shell.open(OpenDialog(shell, SUFFIXES, lambda path: _offer(shell, read_file(path), path.name)))


def open_file(shell: Shell, path: Path) -> None:
    try:
        _offer(shell, read_file(path), path.name)
    except Refusal as refusal:
        _refuse(shell, path.name, refusal)


def _refuse(shell: Shell, source: str, refusal: Refusal) -> None:
    shell.open(Message(shell, _("Cannot open the file"), f"{source}\n{reason(refusal)}"))


def paste(shell: Shell) -> None:
    try:
        _offer(shell, read_games(clipboard.paste().encode(errors="replace")), _("Pasted text"))
    except Refusal as refusal:
        advice = _("Copy a game first: moves such as h8 i9 j10, or the text of an SGF or PSQ file.")
        why = advice if refusal.code in ("file_empty", "not_a_record") else reason(refusal)
        shell.open(Message(shell, _("Cannot paste the game"), why))


def _offer(shell: Shell, games: list[Pending], source: str) -> None:
    if len(games) != 1:
        shell.open(GameList(shell, shell.games, source, games, partial(_open, shell)))
        return
    game = games[0]()

    def open_later() -> None:
        """By now the dialog that would have told of a fault is gone."""
        try:
            _open(shell, game)
        except Refusal as refusal:
            _refuse(shell, source, refusal)

    if is_long(game.record):
        after_replay(shell, game.record, open_later)
    else:
        _open(shell, game)


def _open(shell: Shell, game: Imported) -> None:
    replay(game.record)
    if game.record.game not in shell.games:
        raise Refusal("unknown_game", game.record.game)
    check_players(game.record)

    def show() -> None:
        show_record(shell, game.record)
        shell.ui.audio.play("start")
        if game.notices:
            shell.notices.toast(notice_text(game.notices))

    shell.leave(show)
