"""Opening a game from a file or from the clipboard."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.record import Record
from game.core.tree import Node
from game.rules.catalogue import replay
from game.rules.in_a_row import GOMOKU, VARIANTS, Rule
from game.rules.study import Study
from game.scenes.exchange.files import OpenDialog
from game.scenes.exchange.game_list import GameList, study_view
from game.scenes.exchange.rule import RuleDialog
from game.scenes.exchange.wording import notice_text, reason
from game.scenes.shell.dialogs import Message
from game.scenes.shell.loading import SECONDS_A_FRAME, ProgressDialog, after_replay, is_long
from game.scenes.shell.shell import Shell
from game.storage.formats import LARGEST_FILE, SUFFIXES, Imported
from game.storage.formats.reading import FileGame, Listing
from game.storage.formats.rule_guess import likeliest_rule
from game.storage.record_file import read_bytes
from game.table.local import check_players
from game.ui import clipboard
from game.ui.i18n import _

_LAST_DATABASE: dict[object, Listing] = {}
"""A player comes back to it for game after game, and should not wait each time."""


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
    shell.open(
        OpenDialog(shell, SUFFIXES, lambda path: _read(shell, read_bytes(path, LARGEST_FILE), path.name))
    )


def open_file(shell: Shell, path: Path, rule: Rule | None = None) -> None:
    _or_refuse(shell, path.name, lambda: _read(shell, read_bytes(path, LARGEST_FILE), path.name, rule))


def paste(shell: Shell) -> None:
    try:
        _read(shell, clipboard.paste().encode(errors="replace"), _("Pasted text"))
    except Refusal as refusal:
        advice = _("Copy a game first: moves such as h8 i9 j10, or the text of an SGF or PSQ file.")
        why = advice if refusal.code in ("file_empty", "not_a_record") else reason(refusal)
        shell.open(Message(shell, _("Cannot paste the game"), why))


def _or_refuse(shell: Shell, source: str, step: Callable[[], None]) -> None:
    """For a step that has no dialog left in which to tell of a fault."""
    try:
        step()
    except Refusal as refusal:
        shell.open(Message(shell, _("Cannot open the file"), f"{source}\n{reason(refusal)}"))


def _read(shell: Shell, data: bytes, source: str, rule: Rule | None = None) -> None:
    for overlay in [o for o in shell.overlays if isinstance(o, _Reading | GameList | RuleDialog)]:
        overlay.close()
    key = (len(data), hash(data), rule)
    listing = _LAST_DATABASE.get(key) or Listing(data, None, False, rule)
    _LAST_DATABASE.clear()
    reading = _Reading(shell, listing, source, key)
    if reading.advance():
        reading.offer()
    else:
        shell.open(reading)


class _Reading(ProgressDialog):
    """A database takes seconds."""

    def __init__(self, shell: Shell, listing: Listing, source: str, key: object) -> None:
        super().__init__(shell)
        self.shell, self._listing, self._source, self._key = shell, listing, source, key

    @property
    def title(self) -> str:
        return _("Reading the file")

    @property
    def subject(self) -> str:
        return self._source

    def advance(self) -> bool:
        """Returns whether the whole file is read. Raises `Refusal`."""
        deadline = time.perf_counter() + SECONDS_A_FRAME
        for share in self._listing.steps:
            self.share = share
            if share and time.perf_counter() > deadline:
                return False
        return True

    def update(self, dt: float) -> None:
        self.stack.ui.redraw()
        _or_refuse(self.shell, self._source, self._go_on)

    def _go_on(self) -> None:
        done = True  # Also after a fault.
        try:
            done = self.advance()
        finally:
            if done:
                self.close()
        if done:
            self.offer()

    def offer(self) -> None:
        shell, source, games = self.shell, self._source, self._listing.games
        if own := self._listing.own:
            game = own()
            if is_long(game.record):
                after_replay(
                    shell, game.record, partial(_or_refuse, shell, source, partial(_open, shell, game))
                )
            else:
                _open(shell, game)
        elif len(games) == 1:
            _choose(shell, source, games[0])
        else:
            _LAST_DATABASE[self._key] = self._listing
            shell.open(GameList(shell, source, games, partial(_choose, shell, source)))


def _choose(shell: Shell, source: str, game: FileGame) -> None:
    """Asks for its rule, unless the file, the command line or an earlier answer has given it."""
    if study := game.study():
        _choose_study(shell, source, study)
        return
    transcript, plain = game.transcript(), game()
    if transcript.rule or game.reader.rule:
        _open(shell, plain)
    elif kept := _kept_before(shell, game):
        _open(shell, kept)
    else:
        view = replay(plain.record).view(None)
        rule = likeliest_rule(view, source, transcript.hint)
        shell.open(RuleDialog(shell, view, rule, game, lambda rule: _open(shell, game(rule)), source))


def _kept_before(shell: Shell, game: FileGame) -> Imported | None:
    for rule in VARIANTS:
        with suppress(Refusal):
            if shell.store.library.shelf.id_of((imported := game(rule)).record):
                return imported
    return None


def _choose_study(shell: Shell, source: str, study: Study) -> None:
    def show() -> None:
        shell.go_home()
        shell.ui.audio.play("start")
        shell.games[GOMOKU.game].study(study, _first_shown(study))

    def use(rule: Rule) -> None:
        study.options, study.rule_named = replace(study.options, rule=rule), True
        shell.leave(show)

    study.title = study.title or Path(source).stem
    if study.rule_named:
        shell.leave(show)
    else:
        view = study_view(study)
        rule = likeliest_rule(view, source, "renju" * (study.options.rule == "renju"))
        shell.open(RuleDialog(shell, view, rule, None, use, source))


def _first_shown(study: Study) -> Node:
    """A plain game opens at its end, as a replay does; a problem or a library at its start."""
    line = study.root.main_line()
    is_plain = not any(node.set_up or node.comment or node.children[1:] for node in line)
    return line[-1] if is_plain else study.root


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
