"""A game out of the window: as our record, in another program's format, or as a picture."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.record import Record
from game.rules.catalogue import replay
from game.scenes.exchange import pictures
from game.scenes.exchange.files import SaveDialog
from game.scenes.exchange.format_dialog import ANIMATION, PICTURE, Format, FormatDialog
from game.scenes.exchange.wording import notice_text, reason
from game.scenes.shell.shell import Shell
from game.storage import record_file
from game.storage.formats import FORMATS, Notice, write_game
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import N_, _
from game.ui.layout import Stack

_CHOICES = {
    "sgf": (N_("Smart Game Format"), N_("For most Gomoku and renju programs.")),
    "psq": (N_("Piskvork PSQ"), N_("For Piskvork and the Gomocup tools.")),
    "pos": (N_("Move text"), N_("One line such as h8i9j10, for a chat or a website.")),
    "record": (N_("Quadrille record"), N_("Everything, to go on with the game in Quadrille.")),
    PICTURE: (N_("Picture"), N_("The board as it stands.")),
    ANIMATION: (N_("Animation"), N_("The whole game, move by move.")),
}
_SUFFIXES = {name: module.SUFFIX for name, module in FORMATS.items()} | {"record": record_file.SUFFIX}
_ROW, _PREVIEW = 72, 280


def save(shell: Shell) -> None:
    if shell.scene.share:
        shell.scene.share()
    elif record := shell.scene.record():
        shell.open(SaveDialog(shell, record.game, record_file.SUFFIX, partial(_write_record, shell, record)))
    else:
        _nothing_to_save(shell)


def export(shell: Shell, record: Record | None = None) -> None:
    """Offer every format for this game, or else for the one on the screen."""
    moves_shown = None if record else shell.scene.moves_shown()
    if record := record or shell.scene.record():
        shell.open(ExportDialog(shell, record, moves_shown))
    elif shell.scene.share:
        shell.scene.share()
    else:
        _nothing_to_save(shell)


def _nothing_to_save(shell: Shell) -> None:
    if shell.session and shell.session.playing:
        shell.notices.toast(_("A network game goes into Your games when it ends."), good=False)
    else:
        shell.notices.toast(_("There is no game to save here."), good=False)


def picture(shell: Shell, record: Record) -> bytes:
    """The last position as a PNG."""
    return pictures.of_game(shell, record)[-1].png(shell.ui)


def _write_record(shell: Shell, record: Record, path: Path) -> None:
    record_file.write_record(path, record)
    shell.notices.toast(_("Saved as {name}").format(name=path.name))


class ExportDialog(FormatDialog):
    def __init__(self, shell: Shell, record: Record, moves_shown: int | None = None) -> None:
        """The picture is of the position that is shown; every other format holds the whole game."""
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
        if not record.moves:
            self._refusals[ANIMATION] = Refusal("no_moves")
        super().__init__(shell, record.game)

    @property
    def title(self) -> str:
        return _("Export the game")

    def formats(self) -> dict[str, Format]:
        refusals = {name: reason(refusal) for name, refusal in self._refusals.items()}
        return {
            name: Format(
                _(title), _(about), _SUFFIXES.get(name, f".{name}"), name in FORMATS, refusals.get(name, "")
            )
            for name, (title, about) in _CHOICES.items()
        }

    def contents(self) -> bytes:
        return (
            picture(self.shell, self._shown)
            if self.choice == PICTURE
            else self._texts[self.choice][0].encode()
        )

    def frames(self) -> Sequence[pictures.Picture]:
        return pictures.of_game(self.shell, self._record)

    def write(self, path: Path) -> None:
        if self.choice == "record":
            _write_record(self.shell, self._record, path)
            self.close()
        else:
            super().write(path)

    def draw_body(self, ui: Ui, body: Stack) -> None:
        halves = Stack(body.top(_ROW * len(_CHOICES) + 16, 4))
        side = Stack(halves.right(_PREVIEW, 22))
        kind = self.shell.games[self._record.game]
        kind.draw_position(
            ui, side.top(_PREVIEW / kind.boards_across, 14), self._views[self.choice == PICTURE]
        )
        note = notice_text(self._texts[self.choice][1]) if self.choice in self._texts else ""
        if self.choice == ANIMATION and len(self._record.moves) >= pictures.MOST_FRAMES:
            note = _("The game is long, so the animation skips some moves.")
        ui.paragraph(note, side, theme.NOTE.sized(14))
        self.draw_formats(ui, halves.rest)
