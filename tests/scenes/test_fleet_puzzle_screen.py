import pytest

from game.rules.catalogue import new_record
from game.rules.fleet_puzzle import PuzzleOptions

PUZZLE = PuzzleOptions(6, "easy", "b5-d5 c1-c2 e1-e2 a2 f4 f6", "d5")


@pytest.fixture
def game(launch):
    game = launch()
    game.kind("fleet-puzzle").start(new_record("fleet-puzzle", PUZZLE, 1))
    game.wait(0.5)
    return game


def at(game, name):
    return game.shell.scene.marking.place.centre(PUZZLE.grid.parse(name))


def drag(game, start, end, button=1):
    game.press(at(game, start), button)
    game.hover(at(game, end))
    game.release(at(game, end), button)


def moves(game):
    return [move.text.partition(" @")[0] for move in game.shell.scene.record().moves]


def test_it_is_solved_by_mouse_and_its_time_is_a_record_that_outlasts_its_game(game):
    game.wait(61, step=1)
    drag(game, "b5", "d5")
    drag(game, "c1", "c2")
    drag(game, "e2", "e1")
    for name in ("a2", "f4", "f6"):
        game.click(at(game, name))
    game.wait(1.5)
    assert moves(game)[:3] == ["ship b5 c5", "ship c1 c2", "ship e1 e2"]
    assert {"Fleet found!", "1:01", "Best: 1:01", "1 puzzle solved"} <= set(game.texts)
    game_id = game.shell.scene.local.id
    game.open("Replay")
    game.key("end")
    assert game.shows("Solved in 1:01") and game.shows("Ship · B5 C5")
    game.key("escape")
    game.open("Next puzzle")
    assert game.shell.scene.record().options["fleet"] != PUZZLE.fleet
    game.shell.store.library.shelf.discard(game_id)
    assert game.kind("fleet-puzzle").bests(game.shell.store.library) == {"6×6 · Easy": "1:01 · 1 solved"}


def test_a_drag_keeps_to_one_line_spares_other_marks_and_is_one_undo(game):
    game.click((324, 155))
    drag(game, "a1", "f2", button=3)
    drag(game, "a1", "b1", button=3)
    assert moves(game) == ["ship c1", "water a1 b1 d1 e1 f1", "clear a1 b1"]
    game.key("ctrl+z", "ctrl+z")
    assert not game.shell.scene.view.water
    game.click("Water")
    game.click(at(game, "d5"))
    assert game.shows("This cell is given.")
    game.click(at(game, "a6"))
    assert moves(game)[-1] == "water a6"


def test_a_count_shows_when_it_is_met_and_then_fills_its_line(game):
    count = game.ui.regions.find("count False 3").rect
    rim = (count.centerx, count.top + 1.5)
    before = game.colour_at(rim)
    game.click(count.center)
    assert game.shows("Mark its ships first.")
    game.click(at(game, "f4"))
    red, green, _blue = game.colour_at(rim)
    assert green > before[1] + 60 and green > red
    game.click(count.center)
    assert moves(game)[-1] == "water a4 b4 c4 d4 e4"
    game.click(at(game, "a4"))
    red, green, _blue = game.colour_at((count.centerx, count.top + 4))
    assert red > green + 60


def test_it_is_solved_by_keys_alone(game):
    game.key("space", "space", "w", "down", "left", "return", "shift+left")
    game.key("up", "up", "up", "left", "return", "right", "right", "return", "shift+up")
    game.key(
        "right", "right", "return", "shift+down", "right", "down", "down", "return", "down", "down", "return"
    )
    game.wait(1.5)
    assert moves(game)[:2] == ["water d4", "water d1 d2 d3 d6"]
    assert game.shows("Fleet found!")


def test_hints_name_each_step_and_a_time_made_with_them_is_marked(game):
    scene = game.shell.scene
    game.click(at(game, "a1"))
    said = []
    while not scene.snapshot.outcome:
        game.key("h")
        game.until(lambda: scene.advice)
        said.append(" ".join(game.texts))
        game.key("h")
    game.wait(1.5)
    assert "The framed marks are wrong." in said[0]
    assert "Row 3 has all its ship cells" in said[1]
    assert game.shows("with hints")


def test_it_is_saved_with_its_time_and_taken_up_from_the_card(game):
    game.wait(30, step=1)
    game.click(at(game, "a2"))
    game.key("escape")
    game.open("#puzzles sea-battle")
    assert moves(game) == ["ship a2"]
    assert game.shows("0:3")


def test_the_solution_is_shown_only_when_asked_twice_and_cannot_be_unseen(game):
    game.open("#resign")
    assert not game.shell.scene.snapshot.outcome
    game.open("Show it")
    game.wait(1.5)
    game.key("ctrl+z")
    assert game.shows("The solution")
    assert game.kind("fleet-puzzle").bests(game.shell.store.library) == {}
