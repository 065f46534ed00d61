"""The daily challenges, through the window."""

from contextlib import ExitStack
from datetime import date, datetime
from pathlib import Path

import pygame
import pytest

from game.challenges.daily import challenge_of, deal_of, win_of
from game.rules.catalogue import new_record, replay
from game.rules.lines import CLASSIC, LinesOptions
from game.scenes.today.scene import CalendarScene
from game.ui import clipboard
from tools.screens.lines import building_move, play_until
from tools.screens.today import clock_at, play_lines

BOARD = Path(__file__).parents[1] / "samples" / "record-1-daily.quadrille"
"""Release 1's board of 2026-12-20, with a line cleared."""
MONDAY = date(2026, 12, 21)


@pytest.fixture(autouse=True)
def set_clock():
    with ExitStack() as stack:

        def set_clock(day, hour=12, minute=0):
            stack.enter_context(clock_at(datetime(2026, 12, day, hour, minute)))

        set_clock(21)
        yield set_clock


def solve_fleet(game):
    scene = game.shell.scene
    options = scene.view.options
    for ship in scene.table.attempt.state.fleet:
        for cell in ship.cells:
            if options.grid.name(cell) not in options.given.split():
                game.click(scene.marking.place.centre(cell))
    game.wait(4, step=0.5)
    assert game.shows("Perfect!")


def copied(game):
    game.open("Copy the result")
    return clipboard.paste()


def test_a_whole_day_from_home_to_the_chat(launch):
    game = launch()
    game.open("Lines in 40 moves")
    play_lines(game, MONDAY)
    assert game.shows("Perfect!")
    game.open("#next")
    scene = game.shell.scene
    assert scene.view.moves == win_of(MONDAY).cells and scene.snapshot.mine
    game.open("#back")
    game.open("Fleet puzzle")
    solve_fleet(game)
    game.open("#back")
    assert copied(game) == (
        f"Quadrille 2026-12-21 · Lines in 40 moves ★★★ {deal_of(MONDAY).score} points"
        " · Find the win ☆☆☆ · Fleet puzzle ★★★"
    )
    game = launch()
    assert game.shows("1 day in a row") and "6" in game.texts


def test_everyone_gets_the_same_challenges(launch, tmp_path):
    views = []
    for game in (launch(seed=1), launch(seed=2, data_dir=tmp_path / "other", language="zh")):
        challenge_of.cache_clear()
        for part in ("lines", "gomoku", "fleet"):
            game.open(f"#today {part}")
            views.append(game.shell.scene.view)
            game.key("escape", "escape")
    assert views[:3] == views[3:]


def test_a_past_day_is_played_by_keyboard_and_forges_no_streak(launch):
    game = launch()
    game.open("#calendar")
    calendar = game.scene(CalendarScene)
    game.key("ctrl+c")
    assert game.shows("Win a star first.")
    game.key("right", "down", "page down")
    assert calendar.day == MONDAY
    game.key("page up", "up", "left")
    assert calendar.day == date(2026, 11, 13) and game.shows("November 2026")
    game.key("page down", "down", "return")
    play_lines(game, date(2026, 12, 20))
    game.key("escape", "ctrl+c")
    assert clipboard.paste().startswith("Quadrille 2026-12-20 · Lines in 40 moves ★★★")
    assert clipboard.paste().endswith("played later")
    game.key("escape")
    assert not game.shows("in a row") and "3" in game.texts


def test_the_mouse_chooses_any_day_but_a_future_one(launch, monkeypatch):
    monkeypatch.setattr(clipboard, "copy", lambda text: False)
    game = launch()
    game.open("Calendar")
    game.open("22")
    assert game.scene(CalendarScene).day == MONDAY
    game.open("#earlier")
    game.open("30")
    game.open("Fleet puzzle")
    assert game.shows("2026-11-30")
    solve_fleet(game)
    game.open("#back")
    game.open("Copy the result")
    assert game.shows("The clipboard cannot be used") and game.shows("Fleet puzzle ★★★")


def test_midnight_brings_new_challenges_and_spares_the_one_in_play(launch, set_clock):
    game = launch()
    set_clock(21, 23, 58)
    game.open("#today fleet")
    set_clock(22, 0, 5)
    solve_fleet(game)
    game.open("#back")
    assert game.shows("2026-12-21") and game.ui.regions.find("day 2026-12-22")
    game.key("escape")
    game.wait(10, step=1)
    assert game.shows("1 day in a row")
    set_clock(23, 0, 0)
    game.send()
    assert not game.shows("in a row")
    game.open("#today lines")
    assert game.shows("2026-12-23")


def test_release_1s_board_opens_and_its_streak_carries_on(launch):
    game = launch()
    game.send(pygame.Event(pygame.DROPFILE, file=str(BOARD)))
    record = game.shell.scene.record()
    game.shell.store.library.save(None, record, replay(record))
    game = launch()
    assert game.shows("1 day in a row")
    game.open("#today fleet")
    solve_fleet(game)
    game.open("#back")
    assert copied(game).endswith("2 days in a row")
    game.open("20")
    game.open("#board")
    assert game.shows("Board of 2026-12-20") and game.shell.scene.view == replay(record).view(0)
    game.wait(3, step=0.5)
    game.open("Play again")
    assert game.shell.scene.view.options == CLASSIC


def test_only_the_first_try_at_such_a_board_enters_the_top_ten(launch):
    game, ids = launch(), []
    for _ in range(2):
        game.kind("lines").start(new_record("lines", LinesOptions(day=MONDAY), 0))
        game.send()
        play_until(game, lambda scene: scene.view.score, building_move)
        ids.append(game.shell.scene.local.id)
    assert [entry.game_id for entry in game.shell.store.library.top_ten("lines", "cells")] == ids[:1]
