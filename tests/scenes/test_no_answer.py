"""A computer that is slow or cannot answer says so, on every screen that asks it."""

import pytest

from game.ai import worker
from game.ai.coach.findings import Finding
from game.ai.contract import COMPILING, Handicap
from game.ai.roster import easier_level
from game.rules.in_a_row import RowOptions
from tools.sample_games import battle
from tools.screens.coach import open_review, put
from tools.screens.computer import stand_in


@pytest.fixture
def computer():
    with stand_in() as stand_in_worker:
        yield stand_in_worker


def start_and_move(launch, level="8"):
    game = launch("gomoku", setup={"level": level})
    put_stone(game, "h8")
    return game


def put_stone(game, name):
    place = game.shell.scene.place
    game.click(place.centre(place.grid.parse(name)))
    game.wait(0.5)


def moves(game):
    return [move.text for move in game.shell.scene.record().moves]


@pytest.mark.parametrize("fault", [("failure", "Traceback"), ("answer", "h8"), ("answer", None), "silence"])
def test_a_move_that_fails_in_any_way_can_be_tried_again(launch, computer, monkeypatch, fault):
    game = start_and_move(launch)
    with monkeypatch.context() as patch:
        if fault == "silence":
            patch.setattr(worker, "PATIENCE", -1)
        else:
            computer.say(*fault)
        game.wait(0.5)
    assert game.shows("The computer could not make its move") and not game.shows("Traceback")
    assert "WorkerError" in (game.shell.store.folder / "errors.log").read_text(encoding="utf-8")
    game.open("Try again")
    assert game.shows("Thinking…")
    computer.say("answer", "i9")
    game.wait(0.5)
    assert moves(game) == ["h8", "i9"]


def test_an_easier_level_takes_the_game_over_and_is_saved(launch, computer):
    game = start_and_move(launch)
    computer.say("failure", "")
    game.wait(0.5)
    game.open("Easier level")
    assert game.shows("Frog") and computer.job.question.level == "3"
    saved = game.shell.store.library.load(game.shell.scene.local.id)
    assert [player.level for player in saved.players] == [None, "3"]
    assert moves(game) == ["h8"]


@pytest.mark.parametrize(("name", "level"), [("gomoku", "3"), ("tic-tac-toe", "scanner")])
def test_a_game_warms_up_its_own_level_and_so_a_low_one_loads_no_engine(launch, computer, name, level):
    launch(name, setup={"level": level})
    assert (computer.job.function, computer.job.question.level) == ("warm_up", level)


def test_the_easier_level_needs_no_engine():
    assert [easier_level("gomoku", level) for level in "12348"] == [None, "1", "2", "3", "3"]
    assert easier_level("tic-tac-toe", "master") == "scanner"


def test_with_the_dialog_closed_the_screen_still_says_so_and_leads_on(launch, computer):
    game = start_and_move(launch, "1")
    computer.say("failure", "")
    game.wait(0.5)
    assert not game.shows("Easier level")
    game.key("escape")
    game.wait(0.5)
    assert game.shows("Could not move") and game.shows("Try again") and not game.shows("Thinking…")
    put_stone(game, "a1")
    game.open("Home")
    assert game.shows("Continue")


@pytest.mark.parametrize("name", ["gomoku", "tic-tac-toe", "lines"])
def test_a_hint_shows_that_it_thinks_and_an_illegal_one_is_not_shown(launch, computer, name):
    game = launch(name)
    game.click("#hint")
    game.wait(0.3)
    assert game.label("Thinking…").rect.colliderect(game.ui.regions.find("hint").rect)
    computer.say("status", COMPILING)
    computer.say("progress", 0.42)
    game.wait(0.3)
    assert game.shows("just this once: 42%")
    computer.say("answer", "z99")
    game.wait(0.5)
    assert game.shows("The computer could not give a hint") and game.shell.scene.advice is None
    game.open("Try again")
    game.wait(0.3)
    assert game.shows("Thinking…") and computer.job.function == "hint"


def test_the_wait_for_the_compiler_shows_its_progress(launch, computer):
    game = start_and_move(launch)
    computer.say("status", COMPILING)
    for share, text in ((0.1, "10%"), (0.75, "75%")):
        computer.say("progress", share)
        game.send()
        assert game.shows(f"Warming up, just this once: {text}")


@pytest.mark.parametrize(("is_missing", "advice"), [(True, "64-bit Python"), (False, "could not be loaded")])
def test_a_computer_without_numba_says_once_why_it_is_weak(launch, computer, is_missing, advice):
    game = start_and_move(launch)
    computer.say("handicap", Handicap(is_missing, "OSError"))
    game.wait(0.5)
    assert game.shows("The computer is not at full strength") and game.shows(advice)
    game.open("OK")
    computer.say("handicap", Handicap(is_missing, "OSError"))
    game.wait(0.5)
    assert not game.shell.overlays


@pytest.mark.parametrize("fault", [("failure", ""), ("answer", Finding(best=(2, 2))), ("answer", None)])
def test_a_review_that_fails_can_go_on(launch, computer, fault):
    game = launch()
    scene = open_review(game, "tic-tac-toe", RowOptions(5, 5, 4), "c3 a5 b3", "easy")
    computer.say(*fault)
    game.wait(0.5)
    assert game.shows("The coach could not answer") and not scene.review.findings
    game.open("Try again")
    assert game.shows("Analysing…")
    computer.say("answer", Finding())
    game.send()
    assert len(scene.review.findings) == 1


def test_a_puzzle_whose_check_fails_does_not_think_for_ever(launch, computer):
    game = launch()
    game.open("#puzzles gomoku")
    game.wait(0.5)
    put(game, "a1")
    game.send()
    computer.say("failure", "")
    game.wait(0.5)
    assert game.shows("Try again")
    game.key("escape")
    game.wait(0.5)
    assert game.shows("The coach could not answer") and not game.shows("Thinking…")
    game.click("Undo")
    put(game, "a2")
    game.send()
    assert game.shows("Thinking…")


def test_a_sea_battle_opponent_that_cannot_place_its_fleet_says_so(launch, computer):
    game = launch("sea-battle")
    computer.say("answer", "no fleet")
    game.wait(0.5)
    assert game.shows("The computer could not make its move")
    game.key("escape")
    game.wait(0.5)
    game.open("Start the battle")  # The player's own move asks the computer afresh.
    computer.say("failure", "")
    game.wait(0.5)
    game.key("escape")
    game.wait(0.5)
    assert game.shows("Could not move") and game.shows("Try again")


@pytest.mark.parametrize("fault", [("failure", ""), ("answer", None)])
def test_a_debrief_that_fails_can_be_tried_again(launch, computer, fault):
    game = launch()
    game.shell.games["sea-battle"].replay(battle(1))
    game.send()
    computer.say(*fault)
    game.wait(0.5)
    assert game.shows("The chances could not be worked out.")
    game.open("Try again")
    assert game.shows("Working out the chances…")
