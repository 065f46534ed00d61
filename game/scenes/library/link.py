"""Home's way to Your games, which is imported only when it is opened."""

from game.scenes.shell.shell import Shell
from game.ui.i18n import _


def about(shell: Shell) -> str:
    return _("Replays, results and medals")


def open_library(shell: Shell) -> None:
    from game.scenes.library.scene import LibraryScene

    shell.push(LibraryScene(shell))


def open_medals(shell: Shell) -> None:
    from game.scenes.library.scene import LibraryScene

    shell.push(LibraryScene(shell, "medals"))
