"""Color Lines from its set-up to its end."""

import random
from collections.abc import Callable, Iterator
from itertools import chain, repeat
from unittest.mock import patch

from game.ai.contract import COMPILING
from game.ai.lines import one_ply
from game.ai.worker import Worker
from game.ai.worker_process import Reply
from game.core.grid import Cell
from game.rules.lines import LINES, Cleared, find_path, move_text
from game.scenes.games.lines.board import danger
from game.scenes.games.lines.scene import LinesScene
from tools.driver import Driver
from tools.sample_games import any_move, balls, free_cells


def building_move(board: bytes) -> tuple[Cell, Cell]:
    """Towards five of the commonest colour in the top row."""
    colour = max(range(1, 8), key=lambda c: board.count(c) + 3 * board[:5].count(c))
    row = [(x, 0) for x in range(5)]
    wanted = [(b, cell) for cell in row for b in balls(board, colour) if b not in row and not board[cell[0]]]
    in_the_way = [(b, c) for b in row if board[b[0]] not in (0, colour) for c in free_cells(board)[::-1]]
    return next((pair for pair in wanted + in_the_way if find_path(board, *pair)), any_move(board))


def play_until(
    game: Driver, done: Callable[[LinesScene], object], choose: Callable[[bytes], tuple[Cell, Cell]]
) -> None:
    scene = game.scene(LinesScene)
    while not done(scene):
        scene.submit(move_text(*choose(scene.view.board)), scene.place.area)
    game.send()


def tour(game: Driver) -> Iterator[str]:
    game.open("#options lines")
    yield "lines-setup"
    game.open("#play")
    yield "lines-start"
    play_until(game, lambda scene: scene.view.score, building_move)
    game.until(lambda: game.shows("+10"))
    scene = game.scene(LinesScene)
    board = scene.view.board
    way = max((find_path(board, ball, cell) for ball in balls(board) for cell in free_cells(board)), key=len)
    game.click(scene.place.centre(way[0]))
    game.hover(scene.place.centre(way[-1]))
    game.wait(0.2)
    yield "lines-burst"
    yield from _hint(game, move_text(way[0], way[-1]))
    play_until(game, lambda scene: scene.snapshot.outcome, any_move)
    game.until(lambda: scene.board.effects.tumbling)
    game.wait(0.8)
    yield "lines-tumble"
    game.until(lambda: scene.result_due)
    game.wait(0.4)
    yield "lines-result"
    game.open("#rematch")
    game.open("#top ten")
    yield "lines-top-ten"
    game.key("escape")
    game.open("#bar home")
    yield from _modes(game)


def _modes(game: Driver) -> Iterator[str]:
    library = game.shell.store.library
    for name, points in (("Марта", 1200), ("小林", 60)):
        library.add_score(name, LINES.game, "arcade cells", name, points, name == "Марта", False)
    game.open_mode("lines", "arcade")
    scene, chance = game.scene(LinesScene), random.Random(1)

    def build(board: bytes) -> tuple[Cell, Cell]:
        scene.hurry()
        scene.board.effects.clear()  # Or the debris of every move would be in the air at once.
        return one_ply.choose(scene.view, chance, 0.5)

    def blast(scene: LinesScene) -> bool:
        return any(isinstance(event, Cleared) and event.damage for event in scene.view.events)

    play_until(game, lambda scene: scene.view.score > 60 and blast(scene), build)
    game.until(lambda: not scene.busy)
    game.wait(0.15, step=0.05)
    yield "lines-arcade"
    play_until(game, lambda scene: danger(scene.view), any_move)
    game.wait(4, step=0.5)
    yield "lines-danger"
    game.key("f1")
    for index, chapter in ((1, "arcade"), (2, "boards"), (3, "shapes")):
        game.open(f"#chapter {index}")
        yield f"lines-help-{chapter}"
    game.key("escape")
    game.open("#resign")
    game.open("#answer 1")
    game.wait(5, step=0.5)
    game.open("#replay")
    game.key("end")
    yield "lines-replay"
    game.shell.go_home()
    game.send()
    game.open("#more lines")
    yield "lines-more"
    game.key("escape")
    game.open_mode("lines", "custom")
    yield "lines-custom"
    game.open("#mode large")
    game.open("#play")
    yield "lines-large"


def _hint(game: Driver, move: str) -> Iterator[str]:
    """With a stand-in for the worker, so that nothing is compiled."""
    with patch.object(Worker, "_dispatch"), patch.object(Worker, "_receive", return_value=None) as receive:
        game.click("#hint")
        receive.side_effect = chain([Reply(1, "status", COMPILING)], repeat(None))
        game.wait(1)
        yield "lines-hint-wait"
        receive.side_effect = chain([Reply(1, "answer", move)], repeat(None))
        game.wait(0.7)
        yield "lines-hint"
