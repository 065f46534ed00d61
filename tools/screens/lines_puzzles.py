"""The puzzles of Color Lines: picking one, going wrong, and solving it."""

from collections.abc import Iterator

from game.ai.lines.puzzles import shipped
from game.rules.lines import parse_move
from game.scenes.games.lines.puzzles.scene import PuzzleScene
from game.storage.puzzle_book import Best
from tools.driver import Driver


def click_moves(game: Driver, moves: str) -> None:
    scene = game.scene(PuzzleScene)
    for move in moves.split():
        for cell in parse_move(move, scene.grid):
            game.click(scene.place.centre(cell))
    game.wait(4, step=0.5)


def tour(game: Driver) -> Iterator[str]:
    for index, puzzle in enumerate(shipped()[:7]):
        game.shell.store.puzzles.note_best(puzzle.id, Best(puzzle.minimum + (index == 4), index in (2, 4)))
    game.open_mode("lines", "puzzles")
    yield "lines-puzzles"
    game.open("#page 3")
    yield "lines-puzzles-stones"
    game.open("#puzzle 48")
    first, _, rest = shipped()[47].solutions[0].partition(" ")
    click_moves(game, first)
    yield "lines-puzzle"
    game.key("f1")
    yield "lines-help-puzzles"
    game.key("escape")
    click_moves(game, rest)
    yield "lines-puzzle-solved"
    game.open("#puzzles")
    game.open("#page 0")
    game.open("#puzzle 4")
    click_moves(game, "e1-d1")
    yield "lines-puzzle-hopeless"
