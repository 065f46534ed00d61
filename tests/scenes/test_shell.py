import json

import pygame
import pytest

from game.app import App
from game.scenes.games.catalogue import GAMES
from game.storage.record_file import read_record

TWO = {"opponent": "person"}


def menu(game, title, item):
    game.click(title)
    game.wait(0.5)
    game.click(item)


def test_escape_closes_what_is_open_and_then_leaves_for_home(launch):
    game = launch("lines")
    game.key("f1")
    assert game.shows("Make a line")
    game.key("escape")
    assert game.shows("free cells")
    game.key("escape", "escape")
    assert game.shows("Play with friends") and game.shell.running


def test_a_double_click_on_a_card_does_not_play_a_move(launch):
    game = launch()
    game.shell.games["gomoku"].setup().set(**TWO)
    card = game.locate("#card gomoku")
    game.click(card)
    game.click(card)
    assert game.shell.scene.record().moves == ()


def test_home_continues_a_game_in_another_window(launch):
    first = launch("gomoku", setup=TWO)
    first.click((420, 422))
    second = launch()
    second.click("Continue")
    assert "h8" in second.texts


def test_a_new_game_keeps_the_old_one(launch):
    game = launch("gomoku", setup=TWO)
    game.click((420, 422))
    old = game.shell.scene.local.id
    game.key("ctrl+n", "return")
    game.click((119, 723))
    assert game.shell.store.library.load(old).moves == ((0, "h8"),)
    assert game.shell.store.library.load(game.shell.scene.local.id).moves == ((0, "a1"),)


def test_escape_from_the_set_up_returns_to_the_game(launch):
    game = launch("gomoku", setup=TWO)
    game.click((420, 422))
    game.key("ctrl+n", "escape")
    assert "h8" in game.texts


def test_save_and_open(launch, tmp_path):
    game = launch("gomoku", setup=TWO)
    game.shell.change(folder=str(tmp_path))
    game.click((420, 422))
    game.key("ctrl+s")
    game.type("моя 棋")
    game.key("return")
    assert read_record(tmp_path / "моя 棋.quadrille").moves == ((0, "h8"),)
    game.key("escape", "ctrl+o")
    game.wait(0.3)
    game.click("моя 棋.quadrille")
    game.click("Open")
    assert "h8" in game.texts


def test_saving_never_replaces_a_damaged_file(launch, tmp_path):
    (tmp_path / "old.quadrille").write_text('{"format": "quadrille-record", "ver')
    game = launch("lines")
    game.key("ctrl+s")
    game.type(str(tmp_path / "old"))
    game.key("return")
    game.click("Replace")
    assert game.shows("Pick another name.")
    assert (tmp_path / "old.quadrille").read_text().endswith('"ver')


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "A newer Quadrille made this file."),
        ({"moves": [[0, "h8"], [1, "h8"]]}, "Move 2 (h8) is on an occupied point."),
        ({"rules_version": -7}, "a version of the rules that has never existed"),
        ({"game": "chess"}, "a game that this Quadrille does not know"),
        ({"players": [{"level": "1"}, {"level": "nonsense"}]}, "players do not fit"),
    ],
)
def test_a_bad_file_names_its_fault_and_changes_nothing(launch, tmp_path, change, message):
    fields = {"format": "quadrille-record", "version": 1, "game": "gomoku", "rules_version": 1, "options": {}}
    path = tmp_path / "bad.quadrille"
    path.write_text(json.dumps(fields | {"seed": 0, "players": [{}, {}], "moves": []} | change))
    game = launch("lines")
    scene = game.shell.scene
    game.send(pygame.Event(pygame.DROPFILE, file=str(path)))
    assert game.shows(message)
    assert game.shell.scene is scene


@pytest.mark.parametrize(
    ("name", "message"), [("settings.json", "The settings were damaged"), ("library.sqlite3", "was damaged")]
)
def test_the_player_is_told_of_a_damaged_file_and_plays_on(launch, tmp_path, name, message):
    (tmp_path / name).write_bytes(b"nonsense" * 200)
    game = launch(data_dir=tmp_path)
    assert game.shows(message)
    game.key("return")
    game.open("#play lines")
    assert game.shows("free cells")


