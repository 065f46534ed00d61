"""Home leads everywhere, by mouse and by keyboard."""

import subprocess
import sys

from game.scenes.challenges.scene import ChallengeScene
from tools.screens.lines import building_move, play_until


def test_a_newcomer_s_first_key_starts_the_journey(launch):
    game = launch()
    assert game.shows("Start the Journey")
    game.key("return")
    assert game.scene(ChallengeScene).challenge.key == "journey/1/1"


def test_large_text_on_a_laptop_leaves_continue_in_sight_and_on_one_line(launch):
    game = launch("lines", size=(1366, 700), language="ru")
    play_until(game, lambda scene: scene.view.score, building_move)
    game.shell.change(text_size=150)
    game.shell.go_home()
    game.wait(0.5)
    button = game.ui.regions.find("play lines")
    assert button.rect.bottom < game.ui.bounds.bottom
    assert button.label == "Продолжить"


def test_tab_reaches_every_control(launch):
    game, reached = launch(), set()
    for _ in game.ui.regions.all:
        game.key("tab")
        reached.add(game.ui.regions.focus)
    assert reached >= {"players", "library", "friends", "journey", "journey map", "calendar", "today fleet"}
    assert reached >= {
        "play lines",
        "options gomoku",
        "rival sea-battle",
        "puzzles gomoku",
        "big tic-tac-toe",
    }


def test_the_modes_of_gomoku_and_tic_tac_toe_are_one_click_away(launch):
    game = launch()
    for link, width in (("3×3", 3), ("Big sheet", 19)):
        game.open(link)
        assert game.shell.scene.view.options.width == width
        game.key("escape")
    game.open("#two gomoku")
    assert [player.level for player in game.shell.scene.record().players] == [None, None]


def test_the_first_frame_loads_nothing_heavy(tmp_path):
    code = """if True:
        import pathlib, sys
        from tools.driver import Driver, use_no_screen
        use_no_screen()
        Driver(pathlib.Path(sys.argv[1])).close()
        print(*sys.modules)"""
    loaded = subprocess.run(
        [sys.executable, "-c", code, tmp_path], capture_output=True, check=True
    ).stdout.split()
    assert b"game.scenes.home.banner" in loaded
    assert not {b"numba", b"game.challenges.daily", b"game.scenes.challenges.boards"} & set(loaded)
