"""Taking the game on the screen to its study board."""

from functools import partial

from pygame import FRect

from game.scenes.shell.shell import Shell
from game.ui import widgets
from game.ui.context import Ui
from game.ui.i18n import _


def can_study(shell: Shell) -> bool:
    """Never while a network game is running."""
    record = None if shell.session and shell.session.playing else shell.scene.record()
    return record is not None and shell.games[record.game].can_study


def study(shell: Shell) -> None:
    scene = shell.scene
    if can_study(shell) and (record := scene.record()):
        if scene.note_help():
            shell.notices.toast(_("This counts as a hint."))
        shell.games[record.game].study_game(record, scene.moves_shown())
    elif shell.session and shell.session.playing:
        shell.notices.toast(_("The study board is closed while a network game is on."), good=False)


def draw_study_button(ui: Ui, rect: FRect, shell: Shell) -> None:
    widgets.button(
        ui, "study", rect, "", partial(study, shell), "bare", "branch", tip=_("Study this position")
    )
