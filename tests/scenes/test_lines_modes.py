"""The modes of Color Lines, dragging, finishing early, and the king."""

import pytest

from game.rules.catalogue import new_record
from game.rules.lines import LINES, MODES, LinesOptions, parse_move
from game.scenes.games.lines.scene import LinesScene
from tools.sample_games import any_move
from tools.screens.lines import building_move, play_until


def centre(game, name):
    return game.shell.scene.place.centre(game.shell.scene.grid.parse(name))


def move(game, text):
    for cell in parse_move(text, game.shell.scene.grid):
        game.click(game.shell.scene.place.centre(cell))


def set_out(game, picture, **options):
    rows = tuple(picture.split())
    options = LinesOptions(size=len(rows), start=rows, length=3, arrivals=0, **options)
    game.kind("lines").start(new_record("lines", options, 1))
    game.wait(0.5, step=0.5)


def moves(game):
    return [move.text for move in game.shell.scene.record().moves]


def first_line(game):
    play_until(game, lambda scene: scene.view.score, building_move)
    game.wait(1.5, step=0.25)


@pytest.mark.parametrize("mode", MODES)
def test_a_mode_opens_from_home_and_is_taken_up_where_it_was_left(launch, mode):
    game = launch()
    game.open_mode("lines", mode)
    scene = game.scene(LinesScene)
    assert scene.view.options == MODES[mode]
    start, goal = any_move(scene.view.board)
    game.click(scene.place.centre(start))
    game.click(scene.place.centre(goal))
    game.start("lines", mode="custom")
    play_until(game, lambda scene: scene.view.moves, any_move)
    game = launch()
    game.open_mode("lines", mode)
    assert game.shell.scene.view == scene.view and scene.view.moves == 1


def test_a_custom_game_is_set_up_and_has_its_own_top_ten(launch):
    game = launch()
    game.open_mode("lines", "custom")
    for key in ("#size minus",) * 7 + ("#length minus",) * 2 + ("#colours minus",) * 3:
        game.open(key)
    game.open("#play")
    scene = game.scene(LinesScene)
    assert scene.view.options == LinesOptions(size=5, colours=3, length=3, arrivals=4)
    play_until(game, lambda scene: scene.view.score, any_move)
    library = game.shell.store.library
    assert library.top_tens("lines") == ["custom 5 3 3 4 lines cells"]


def test_a_ball_is_dragged_to_its_cell(launch):
    game = launch()
    set_out(game, "1...2 ..... ..... ..... 3....")
    game.press(centre(game, "a1"))
    game.hover(centre(game, "c4"))
    game.release(centre(game, "c4"))
    assert moves(game) == ["a1-c4"]


@pytest.mark.parametrize("end", ["a slip", "a ball", "outside", "walled off"])
def test_a_drag_that_finds_no_cell_leaves_the_ball_picked(launch, end):
    game = launch()
    set_out(game, "1...2 ..... ..... ...## 3..#.")
    x, y = centre(game, "a1")
    edge = x + game.shell.scene.place.cell / 2
    ends = {"a slip": (edge + 5, y), "a ball": centre(game, "e1"), "outside": (5, y)}
    game.press((edge - 5, y))
    game.release(ends.get(end, centre(game, "e5")))
    assert moves(game) == []
    game.click(centre(game, "b2"))
    assert moves(game) == ["a1-b2"]


def test_a_stone_says_why_it_stays(launch):
    game = launch()
    set_out(game, "1.# ... ...")
    game.click(centre(game, "c1"))
    assert game.shows("A stone cannot be moved.")


@pytest.mark.parametrize("calm", [False, True])
def test_a_combo_with_a_bomb_is_seen_and_heard(launch, calm):
    game = launch()
    game.shell.change(reduce_motion=calm)
    set_out(game, "11..1 ..... 2b..2 #.... ....4", arcade=True)
    move(game, "e1-c1")
    move(game, "e3-c3")
    game.until(lambda: game.shows("Combo ×2"))
    assert game.shows("+22")
    assert {"clear", "combo-2", "blast", "crumble"} <= set(game.sounds)
    assert any(game.shell.scene.board.effects.shake) != calm
    game.wait(2, step=0.5)
    assert game.shell.scene.board.balls == game.shell.scene.view.board
    assert "28" in game.texts


