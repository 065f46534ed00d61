"""Gomoku and tic-tac-toe."""

from collections.abc import Iterator

from game.scenes.games.in_a_row.scene import RowScene
from tools.driver import Driver

_RENJU = "h8 h9 i7 g9 i9 g7 i8 i10 g8 f8 j8 k8 i6 i5 j10 k11 j7 h6"


def play(game: Driver, names: str) -> None:
    scene = game.scene(RowScene)
    for name in names.split():
        scene.submit(name, scene.place.area)
    game.wait(0.4)


def tour(game: Driver) -> Iterator[str]:
    game.open("#play tic-tac-toe")
    yield "tic-tac-toe-first"
    game.key("escape")
    for name in ("gomoku", "tic-tac-toe"):
        game.open(f"#options {name}")
        yield f"{name}-setup"
        game.open("#more")
        yield f"{name}-more"
        game.key("escape", "escape")
    game.start("gomoku", opponent="person")
    play(game, _RENJU)
    yield "gomoku"
    game.open("#resign")
    yield "gomoku-resign"
    game.start("gomoku", rule="renju", width=20, height=20)
    game.key("n")
    play(game, "f8 e9 g8 k11 h9 j9 h10 f10 h8")
    yield "gomoku-renju"
    game.key("n")
    game.start("tic-tac-toe", opponent="person")
    play(game, "h8 g8 i8 h9 j8 i9 k8 j10")
    yield "tic-tac-toe"
    play(game, "l8")
    game.wait(1.2)
    yield "tic-tac-toe-result"
    game.start("tic-tac-toe", opponent="computer", width=3, height=3, length=3)
    play(game, "a1")
    game.until(lambda: game.scene(RowScene).snapshot.my_turn)
    game.wait(0.5)
    yield "tic-tac-toe-computer"
