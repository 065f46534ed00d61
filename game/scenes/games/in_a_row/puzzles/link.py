"""Home's way to the puzzles, which are imported only when they are opened."""

from game.scenes.shell.shell import Shell
from game.ui.i18n import _, ngettext


def about(shell: Shell) -> str:
    solved = len(shell.store.puzzles.progress.solved)
    return ngettext("{n} puzzle solved", "{n} puzzles solved", solved) if solved else _("Find the forced win")


def open_puzzles(shell: Shell) -> None:
    from game.scenes.games.in_a_row.puzzles.scene import PuzzleScene

    shell.push(PuzzleScene(shell))
