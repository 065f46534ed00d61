"""Home leads everywhere, by mouse and by keyboard."""

import os
import subprocess
import sys

import pytest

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


@pytest.mark.parametrize(("language", "text_size"), [("en", 100), ("uk", 150)])
def test_a_card_has_two_rows_of_modes_at_most_and_the_rest_under_more(launch, language, text_size):
    game = launch(size=(1366, 768), language=language)
    game.shell.change(text_size=text_size)
    game.wait(0.3)
    for name, kind in game.shell.games.at_home.items():
        links = {mode.title: game.ui.regions.find(f"{mode.key} {name}") for mode in kind.modes()}
        more = game.ui.regions.find(f"more {name}")
        assert len({round(link.rect.y) for link in (*links.values(), more) if link}) <= 2
        if folded := [title for title, link in links.items() if not link]:
            game.open(f"#more {name}")
            assert [text for text in game.texts if text] == folded
            game.key("escape")


NOT_FOR_HOME = {
    "": "asyncio hashlib multiprocessing numba numpy PIL polib pymunk websockets",
    "pygame.": "mixer",
    "game.": "net.client net.messages server storage.formats table.host table.local ui.physics ui.text_field",
    "game.ai.": "cast.character contract fleet_puzzle gomoku lines outside sea_battle study teammate worker",
    "game.challenges.": "attempt daily",
    "game.scenes.": "challenges.boards journey.scene library.scene menus.help play.game_scene players.dialog",
    "game.scenes.games.": "fleet_puzzle in_a_row.scene lines_duel lines_together sea_battle.scene",
}
MOST_MODULES = 228
"""Of the game's own. Each costs the start about a third of a millisecond."""


def test_the_start_imports_only_what_home_needs(tmp_path):
    code = """if True:
        import sys
        from game.cli import main, window
        window._import_pygame()
        from game.app import App
        App.run = lambda app: (app.step([], 0), print(*sys.modules))
        window._COMPILE_AFTER = 999
        main(["--data-dir", sys.argv[1]])"""
    screenless = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    run = subprocess.run(
        [sys.executable, "-c", code, tmp_path], env=screenless, capture_output=True, text=True
    )
    loaded = set(run.stdout.split())
    assert ("game.scenes.home.banner" in loaded, run.stderr) == (True, "")
    assert not loaded & {package + name for package, names in NOT_FOR_HOME.items() for name in names.split()}
    assert sum(name.startswith("game.") for name in loaded) <= MOST_MODULES
