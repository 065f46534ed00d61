"""The review, puzzles and lessons. Only four in a row is analysed here, since that needs no compilation."""

from collections.abc import Iterator

from game.ai.coach.puzzles import shipped
from game.core.grid import Cell
from game.core.record import Player
from game.rules.catalogue import replay
from game.rules.in_a_row import RowOptions, RowView
from game.scenes.games.in_a_row.puzzles.scene import PuzzleScene
from game.scenes.games.in_a_row.review.playing_on import record_of
from game.scenes.games.in_a_row.review.scene import ReviewScene
from game.scenes.games.in_a_row.scene import RowScene
from tools.driver import Driver

_SHEET = RowOptions(5, 5, 4)
_GAME = "c3 a5 b3 e5 a1 c5 e1 b5 a2 d5"


def open_review(game: Driver, name: str, options: RowOptions, moves: str, level: str) -> ReviewScene:
    """Of a game in which the player moved first."""
    view = RowView(options, tuple(map(options.grid.parse, moves.split())))
    record = record_of(name, view, players=(Player(), Player(level=level)))
    game.shell.store.library.save(None, record, replay(record))
    game.shell.games[name].review(record)
    game.send()
    return game.scene(ReviewScene)


def put(game: Driver, cell: Cell | str) -> None:
    scene = game.shell.scene
    assert isinstance(scene, ReviewScene | PuzzleScene | RowScene)
    game.click(scene.place.centre(scene.place.grid.parse(cell) if isinstance(cell, str) else cell))


def _review(game: Driver) -> Iterator[str]:
    scene = open_review(game, "tic-tac-toe", _SHEET, _GAME, "easy")
    game.send(dt=0.5)
    yield "review-working"
    game.until(lambda: not scene.analysing)
    game.wait(10, step=5)
    yield "review"
    game.open("#find")
    put(game, "a4")
    game.until(lambda: scene.coach.job is None)
    game.wait(1, step=1)
    yield "review-try"
    game.key("home", "right")
    game.send(dt=0.5)
    yield "review-position"
    game.open("#play on")
    yield "play-from-here"
    game.key("escape", "escape")


def _lessons(game: Driver) -> Iterator[str]:
    game.open("#lessons gomoku")
    yield "lessons"
    game.open("#lesson 9")
    yield "lesson"
    game.key("escape")
    game.open("#lesson 11")
    put(game, "f4")
    game.wait(2, step=0.5)
    yield "lesson-done"


def tour(game: Driver) -> Iterator[str]:
    yield from _review(game)
    game.open_mode("gomoku", "puzzles")
    scene, hardest = game.scene(PuzzleScene), shipped()[-1]
    scene.choose(hardest)
    game.send()
    game.send(dt=0.5)
    yield "puzzle"
    scene.choose(shipped()[0])
    game.send()
    for cell in shipped()[0].line[::2]:
        put(game, cell)
    game.wait(0.5, step=0.5)
    yield "puzzle-solved"
    game.open("#set 1")
    game.click("#puzzle 50")
    game.send(dt=0.5)
    yield "puzzle-defence"
    game.open("#set 3")
    game.click("#puzzle 1")
    put(game, "a4")
    game.until(lambda: scene.solving.stage == "wrong")
    game.send(dt=0.5)
    yield "puzzle-own"
    game.key("escape")
    yield from _lessons(game)
