"""Opening other programs' files, and exporting."""

from collections.abc import Iterator
from unittest.mock import patch

from game.scenes.exchange import game_list, opening
from game.scenes.exchange.opening import open_file
from tools.driver import Driver

_GAMES = (
    "(;GM[4]PB[Оля]PW[李明]RE[B+R];B[hh];W[ig];B[ii];W[gg];B[ji];W[gh];B[jg];W[gi];B[gf])",
    "(;GM[4];B[hh];W[hh])",
    "(;GM[4]SZ[20]RU[Renju];W[jj];B[kk];W[jk])",
)


def tour(game: Driver) -> Iterator[str]:
    path = game.shell.store.folder / "club.sgf"
    path.write_text("".join(_GAMES * 400), "utf-8")
    # All in one frame, so that a slow machine does not stop at a list that is half read.
    with patch.object(opening, "SECONDS_A_FRAME", 60), patch.object(game_list, "_SECONDS_A_FRAME", 60):
        open_file(game.shell, path)
        game.wait(0.3)
        yield "game-list"
        game.key("down")
        yield "game-list-refused"
        game.type("007")
        yield "game-list-nothing-found"
        game.key("ctrl+a", "backspace", "down", "down", "return", "ctrl+e")
    game.wait(0.3)
    yield "export-white-first"
    game.key("escape")
    path.write_text(_GAMES[0], "utf-8")
    open_file(game.shell, path)
    game.wait(0.3)
    yield "which-rule"
    game.key("return")
    game.wait(10, step=5)
    yield "opened-to-keep"
    game.key("ctrl+e")
    game.open("#format pos")
    yield "export"
    game.key("escape")
    game.start("lines")
    game.key("ctrl+e")
    game.wait(0.3)
    yield "export-lines"
