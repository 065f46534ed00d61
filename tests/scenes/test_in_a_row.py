import os
import signal

import pytest

from game.core.colour import Colour
from game.rules.in_a_row import RowOptions
from tools.sample_games import in_a_row

TWO = {"opponent": "person"}
BLACK_WINS = "h8 a1 i8 a2 j8 a3 k8 a4 l8"


def point(game, name):
    scene = game.shell.scene
    return scene.place.centre(scene.view.options.grid.parse(name))


def play(game, names):
    for name in names.split():
        game.click(point(game, name))


def moves(game):
    return " ".join(move.text for move in game.shell.scene.record().moves)


def stone_at(game, name):
    x, y = point(game, name)
    red, _green, blue = game.colour_at((x - 9, y + 5))
    return "black" if red < 90 else "white" if blue > 190 else None


def my_turn(game):
    game.until(lambda: game.shell.scene.snapshot.my_turn or game.shell.scene.snapshot.outcome)


def test_clicks_put_stones_on_the_points_under_them(launch):
    game = launch("gomoku", setup=TWO)
    game.click((420, 422))
    game.click((119, 723))
    game.wait(0.4)
    assert moves(game) == "h8 a1"
    assert (stone_at(game, "h8"), stone_at(game, "a1"), stone_at(game, "h9")) == ("black", "white", None)
    assert {"h8", "a1"} <= set(game.texts)


def test_taken_and_outside_points_are_refused(launch):
    game = launch("gomoku", setup=TWO)
    play(game, "h8 h8")
    assert game.shows("That place is taken.")
    game.click((72, 400))
    assert game.shows("That is off the board.")
    assert moves(game) == "h8"


def test_five_wins_and_a_rematch_keeps_the_score(launch):
    game = launch("gomoku", setup=TWO)
    play(game, BLACK_WINS)
    game.wait(1.5)
    assert game.shows("Victory: Black") and game.shows("5 in a row in 9 moves")
    x, y = point(game, "h8")
    assert game.colour_at((x + 21, y)) == (232, 50, 60)
    game.key("return")
    play(game, "a15 " + BLACK_WINS)
    game.wait(1.5)
    assert game.shows("Victory: White") and "1 : 1" in game.texts


def test_a_right_click_undoes_after_the_end_and_the_stone_no_longer_counts(launch):
    game = launch("gomoku", setup=TWO)
    play(game, BLACK_WINS)
    game.wait(1.5)
    for _ in range(3):
        game.click((300, 200), button=3)
    assert stone_at(game, "k8") is None
    play(game, "l8 b1 g8")
    game.wait(1.5)
    assert game.shell.scene.snapshot.outcome is None
    assert game.shows("Your move")


def test_the_preset_lets_white_start_and_stops_the_fourth_take_back(launch):
    game = launch()
    for target in ("#options gomoku", "Two players", "More options", "#white", "Play"):
        game.click(target)
    play(game, "h8 h9 h10 h11 h12")
    game.key(*["ctrl+z"] * 4)
    assert game.shows("No more take-backs until a move is made.")
    game.wait(0.4)
    assert moves(game) == "h8 h9"
    assert stone_at(game, "h8") == "white"


def test_without_take_backs_there_is_no_button_and_a_right_click_says_why(launch):
    game = launch("gomoku", setup=TWO | {"take_backs": 0})
    play(game, "h8")
    assert game.ui.regions.find("undo") is None
    game.click((300, 200), button=3)
    assert game.shows("Moves cannot be taken back in this game.")


def test_a_forbidden_point_is_marked_and_says_why(launch):
    game = launch("gomoku", setup=TWO | {"rule": "renju"})
    play(game, "f8 a1 g8 a3 h9 a5 h10 a7")
    x, y = point(game, "h8")
    assert game.colour_at((x - 9, y)) == (232, 50, 60)
    play(game, "h8")
    assert game.shows("Forbidden in renju: it makes two open threes at once.")


