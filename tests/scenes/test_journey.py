import pytest

from game.challenges.attempt import Attempt
from game.challenges.journey import PAGES, STAGES
from game.core.record import Move
from game.scenes.challenges.scene import ChallengeScene
from game.scenes.journey.link import bookmark, open_journey, play_next
from game.scenes.journey.scene import JourneyScene
from tools.journey import proofs
from tools.screens.journey import click_move, grant


def begin(game, number):
    game.shell.change(reduce_motion=True)
    grant(game, number - 1)
    play_next(game.shell)
    game.send(dt=0.5)
    return game.scene(ChallengeScene)


def finish(game):
    game.shell.scene.catch_up()
    game.wait(2, step=1)
    game.until(lambda: game.shell.scene.result_due)


def own_moves(stage):
    attempt, moves = Attempt(stage, stage.record()), proofs.stored()[stage.key]
    for text in moves:
        attempt.play(Move(attempt.to_act[0], text))
    return attempt.own_moves


def test_a_new_player_wins_the_first_page_and_turns_it(launch):
    game = launch(size=(800, 560))
    game.shell.change(reduce_motion=True)
    game.key("return")
    game.send(dt=0.5)
    for stage in PAGES[0].stages:
        assert game.shows(stage.idea)
        for move in own_moves(stage):
            click_move(game, move)
        finish(game)
        assert game.shows("Perfect!")
        assert game.shell.progress.stars(stage.key) == 3
        game.open("#next")
    assert game.scene(JourneyScene).chosen is STAGES[10]
    assert game.shows("The frog’s pond")
    assert game.shell.progress.beaten("tic-tac-toe") == {"easy"}
    assert bookmark(game.shell)[:3] == (2, "The frog’s pond", "Stepping stones")
    library = game.shell.store.library
    assert (library.shelf.ids(game.shell.games), library.top_tens("lines")) == ([], [])


def test_a_try_survives_a_kill_and_stays_out_of_continue(launch):
    game = launch()
    begin(game, 1)
    click_move(game, "c3-d1")
    again = launch()
    assert again.shell.store.library.unfinished("lines") is None
    open_journey(again.shell)
    again.send(dt=0.5)
    again.open("Continue")
    assert again.shows("1 move")
    click_move(again, "b5-e5")
    finish(again)
    assert again.shell.progress.stars("journey/1/1") == 3


@pytest.mark.parametrize("help_key", ["ctrl+z", "h"])
def test_help_costs_the_third_star_and_a_retry_gives_it_back(launch, help_key):
    game = launch()
    scene = begin(game, 1)
    click_move(game, "c3-d1")
    game.key(help_key)
    for move in STAGES[0].guide[len(scene.table.attempt.own_moves) :]:
        click_move(game, move)
    finish(game)
    assert game.shows("Hints and undo cost the third star")
    assert game.shell.progress.stars("journey/1/1") == 2
    game.key("r")
    for move in STAGES[0].guide:
        click_move(game, move)
    finish(game)
    assert game.shell.progress.stars("journey/1/1") == 3
    assert len(game.shell.scenes) == 3


def test_a_failed_try_says_why_and_can_be_undone(launch):
    game = launch()
    scene = begin(game, 9)
    click_move(game, "e4-c2")
    finish(game)
    assert game.shows("Too few balls are left")
    assert game.shell.progress.stars("journey/1/9") == 0
    game.open("#undo")
    assert scene.snapshot.my_turn
    game.key("ctrl+z")
    assert scene.table.attempt.moves == []


def test_the_keyboard_walks_the_pages_and_a_shut_stage_says_why(launch):
    game = launch()
    open_journey(game.shell)
    game.send(dt=0.5)
    game.key("page down", "return")
    assert game.shows("Finish 7 more stages of the page before.")
    game.key("page up", "right", "return")
    assert game.scene(ChallengeScene).challenge is STAGES[1]
    game.key("escape")
    assert game.scene(JourneyScene).chosen is STAGES[1]
