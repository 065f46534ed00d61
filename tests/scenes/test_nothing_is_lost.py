"""Long games open without freezing the window, and the player hears of whatever storage could not keep."""

import sqlite3
from contextlib import closing

import pygame
import pytest
from msgspec.structs import replace

from game.core.record import Move
from game.rules.catalogue import Replay
from game.rules.lines import LINES
from game.scenes.library import stills
from game.scenes.library.replay import ReplayScene
from game.scenes.library.scene import LibraryScene
from game.scenes.shell import loading
from game.storage.record_file import write_record
from game.storage.store import Store
from tools.sample_games import in_a_row, keep, lines

TURNS = 110


@pytest.fixture(scope="module")
def record():
    return lines(TURNS)


@pytest.fixture
def applied(monkeypatch, record):
    """On a machine so slow that a frame has time for one move, until the test says otherwise."""
    moves, apply = [], type(LINES).apply
    monkeypatch.setattr(Replay, "_known", {})
    monkeypatch.setattr(type(LINES), "apply", lambda *given: moves.append(given[-1]) or apply(*given))
    for name, value in (("SHORT_GAME", 100), ("QUIET_SECONDS", 0), ("SECONDS_A_FRAME", 0)):
        monkeypatch.setattr(loading, name, value)
    monkeypatch.setattr(stills, "_SECONDS_A_FRAME", 0)
    return moves


def finish_loading(game, monkeypatch):
    game.send(dt=0.5)
    assert game.shows("Opening the game") and game.shows(f"{TURNS} moves")
    monkeypatch.setattr(loading, "SECONDS_A_FRAME", 60)
    game.send()
    assert not game.shows("Opening the game")


def drop(game, path):
    game.send(pygame.Event(pygame.DROPFILE, file=str(path)))


@pytest.mark.parametrize("way", ["open", "home", "list", "replay"])
def test_a_long_game_is_replayed_once_with_progress(launch, tmp_path, record, applied, monkeypatch, way):
    game = launch()
    if way != "open":
        keep(game.shell.store.library, record)
        game.shell.go_home()
        game.send()
    applied.clear()
    if way == "open":
        write_record(tmp_path / "long.quadrille", record)
        drop(game, tmp_path / "long.quadrille")
    elif way == "home":
        game.click(next(text for text in game.texts if text.startswith("Continue")))
    else:
        game.open("#library")
        game.click("#continue" if way == "list" else "#replay")
    assert 0 < len(applied) < 5
    finish_loading(game, monkeypatch)
    assert isinstance(game.shell.scene, ReplayScene) == (way == "replay")
    assert game.shell.scene.record() == record
    assert len(applied) == TURNS


def test_waiting_is_quiet_at_first_and_can_be_given_up(launch, record, applied, monkeypatch):
    monkeypatch.setattr(loading, "QUIET_SECONDS", 60)
    game = launch()
    home, link = game.shell.scene, game.locate("#library")
    game.kind("lines").replay(record)
    game.send()
    game.click(link)
    assert not game.shows("Opening the game")
    game.key("escape")
    assert (game.shell.scene, game.shell.overlays) == (home, [])


def test_a_wrong_move_late_in_a_long_file_is_named(launch, tmp_path, record, applied, monkeypatch):
    game = launch()
    write_record(tmp_path / "long.quadrille", replace(record, moves=(*record.moves[:-1], Move(0, "z9"))))
    drop(game, tmp_path / "long.quadrille")
    finish_loading(game, monkeypatch)
    assert game.shows("Cannot open the file") and game.shows(str(TURNS))
    assert game.shell.store.library.last_played() is None


def test_the_game_in_play_is_not_replayed_for_its_replay_or_rematch(launch, record, applied, monkeypatch):
    game = launch()
    game.kind("lines").start(record)
    applied.clear()
    game.kind("lines").replay(record)
    assert game.scene(ReplayScene)
    game.kind("lines").rematch(record)
    assert applied == []


def test_the_preview_of_a_long_game_shows_progress(launch, record, applied, monkeypatch):
    game = launch()
    game_id = keep(game.shell.store.library, record)
    monkeypatch.setattr(stills, "QUIET_SECONDS", 0)
    monkeypatch.setattr(Replay, "advance", lambda self, _, advance=Replay.advance: advance(self, 0))
    monkeypatch.setattr(stills, "_SECONDS_A_FRAME", 60)
    game.open("#library")
    before = pygame.image.tobytes(game.ui.surface, "RGB")
    game.wait(1)
    assert 0 < game.scene(LibraryScene).listing._stills.progress(game_id) < 1
    assert pygame.image.tobytes(game.ui.surface, "RGB") != before


@pytest.mark.parametrize("way", ["exit", "close button"])
def test_exit_asks_while_moves_are_unsaved(launch, way):
    def leave():
        if way == "exit":
            game.key("ctrl+q")
        else:
            game.send(pygame.Event(pygame.WINDOWCLOSE), pygame.Event(pygame.QUIT))
        game.send(dt=0.5)

    game = launch()
    with closing(sqlite3.connect(game.shell.store.folder / "library.sqlite3")) as holder:
        holder.execute("BEGIN IMMEDIATE")
        keep(game.shell.store.library, in_a_row("h8"))
        game.send()
        game.key("return")
        leave()
        assert game.shows("Exit without saving?")
        game.key("return")
        assert game.shell.running and not game.shell.overlays
        leave()
        game.click("#answer 1")
        assert not game.shell.running
    game.shell.running = True
    leave()
    assert not game.shell.running


@pytest.mark.parametrize(("cut", "notice"), [(False, "Games saved: 2 of 2."), (True, "cut to 0 bytes")])
def test_the_player_is_told_how_much_of_a_damaged_library_was_saved(launch, tmp_path, cut, notice):
    with closing(Store(tmp_path / "data")) as store:
        for moves in ("a1", "h8 i9"):
            keep(store.library, in_a_row(moves))
    path = tmp_path / "data" / "library.sqlite3"
    with closing(sqlite3.connect(path)) as file:
        [(page,)] = file.execute("SELECT rootpage FROM sqlite_master WHERE name = 'games_in_order'")
    data = path.read_bytes()
    path.write_bytes(b"" if cut else data[: (page - 1) * 4096] + bytes(4096) + data[page * 4096 :])
    game = launch(data_dir=tmp_path / "data")
    game.send(dt=0.5)
    assert game.shows(notice)
    game.key("return")
    assert game.shows("Continue") != cut