def test_resigning_asks_first(launch):
    game = launch("gomoku", setup=TWO)
    play(game, "h8")
    game.click("Resign")
    game.key("return")
    assert game.shell.scene.snapshot.outcome is None
    game.wait(0.5)
    game.click("Resign")
    game.click("Resign")
    game.wait(1.5)
    assert game.shows("Victory: Black") and game.shows("By resignation")


def test_move_numbers_are_optional(launch):
    game = launch("gomoku", setup=TWO)
    play(game, "h8 h9")

    def written_on(name):
        return [label.text for label in game.ui.labels if label.rect.collidepoint(point(game, name))]

    assert written_on("h9") == []
    game.click("#numbers")
    assert written_on("h9") == ["2"]


@pytest.mark.parametrize(
    ("names", "result"),
    [("a1 b2 c3 b1 b3 a3 c1 c2 a2", "A draw"), ("a3 b3 c3 a2 b2 a1 b1 c2 c1", "Victory: Crosses")],
)
def test_the_last_free_cell_of_the_classic_sheet(launch, names, result):
    game = launch("tic-tac-toe", setup=TWO | {"width": 3, "height": 3, "length": 3})
    play(game, names)
    game.wait(1.6)
    assert game.shows(result)


def test_a_line_longer_than_the_sheet_is_refused_in_the_set_up(launch):
    game = launch()
    for target in ("#options tic-tac-toe", "Classic", "Custom", "4", "Play"):
        game.click(target)
    assert game.shows("A line that long does not fit on this sheet.")


def test_undo_returns_to_the_players_turn_when_the_computer_opened(launch):
    game = launch("tic-tac-toe", setup={"side": 1, "level": "scanner"})
    my_turn(game)
    assert moves(game) == "j10"
    play(game, "k11")
    my_turn(game)
    assert len(moves(game).split()) == 3
    game.key("ctrl+z", "ctrl+z")
    assert game.shows("There is no move to take back.")
    assert moves(game) == "j10" and game.shell.scene.snapshot.my_turn


def test_a_killed_worker_is_restarted_and_a_hint_is_shown(launch):
    game = launch("tic-tac-toe", setup={"width": 3, "height": 3, "length": 3, "level": "master"})
    play(game, "a1")
    my_turn(game)
    os.kill(game.shell.scene.table._worker.pid, signal.SIGTERM)
    play(game, "a2")
    my_turn(game)
    assert moves(game) == "a1 b2 a2 a3"
    game.key("h")
    game.until(lambda: game.shell.scene.advice)
    assert game.shell.scene.advice == "c1"
    assert game.shell.scene.record().used_hint


@pytest.mark.parametrize(("picture", "shape"), [("Classic", (3, 3, 3)), ("Big sheet", (19, 19, 5))])
def test_the_first_play_of_tic_tac_toe_asks_for_a_sheet_and_the_next_does_not(launch, picture, shape):
    game = launch()
    game.open("#play tic-tac-toe")
    game.key("escape")
    game.wait(1)
    game.open("#play tic-tac-toe")
    game.wait(1)
    game.open(picture)
    assert game.shell.scene.view.options == RowOptions(*shape)
    game.close()
    game = launch()
    game.open("#play tic-tac-toe")
    assert game.shell.scene.view.options == RowOptions(*shape)


def test_renju_starts_with_black_and_the_other_rules_keep_their_choice(launch):
    game = launch("gomoku", setup=TWO | {"first": 1, "rule": "renju"})
    assert game.shell.scene.view.turn == Colour.BLACK
    game.shell.go_home()
    game.wait(1)
    game.open("#options gomoku")
    game.open("More options")
    assert game.shows("Three") and not game.shows("White")
    game.start("gomoku", rule="standard")
    assert game.shell.scene.view.turn == Colour.WHITE


def test_a_resignation_is_no_move_in_the_replay(launch):
    game = launch()
    record = in_a_row("h8 i9 j8 resign")
    game.kind("gomoku").replay(record, autoplay=False)
    game.wait(0.5)
    assert game.shows("3 / 3") and game.shows("By resignation") and not game.shows("4 / 4")