def test_a_score_stands_when_a_new_game_is_started(launch):
    game = launch("lines")
    first_line(game)
    game.open("New game")
    game.open("#play")
    assert game.shows("11 to the crown")
    assert launch().shows("Best 10")


def test_a_game_is_finished_early_after_a_question_and_can_be_taken_up_again(launch):
    game = launch("lines")
    first_line(game)
    game.open("Finish")
    game.key("return")
    assert game.shell.scene.snapshot.outcome is None
    game.wait(1, step=0.5)
    game.open("Finish")
    game.open("#answer 1")
    game.wait(2.5, step=0.5)
    assert game.shows("The game is finished") and game.shows("A new best!")
    library, played = game.shell.store.library, moves(game)
    assert library.unfinished("lines") is None
    game.open("#undo")
    assert moves(game) == played and library.unfinished("lines").score == 10


def test_the_crown_changes_heads_and_the_next_king_takes_it(launch):
    game = launch()
    for name, points in (("Ann", 8), ("Bob", 12)):
        game.shell.store.library.add_score(name, LINES.game, "cells", name, points, False, False)
    game.start("lines")
    assert game.shows("Ann") and game.shows("9 to the crown")
    first_line(game)
    assert game.shows("Place 10 in the top ten")
    game.wait(2.5, step=0.5)
    assert game.shows("Chick") and game.shows("1 to the crown") and not game.shows("Ann")


def test_a_resumed_game_does_not_chase_its_own_score(launch):
    game = launch("lines")
    first_line(game)
    game = launch()
    game.open("#play lines")
    assert game.shows("Chick") and not game.shows("Player")


def test_a_nearly_full_board_turns_red_and_beats(launch):
    game = launch("lines")
    scene = game.shell.scene
    for free, dangerous in ((18, False), (9, True)):
        play_until(game, lambda scene, free=free: scene.view.board.count(0) <= free, any_move)
        game.wait(2, step=0.25)
        cell = list(scene.grid.cells())[scene.view.board.index(0)]
        red, _, blue = game.colour_at(scene.place.centre((cell[0] - 0.3, cell[1])))
        assert (red > blue * 0.8, "heartbeat" in game.sounds) == (dangerous, dangerous)


def test_the_setting_makes_a_move_play_out_sooner(launch):
    def frames():
        game.start("lines")
        move(game, next(iter(LINES.legal_moves(game.shell.scene.view, 0))))
        count = 0
        while game.shell.scene.busy:
            game.send()
            count += 1
        return count

    game = launch()
    slow = frames()
    game.shell.change(fast_balls=True)
    assert 0 < frames() < slow * 0.7


def test_help_opens_at_the_mode_that_is_played(launch):
    game = launch("lines", setup={"mode": "arcade"})
    game.key("f1")
    assert game.shows("It matches any colour") and not game.shows("Keep room")
    game.open("Shapes")
    assert game.shows("Seven or more of a colour")


def test_the_replay_names_the_columns_and_rows(launch):
    game = launch("lines", setup={"mode": "large"})
    game.kind("lines").replay(game.shell.scene.record())
    game.wait(0.5, step=0.25)
    assert {"a", "m", "1", "13"} <= set(game.texts)


def test_a_score_made_with_undo_is_marked_wherever_it_shows(launch):
    game = launch("lines")
    play_until(game, lambda scene: scene.view.moves, any_move)
    game.key("ctrl+z")
    first_line(game)
    record = game.shell.scene.record()
    game = launch()
    assert game.shows("Best 10 · with undo")
    assert game.kind("lines").bests(game.shell.store.library) == {"Classic · with undo": "10"}
    game.open("Your games")
    assert game.shows("10 points · with undo")
    game.kind("lines").replay(record)
    game.wait(0.5, step=0.25)
    assert game.shows("Unfinished · with undo")


def test_stored_choices_that_make_no_game_give_way_to_the_defaults(launch):
    game = launch()
    game.shell.change(setups={"lines": {"mode": "custom", "size": 99}})
    game.open_mode("lines", "custom")
    assert game.shows("11×11")
