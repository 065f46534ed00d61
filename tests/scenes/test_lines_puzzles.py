"""The puzzles of Color Lines, from Home to the record."""

from game.ai.lines.puzzles import CHAPTER_LENGTH, shipped
from game.progress.lines_puzzles import best_of, next_puzzle
from game.rules.lines import parse_move
from game.scenes.games.lines.puzzles.picker import PickerScene
from game.scenes.games.lines.puzzles.scene import PuzzleScene
from game.scenes.library.link import open_library
from game.scenes.library.replay import ReplayScene
from game.storage.puzzle_book import Best
from tools.screens.lines_puzzles import click_moves


def open_puzzle(game, number):
    game.open("#puzzles lines")
    game.open(f"#page {(number - 1) // CHAPTER_LENGTH}")
    game.open(f"#puzzle {number}")
    return game.scene(PuzzleScene)


def best(game, number):
    return best_of(game.shell.store.puzzles, shipped()[number - 1])


def test_a_longer_solution_counts_then_the_shortest_which_outlasts_its_game(launch):
    game = launch()
    open_puzzle(game, 1)
    assert game.shows("A straight line") and game.shows("0 / 1")
    click_moves(game, "a2-a1 a1-c4")
    assert game.shows("Solved!") and game.shows("It can be done in 1 move.")
    assert best(game, 1) == Best(2, helped=False)
    game.open("#rematch")
    click_moves(game, "a2-c4")
    assert game.shows("Perfect!")
    game_id = game.shell.scene.local.id
    game.open("#replay")
    assert game.scene(ReplayScene)
    game.key("escape")
    game.open("#next")
    assert game.scene(PuzzleScene).puzzle == shipped()[1]
    game.shell.store.library.shelf.discard(game_id)
    game = launch()
    game.open("#puzzles lines")
    assert game.shows("1 / 72") and game.shows("Puzzle 2") and best(game, 1) == Best(1, helped=False)
    assert game.shell.store.library.top_tens("lines") == []


def test_a_puzzle_has_no_points_in_play_or_in_your_games(launch):
    game = launch()
    scene = open_puzzle(game, 1)
    for cell in parse_move("a2-c4", scene.grid):
        game.click(scene.place.centre(cell))
    game.wait(0.6)
    assert not any(scene.board.balls) and not any(text.startswith("+") for text in game.texts)
    game.wait(2)
    game.open("#replay")
    game.key("end")
    assert game.shows("Solved") and not any("+" in text or text == "SCORE" for text in game.texts)
    open_library(game.shell)
    game.wait(0.3)
    assert game.shows("Puzzle · 1 move") and not game.shows("Challenge")


def test_by_keyboard_alone(launch):
    game = launch()
    game.open("#puzzles lines")
    game.key("return")
    scene = game.scene(PuzzleScene)
    for x, y in parse_move(scene.puzzle.solutions[0]):
        game.key(*["left"] * 6, *["up"] * 6, *["right"] * x, *["down"] * y, "return")
    game.wait(3, step=0.5)
    game.key("return")
    assert game.scene(PuzzleScene).puzzle == shipped()[1] and best(game, 1) == Best(1, helped=False)
    game.key("escape")
    assert game.scene(PickerScene) and game.shows("Puzzle 2")


def test_an_unfinished_try_is_taken_up_and_starting_over_loses_nothing(launch):
    game = launch()
    start = open_puzzle(game, 4).view.board
    click_moves(game, "a4-a5 e1-d1")
    game = launch()
    scene = open_puzzle(game, 4)
    assert game.shows("2 / 1") and "never vanish" in " ".join(game.texts)
    game.key("r")
    assert scene.view.board == start and "never vanish" not in " ".join(game.texts)
    game.key("ctrl+y")
    assert scene.view.moves == 1
    game.open("#again")
    click_moves(game, "a4-d1")
    assert best(game, 4) == Best(1, helped=False)


def test_a_hint_leads_back_to_the_shortest_way_and_marks_the_record(launch):
    game = launch()
    open_puzzle(game, 3)
    game.key("h")
    game.key("escape")
    game.open("#puzzle 3")
    scene = game.scene(PuzzleScene)
    assert scene.record().used_hint
    click_moves(game, "e1-a1")
    game.key("h")
    game.until(lambda: "undo 1 move" in " ".join(game.texts))
    assert scene.advice is None
    game.key("ctrl+z")
    assert "undo 1 move" not in " ".join(game.texts)
    for _ in range(2):
        game.key("h")
        game.until(lambda: scene.advice)
        game.click(scene.place.centre(parse_move(scene.advice)[1]))
    game.wait(3, step=0.5)
    assert game.shows("2 moves · with hints") and best(game, 3) == Best(2, helped=True)


def test_next_is_an_unsolved_puzzle_then_one_to_better_then_none(launch):
    book, puzzles = launch().shell.store.puzzles, shipped()
    book.progress.best.update({p.id: Best(p.minimum, p == puzzles[9]) for p in puzzles if p != puzzles[2]})
    assert next_puzzle(book, puzzles[5]) == puzzles[2]
    book.note_best(puzzles[2].id, Best(puzzles[2].minimum, helped=False))
    assert next_puzzle(book) == puzzles[9] and next_puzzle(book, puzzles[9]) is None
