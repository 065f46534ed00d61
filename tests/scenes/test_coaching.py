"""What the coach says and lights during play, in a replay and in a lesson."""

from game.core.record import Player
from game.rules.in_a_row import RowOptions, RowView
from game.scenes.games.in_a_row.review.playing_on import record_of
from game.scenes.games.in_a_row.scene import RowScene
from game.scenes.library.replay import ReplayScene
from tools.screens.coach import put

FOUL = "f8 a1 g8 a3 h7 o1 h6 o3"
"""In renju, h8 is then a double three."""
H8, BY_G8 = (420, 422), (376, 399)
"""A point, and a spot just outside a stone, where its light shows."""


def record(moves, rule="freestyle"):
    options = RowOptions(rule=rule)
    view = RowView(options, tuple(map(options.grid.parse, moves.split())))
    return record_of("gomoku", view, players=(Player(), Player()))


def begin(game, moves, rule="freestyle"):
    game.kind("gomoku").start(record(moves, rule))
    game.wait(1, step=0.5)
    return game.scene(RowScene)


def is_red(game, point):
    game.wait(1, step=0.5)
    red, green, _blue = game.colour_at(point)
    return red > 1.7 * green


def test_a_warning_lights_the_three_and_counts_as_a_hint(launch):
    game = launch()
    scene = begin(game, "f8 a1 g8 a3 h8")
    assert not is_red(game, BY_G8) and not scene.record().used_hint
    game.shell.change(warn_of_threats=True)
    assert is_red(game, BY_G8) and game.shows("Black made an open three. Block it, or make a four.")
    assert scene.record().used_hint


def test_a_hint_gives_its_reason_and_the_record_knows_that_it_was_followed(launch):
    game = launch("tic-tac-toe", setup={"opponent": "person", "width": 3, "height": 3, "length": 3})
    scene = game.scene(RowScene)
    for cell in ("a1", "b2", "a2"):
        put(game, cell)
    game.open("Hint")
    game.until(lambda: game.shows("a3 blocks a threat to win. a3 makes a threat to win."))
    game.key("return")
    assert scene.record().hinted == (3,)
    game.key("ctrl+z")
    put(game, "c1")
    assert not scene.record().hinted


def test_a_click_in_the_list_shows_that_position_and_the_board_then_takes_no_move(launch):
    game = launch()
    scene = begin(game, "h8 a1 g8")
    row = game.locate("a1")
    game.click(row)
    assert game.locate("a1") == row
    assert game.shows("After move 2.") and max(game.colour_at((386, 432))) > 150
    game.click(scene.place.centre((2, 2)))
    assert len(scene.view.moves) == 3 and not game.shows("After move")
    assert max(game.colour_at((386, 432))) < 60


def test_a_replay_numbers_its_stones_and_explains_a_foul_on_either_turn(launch):
    game = launch()
    game.kind("gomoku").replay(record(FOUL + " o15", "renju"), autoplay=False)
    game.wait(1, step=0.5)
    assert game.scene(ReplayScene) and game.texts.count("9") == 3 and not is_red(game, BY_G8)
    game.click(H8)
    assert is_red(game, BY_G8) and game.shows("it makes two open threes at once")
    game.key("n", "left")
    assert game.texts.count("8") == 2 and is_red(game, BY_G8)
    game.key("f")
    assert not is_red(game, BY_G8)


def test_play_from_here_takes_the_side_and_the_rival_that_are_chosen(launch):
    game = launch()
    game.kind("gomoku").play_on(RowView(RowOptions(), ((7, 7),)))
    game.wait(0.5, step=0.5)
    game.click("Black")
    game.click("#level 2")
    game.click("Play")
    assert game.scene(RowScene).snapshot.players == (Player(), Player(level="2"))
    assert game.kind("gomoku").setup().level == "1"


def test_a_lesson_is_failed_and_then_passed(launch):
    game = launch()
    game.open("Lessons")
    game.open("Block a four")
    assert game.shows("White made a four. Block it now.")
    put(game, "a1")
    game.until(lambda: game.shows("Not this time"))
    game.wait(1, step=0.5)
    game.open("Retry")
    put(game, "e5")
    game.until(lambda: game.shows("A four must be blocked at once"))
    game.wait(1, step=0.5)
    game.open("Next")
    assert game.shows("The open four")
    game.key("escape")
    assert game.shows("1 / 12")
