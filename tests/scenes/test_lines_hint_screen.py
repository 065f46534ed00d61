import pytest

from game.ai.contract import COMPILING
from game.ai.worker import Worker
from game.ai.worker_process import Reply
from game.rules.lines import find_path, parse_move
from tools.sample_games import any_move
from tools.screens.lines import building_move, play_until


def is_green(game, cell):
    red, green, _ = game.colour_at(game.shell.scene.place.centre(cell))
    return green > 170 and red < 110


@pytest.fixture
def replies(monkeypatch):
    """What a stand-in for the worker will say."""
    waiting = []
    monkeypatch.setattr(Worker, "_dispatch", lambda self: None)
    monkeypatch.setattr(Worker, "_receive", lambda self: waiting.pop(0) if waiting else None)
    return waiting


def test_the_worker_starts_with_the_first_hint_which_marks_the_score(launch):
    game = launch("lines", seed=3)
    scene = game.shell.scene
    play_until(game, lambda scene: scene.view.moves, building_move)
    assert not game.shell.workers._workers
    game.key("h")
    game.until(lambda: scene.advice, patience=120)
    advice = scene.advice
    game.click(scene.place.centre(parse_move(advice)[1]))
    assert scene.record().moves[-1].text == advice
    assert "hint" in game.sounds
    play_until(game, lambda scene: scene.view.score, building_move)
    play_until(game, lambda scene: scene.snapshot.outcome, any_move)
    game.wait(2.5, step=0.5)
    assert game.shows("with hints")


@pytest.mark.parametrize("by_mouse", [False, True])
def test_the_way_is_drawn_until_the_move_and_enter_takes_it(launch, replies, by_mouse):
    game = launch("lines", seed=3)
    scene = game.shell.scene
    way = find_path(scene.view.board, (7, 0), (7, 4))[1:-1]
    game.open("#hint") if by_mouse else game.key("left", "h")
    replies.append(Reply(1, "answer", "h1-h5"))
    game.wait(0.7)
    assert [is_green(game, cell) for cell in way] == [True] * 3
    game.key("return")
    game.wait(1.2)
    assert scene.record().moves == ((0, "h1-h5"),)
    assert not any(is_green(game, cell) for cell in way)


def test_a_wait_is_explained_and_a_late_hint_is_dropped(launch, replies):
    game = launch("lines", seed=3)
    game.click("Hint")
    replies.append(Reply(1, "status", COMPILING))
    game.wait(0.7)
    assert game.shows("Warming up, just this once: 0%")
    play_until(game, lambda scene: scene.view.moves, any_move)
    replies.append(Reply(1, "answer", "h1-h5"))
    game.wait(1.2)
    assert not game.shows("Warming up")
    assert game.shell.scene.advice is None