def test_a_folder_that_cannot_be_written_is_reported_and_the_game_goes_on(launch, tmp_path):
    (tmp_path / "file").touch()
    game = launch("gomoku", data_dir=tmp_path / "file" / "data", setup=TWO)
    game.click((119, 723))
    assert game.shows("Cannot save")
    while game.shell.overlays:
        game.key("escape")
    game.click((420, 422))
    assert "h8" in game.texts


def test_an_unexpected_error_is_logged_and_its_screen_is_left(launch, tmp_path):
    game = launch("lines", data_dir=tmp_path, app_type=App)
    game.shell.scene.draw = lambda ui, area: 1 / 0
    game.hover((1, 1))
    game.wait(0.3)
    assert game.shows("Something went wrong") and not game.shows("ZeroDivisionError")
    assert "ZeroDivisionError" in next(tmp_path.glob("*.log")).read_text()
    game.key("return")
    assert game.shows("Play with friends")


def test_the_language_changes_at_once_and_is_kept(launch):
    game = launch()
    menu(game, "Game", "Settings")
    game.click("Українська")
    assert "Налаштування" in game.texts
    assert "Гомоку" in launch(language=None).texts


def test_the_music_menu(launch):
    game = launch()
    menu(game, "Music", "Marbles")
    game.key("escape", "m")
    assert (game.shell.settings.track, game.shell.settings.music_on) == ("marbles", False)
    game.key("m")
    assert game.shell.settings.music_on
    game.key("f10", "right", *["down"] * 8, "left")
    assert "55%" in game.texts
    assert launch().shell.settings.music_volume == 0.55


@pytest.mark.parametrize(
    ("code", "place"), [(ord("ы"), pygame.KSCAN_S), (pygame.K_s, pygame.KSCAN_SEMICOLON)]
)
def test_ctrl_s_on_russian_and_dvorak_layouts(launch, code, place):
    game = launch("lines")
    game.send(pygame.Event(pygame.KEYDOWN, key=code, scancode=place, mod=pygame.KMOD_LCTRL))
    assert game.shows("Save the game")


def test_tab_reaches_every_control_and_rings_it(launch):
    game = launch()
    game.click("#options gomoku")
    stops = {region.key for region in game.ui.regions.all if region.focusable}
    reached = set()
    for _ in stops:
        game.key("tab")
        reached.add(game.ui.regions.focus)
    assert reached == stops >= {"opponent", "level", "side", "rule", "more", "play", "menu 0", "speaker"}
    game.wait(0.3)
    play = game.ui.regions.find("play").rect
    assert game.colour_at((play.centerx, play.top - 3)) == (143, 211, 255)


@pytest.mark.parametrize("name", [None, "lines", "gomoku"])
def test_a_still_screen_is_not_drawn_again(launch, name):
    game = launch(name, setup=TWO if name == "gomoku" else None)
    game.wait(1)
    drawn = game.ui.labels
    game.wait(1)
    assert game.ui.labels is drawn


def test_a_minimised_window_draws_nothing(launch):
    game = launch("lines")
    game.ui.surface.fill((1, 2, 3))
    game.send(pygame.Event(pygame.WINDOWMINIMIZED))
    assert game.colour_at((640, 400)) == (1, 2, 3)
    game.send(pygame.Event(pygame.WINDOWRESTORED))
    assert game.colour_at((640, 400)) != (1, 2, 3)


@pytest.mark.parametrize("kind", GAMES, ids=lambda kind: kind.name)
def test_set_ups_that_make_no_sense_fall_back_to_the_defaults(launch, kind):
    game = launch()
    game.shell.change(setups={kind.name: {"preview": 7, "width": -1, "level": "none such", "size": "x"}})
    assert game.kind(kind.name).setup().problem is None
