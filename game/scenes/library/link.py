"""Home's way to Your games, which is imported only when it is opened."""

from game.scenes.shell.shell import Shell


def open_library(shell: Shell) -> None:
    from game.scenes.library.scene import LibraryScene

    shell.push(LibraryScene(shell))


def open_medals(shell: Shell) -> None:
    from game.scenes.library.scene import LibraryScene

    shell.push(LibraryScene(shell, "medals"))
