from datetime import date
from pathlib import Path

import pygame
import pytest

from game.ai.worker import Worker
from game.progress.streaks import streak
from game.scenes.games.lines import daily
from game.storage.library import Daily
from game.ui import clipboard
from tools.sample_games import any_move
from tools.screens.lines import building_move, play_until

SAMPLE = Path(__file__).parents[1] / "samples" / "record-1-daily.quadrille"


@pytest.fixture(autouse=True)
def set_day(monkeypatch):
    def set_day(day):
        monkeypatch.setattr(daily, "today", lambda: date(2026, 12, day))

    set_day(23)
    return set_day


def open_daily(game):
    game.shell.go_home()
    game.send()
    game.open("Today’s Lines board")
    return game.shell.scene


def score(game):
    play_until(game, lambda scene: scene.view.score, building_move)


def finish(game):
    score(game)
    play_until(game, lambda scene: scene.snapshot.outcome, any_move)
    game.wait(2.5, step=0.5)


def copied(game):
    game.click("Copy the result")
    return clipboard.paste().splitlines()


@pytest.mark.parametrize(
    ("days", "expected"),
    [((), 0), ((25,), 1), ((23, 24), 2), ((21, 23, 24, 24, 25), 3), ((22, 23), 0), ((25, 26, 27), 1)],
)
def test_a_streak_lives_until_a_day_is_missed(days, expected):
    games = [Daily("", date(2026, 12, day), 10, False) for day in days]
    without_a_line = [Daily("", date(2026, 12, day), 0, True) for day in range(20, 26)]
    assert streak(games + without_a_line, date(2026, 12, 25)) == expected


def test_everyone_gets_the_same_board(launch, tmp_path):
    first = open_daily(launch(seed=1)).view
    game = launch(seed=2, data_dir=tmp_path / "other")
    assert game.shows("The same balls for everyone")
    assert open_daily(game).view == first
    assert game.shows("Board of 2026-12-23")


def test_it_continues_beside_the_ordinary_game_in_a_window_that_was_never_closed(launch):
    game = launch("lines")
    score(game)
    ordinary = game.shell.scene.view
    scene = open_daily(game)
    score(game)
    game = launch()
    assert game.shows(f"Continue · {scene.view.score} · 1 day in a row")
    game.open("#play lines")
    assert game.shell.scene.view == ordinary
    assert open_daily(game).view == scene.view


def test_the_result_is_honest_and_only_the_first_try_enters_the_top_ten(launch):
    game = launch()
    scene = open_daily(game)
    finish(game)
    assert copied(game) == [
        "Quadrille · Color Lines · 2026-12-23",
        f"{scene.view.score} points · 1 line · {scene.view.moves} moves",
        "first try · no undo or hints",
    ]
    assert open_daily(game).view == scene.view
    game.open("Try again")
    play_until(game, lambda scene: scene.view.moves, any_move)
    game.key("ctrl+z")
    finish(game)
    assert copied(game)[2] == "2 tries · with undo"
    assert [entry.game_id for entry in game.shell.store.library.top_ten("lines", "cells")] == [scene.local.id]


def test_leaving_does_not_hide_a_hint_before_the_first_move(launch, monkeypatch):
    monkeypatch.setattr(Worker, "_dispatch", lambda self: None)
    game = launch()
    open_daily(game)
    game.key("h")
    open_daily(game)
    finish(game)
    assert copied(game)[2] == "first try · with hints"


def test_two_windows_that_part_ways_make_two_tries(launch):
    first, second = launch(), launch()
    open_daily(first)
    score(first)
    open_daily(second)
    moves = first.shell.scene.view.moves
    play_until(first, lambda scene: scene.view.moves > moves, building_move)
    finish(second)
    assert second.shows("2 tries")


def test_a_game_past_midnight_keeps_its_day(launch, set_day):
    game = launch()
    open_daily(game)
    score(game)
    view = game.shell.scene.view
    set_day(24)
    game = launch()
    assert game.shows("A new board · 1 day in a row")
    open_daily(game)
    game.open("Finish yesterday’s")
    assert game.shell.scene.view == view
    finish(game)
    assert copied(game)[0].endswith("2026-12-23")
    game.open("Today’s board")
    assert game.shows("Board of 2026-12-24")
    finish(game)
    assert copied(game)[2:] == ["first try · no undo or hints", "2 days in a row"]


def test_the_sample_of_a_day_s_board_opens_and_shows_its_result_without_a_clipboard(launch, monkeypatch):
    monkeypatch.setattr(clipboard, "copy", lambda text: False)
    game = launch()
    game.send(pygame.Event(pygame.DROPFILE, file=str(SAMPLE)))
    assert game.shows("Board of 2026-12-20")
    game.kind("lines").start(game.shell.scene.record())
    game.wait(1, step=0.5)
    game.click("Copy the result")
    assert game.shows("The clipboard cannot be used")
    assert game.shows("Quadrille · Color Lines · 2026-12-20")
