"""Home, the menus and the dialogs."""

from collections.abc import Iterator

from game.scenes.exchange import export, opening
from game.scenes.menus import commands
from tools.driver import Driver


def tour(game: Driver) -> Iterator[str]:
    yield "home"
    for index, name in enumerate(("game", "music", "help")):
        game.open(f"#menu {index}")
        yield f"menu-{name}"
        game.key("escape")
    for dialog, command in (("rules", commands.rules), ("keys", commands.keys)):
        command(game.shell)
        game.wait(0.3)
        for index, name in enumerate(game.shell.games):
            game.open(f"#game {index}")
            yield f"{dialog}-{name}"
        game.key("escape")
    game.start("lines")
    for name, command in (
        ("settings", commands.settings),
        ("about", commands.about),
        ("save", export.save),
    ):
        command(game.shell)
        game.wait(0.3)
        yield name
        game.key("return" if name == "save" else "escape")
    opening.choose_file(game.shell)
    game.type("none.quadrille")
    game.key("return")
    game.wait(0.3)
    yield "open"
