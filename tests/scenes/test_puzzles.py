import re

from game.ai.coach.puzzles import Puzzle, shipped
from game.core.record import Player
from game.rules.catalogue import replay
from game.rules.in_a_row import RowOptions, RowView
from game.scenes.games.in_a_row.puzzles.scene import PuzzleScene
from game.scenes.games.in_a_row.puzzles.wording import explain_defence
from game.scenes.games.in_a_row.review.playing_on import record_of
from game.scenes.menus import commands
from tools.screens.coach import put

CLASSIC = RowOptions(3, 3, 3)
DRAWN = "b2 b1 b3 a1 c1 a3 a2 c2 c3"


def open_puzzles(game):
    game.open("#puzzles gomoku")
    return game.scene(PuzzleScene)


def answered(game, cell):
    put(game, cell)
    game.until(lambda: game.scene(PuzzleScene).solving.stage not in ("checking", "replying"))


def test_progress_outlasts_the_window_and_a_hint_is_remembered(launch):
    game = launch()
    open_puzzles(game)
    assert game.shows("Grade 1 · Puzzle 1") and game.shows("Win in 2 moves") and game.shows("0 / 40")
    for cell in shipped()[0].line[::2]:
        answered(game, cell)
    assert game.shows("Solved!") and game.shows("1 / 40") and "win" in game.sounds
    game.key("return")
    assert game.shows("Grade 1 · Puzzle 2")
    game.key("tab", "h", "return", "h", "return")
    assert game.shows("Solved with a hint")
    game.close()

    game = launch()
    open_puzzles(game)
    assert game.shows("Grade 1 · Puzzle 3") and game.shows("2 / 40")
    assert list(game.shell.store.puzzles.progress.solved.values()) == ["alone", "helped"]
    assert game.shell.progress.medals()["sharp-eye"].reached == 1


def test_any_winning_move_is_accepted_and_a_wrong_one_is_answered(launch):
    game = launch()
    own = Puzzle(game="tic-tac-toe", options=CLASSIC, moves="b2 b1", length=3, solution="a1 c3 a3 c1 a2")
    game.shell.store.puzzles.add_missed([own], "a game")
    scene = open_puzzles(game)
    game.click("Yours")
    game.click("#puzzle 1")
    answered(game, "b3")
    assert game.shows("b3 is not it") and game.shows("no forced win was found")
    answered(game, "c2")
    assert game.shows("That keeps the win.") and game.shows("2 moves to go.")
    assert scene.solving.view.moves[-1] == CLASSIC.grid.parse("a2")
    game.key("ctrl+z")
    assert scene.solving.view.moves == own.cells


def test_wins_missed_in_stored_games_join_the_list_once(launch):
    game = launch()
    view = RowView(CLASSIC, tuple(map(CLASSIC.grid.parse, DRAWN.split())))
    for players in ((Player(), Player(level="easy")), (Player("Оля"), Player("李明"))):
        record = record_of("tic-tac-toe", view, players=players)
        game.shell.store.library.save(None, record, replay(record))
    scene = open_puzzles(game)
    game.click("Yours")
    assert game.shows("Looking through your games…")
    game.until(lambda: game.shows("0 / 1"))
    assert scene.shelf.groups[-1][0].moves == "b2 b1"
    game.key("escape")
    open_puzzles(game)
    game.click("Yours")
    assert game.shows("0 / 1") and not game.shows("Looking through your games…")


def test_help_lists_the_keys_of_a_puzzle(launch):
    game = launch()
    open_puzzles(game)
    commands.keys(game.shell)
    game.wait(0.3)
    assert game.shows("N Next puzzle") and not game.shows("Number the moves")


def test_a_defence_says_what_is_proved_and_refutes_a_wrong_block(launch):
    game = launch()
    scene = open_puzzles(game)
    game.click("Defence")
    game.click("#puzzle 1")
    puzzle = scene.solving.puzzle
    assert game.shows("Defence · Puzzle 1") and game.shows("made an open three") and game.shows("0 / 50")
    answered(game, "a1")
    assert game.shows("a1 loses") and game.shows("can force a win in 2 moves")
    answered(game, puzzle.line[0])
    assert game.shows("blocks an open three") and game.shows("1 / 50")
    assert game.shows("Every other move is proved to lose. After this one, no forced win was found.")


def test_every_defence_names_the_threat_that_it_stops():
    said = [explain_defence(puzzle) for puzzle in shipped("defence")]
    assert all(
        lights and re.match(r"\w+ (blocks|keeps the other side|stops a forced)", text)
        for text, lights in said
    )
    assert said[37][0] == "i9 stops a forced win with a double three. i9 makes an open three."


def test_enter_takes_a_hint_that_the_mouse_asked_for(launch):
    game = launch()
    scene = open_puzzles(game)
    game.open("Hint")
    hint = scene.solving.hint
    game.key("return")
    assert hint in scene.solving.view.moves
