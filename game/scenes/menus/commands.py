"""What the menus and their shortcuts do. Their dialogs are imported on first use, for a quick start."""

from collections.abc import Callable

from game.rules.in_a_row import GOMOKU
from game.scenes.exchange import studying
from game.scenes.play.setup import SetupScene
from game.scenes.shell.dialogs import Confirm
from game.scenes.shell.shell import Shell
from game.ui.i18n import _


def current_game(shell: Shell) -> str:
    return shell.scene.game or next(iter(shell.games))


def new_game(shell: Shell) -> None:
    if shell.session:
        shell.session.new_room()
    elif not isinstance(shell.scene, SetupScene):
        shell.games[current_game(shell)].set_up()


def save(shell: Shell) -> None:
    from game.scenes.exchange import export

    export.save(shell)


def export_game(shell: Shell) -> None:
    from game.scenes.exchange import export

    export.export(shell)


def choose_file(shell: Shell) -> None:
    from game.scenes.exchange import opening

    opening.choose_file(shell)


def paste(shell: Shell) -> None:
    from game.scenes.exchange import opening

    opening.paste(shell)


def can_change_rule(shell: Shell) -> bool:
    """Only in a game of Gomoku that earns nothing: one from a file, or practice from a position."""
    scene = shell.scene
    record = scene.record() if scene.reopener and scene.game in (GOMOKU.game, None) else None
    if not record or record.game != GOMOKU.game or "opening" in record.options:
        return False
    from_a_file = not record.seed and not any(player.level or player.remote for player in record.players)
    return bool(
        from_a_file or record.given or "set_up" in record.options or shell.progress.is_imported(record)
    )


def change_rule(shell: Shell) -> None:
    from game.scenes.exchange import rule

    rule.change_rule(shell)


def settings(shell: Shell) -> None:
    from game.scenes.menus.settings import SettingsDialog

    shell.open(SettingsDialog(shell))


def home(shell: Shell) -> None:
    if len(shell.scenes) > 1:
        shell.leave(shell.go_home)


def exit_game(shell: Shell) -> None:
    _ask_if_unsaved(shell, lambda: _ask_if_hosting(shell, lambda: shell.leave(shell.quit)))


def close_window(shell: Shell) -> None:
    """Unlike Exit, it gives up no seat: the game goes on at the next start."""
    _ask_if_unsaved(shell, lambda: _ask_if_hosting(shell, shell.quit))


def _ask_if_hosting(shell: Shell, then: Callable[[], None]) -> None:
    if shell.hosting:
        shell.hosting.confirm_exit(then)
    else:
        then()


def _ask_if_unsaved(shell: Shell, then: Callable[[], None]) -> None:
    # One click on the close button comes as two events, and must ask once.
    shell.overlays[:] = [overlay for overlay in shell.overlays if not isinstance(overlay, Confirm)]
    if shell.store.library.unsaved:
        text = _(
            "Your latest moves could not be saved. If you exit now, they are lost. "
            "To keep the game on the screen, cancel and use Save in the Game menu."
        )
        shell.open(Confirm(shell, _("Exit without saving?"), text, _("Exit"), then))
    else:
        then()


def toggle_sound(shell: Shell) -> None:
    shell.change(muted=not shell.settings.muted)


def toggle_music(shell: Shell) -> None:
    shell.change(music_on=not shell.settings.music_on)


def toggle_fullscreen(shell: Shell) -> None:
    shell.change(fullscreen=not shell.settings.fullscreen)


def rules(shell: Shell) -> None:
    from game.scenes.menus.help import RulesDialog

    shell.open(RulesDialog(shell, current_game(shell)))


def keys(shell: Shell) -> None:
    from game.scenes.menus.help import KeysDialog

    shell.open(KeysDialog(shell, current_game(shell)))


def about(shell: Shell) -> None:
    from game.scenes.menus.help import AboutDialog

    shell.open(AboutDialog(shell))


ANYWHERE = {"m": toggle_music, "f11": toggle_fullscreen, "ctrl+q": exit_game}
"""Shortcuts that also work over a dialog."""
SHORTCUTS = {
    "ctrl+n": new_game,
    "ctrl+s": save,
    "ctrl+e": export_game,
    "ctrl+t": studying.study,
    "ctrl+o": choose_file,
    "ctrl+v": paste,
    "f1": rules,
}
