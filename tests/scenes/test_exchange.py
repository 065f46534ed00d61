import pygame
import pytest
from msgspec.structs import replace

from game.core.record import Move
from game.rules.catalogue import new_record
from game.rules.sea_battle import SeaBattleOptions
from game.scenes.exchange.export import export, picture
from game.storage.formats import read_file, read_games
from game.ui import clipboard

SGF = "(;PB[Оля]PW[Ann]RU[Freestyle];B[hh];W[ig];B[])"


def drop(game, path, text):
    path.write_text(text, "utf-8")
    game.send(pygame.Event(pygame.DROPFILE, file=str(path)))
    game.wait(0.3)


@pytest.fixture
def game(launch, tmp_path):
    game = launch()
    game.shell.change(folder=str(tmp_path))
    return game


def test_the_open_dialog_lists_other_programs_files_and_says_what_was_left_out(game, tmp_path):
    (tmp_path / "CLUB.SGF").write_text(SGF, "utf-8")
    (tmp_path / "go.sgf").write_text("(;GM[1]SZ[19];B[pd])")
    game.key("ctrl+o")
    game.wait(0.3)
    game.click("go.sgf")
    game.click("Open")
    assert game.shows("This is a game of Go")
    game.click("CLUB.SGF")
    game.click("Open")
    assert {"Оля", "Ann", "h8", "i9"} <= set(game.texts)
    assert game.shows("The passes at the end were left out")


def test_paste_opens_a_game_except_in_a_text_field(game):
    clipboard.copy("hello")
    game.key("ctrl+v")
    assert game.shows("Copy a game first")
    clipboard.copy("1. H8 i9, 2. J10")
    game.key("escape", "ctrl+o", "ctrl+v")
    assert game.shell.scene.record() is None
    assert game.shows("1. H8 i9, 2. J10")
    game.key("escape", "ctrl+v")
    game.open("Open")
    assert {"h8", "i9", "j10"} <= set(game.texts)


def test_one_of_thousands_of_games_is_picked_by_keyboard_or_mouse(game, tmp_path):
    text = "h8h8\nh8g7g6\n" + "h8i9\n" * 5000 + "a1b2"
    drop(game, tmp_path / "many.txt", text)
    game.key("return")
    assert game.shows("5,003 games") and game.shows("Move 2 (h8) is on an occupied point.")
    game.key("end")
    assert "5,003" in game.texts
    game.key("return")
    game.open("Open")
    assert game.shell.scene.record().moves == ((0, "a1"), (1, "b2"))
    drop(game, tmp_path / "many.txt", text)
    game.until(lambda: game.shows("3 moves · 15×15"))
    game.click("3 moves · 15×15")
    game.open("Open")
    game.open("Open")
    assert "g6" in game.texts


def test_export_asks_before_it_replaces_a_file(game, tmp_path):
    drop(game, tmp_path / "in", SGF)
    (path := tmp_path / "notes.txt").write_text("mine")
    game.key("ctrl+e")
    game.open("Move text")
    game.open("Save…")
    game.type("notes")
    game.key("return", "return")
    assert path.read_text() == "mine"
    game.key("return")
    game.click("Replace")
    assert (path.read_text(), game.shell.overlays) == ("h8i9\n", [])


def test_a_format_that_cannot_hold_the_game_says_why(game, tmp_path):
    record = read_games(b"(;W[hh])")[0]().record
    for finish in ("Copy as text", "Save…"):
        export(game.shell, record)
        game.wait(0.3)
        assert game.shows("Black always starts, and here White did.")
        game.click("Move text")
        assert game.sounds[-1] == "refuse"
        game.open(finish)
    game.type("white")
    game.key("return")
    assert read_file(tmp_path / "white.sgf")[0]().record == record
    assert read_games(clipboard.paste().encode())[0]().record == record


def test_the_picture_shows_the_stones(game, tmp_path):
    drop(game, tmp_path / "in", "a15 o1 h8")
    game.open("Open")
    game.key("ctrl+e")
    game.open("Picture")
    game.open("Save…")
    game.type("board")
    game.key("return")
    image = pygame.image.load(tmp_path / "board.png")
    black, white, wood = (image.get_at(point) for point in ((165, 145), (1275, 1295), (1280, 160)))
    assert image.size == (1440, 1440)
    assert max(black[:3]) < 90 and min(white[:3]) > 200 and wood.r > wood.b + 60


def test_the_picture_of_a_battle_shows_shots_and_no_hidden_ship(game):
    def battle(fleet, shot):
        record = new_record("sea-battle", SeaBattleOptions(size=6, ships=(3, 2)), 0)
        return picture(game.shell, replace(record, moves=(Move(0, fleet), Move(1, fleet), Move(0, shot))))

    assert battle("a1-c1 a3-a4", "f6") == battle("b2-b4 d1-e1", "f6") != battle("b2-b4 d1-e1", "f5")
