from datetime import date, datetime

import pygame
import pytest

from game.progress.events import Finished
from game.scenes.menus import commands
from game.scenes.play import panels
from game.scenes.today.link import open_calendar
from game.ui import theme, widgets, window
from game.ui.layout import Stack
from game.ui.regions import Region
from tools.screens.faults import faults
from tools.screens.today import clock_at

LAPTOP = (1366, 700)


def choose(game, size):
    commands.settings(game.shell)
    game.wait(0.3)
    game.open(f"{size}%")
    game.send()


def pixels_wide(game, text):
    return game.label(text).rect.width * game.ui.scale


def in_sight(game, key):
    region = game.ui.regions.find(key)
    return region.visible.inflate(1, 1).contains(region.rect)


@pytest.fixture
def large(launch):
    game = launch(size=LAPTOP)
    game.shell.change(text_size=150)
    game.send()
    return game


@pytest.mark.parametrize("size", [125, 150])
def test_text_grows_at_once_by_the_chosen_share_and_stays_so(launch, size):
    game = launch("lines", size=LAPTOP)
    before = pixels_wide(game, "New game")
    choose(game, size)
    assert not game.shows("has room for only")
    game.key("escape")
    assert pixels_wide(game, "New game") / before == pytest.approx(size / 100, abs=0.06)
    assert game.app.window.size == LAPTOP
    assert launch(size=LAPTOP).ui.scale == game.ui.scale


def test_the_lines_board_keeps_its_size_and_nothing_needs_scrolling(large):
    large.start("lines")
    assert large.shell.scene.place.area.height * large.ui.scale > 560
    assert all(in_sight(large, key) for key in ("board", "undo", "hint", "resign", "new", "top ten"))
    assert not any(region.wheel for region in large.ui.regions.all)


def test_a_window_too_small_grows_or_says_what_it_has_room_for(launch, monkeypatch):
    game = launch(size=(800, 560))
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1366, 768)])
    choose(game, 150)
    assert game.app.window.size == (1269, 696) and game.ui.text_size == 150
    game.resize((800, 560))
    assert game.shows("This window has room for only 106%.")
    assert game.shell.settings.text_size == 150


@pytest.mark.parametrize("pixels", [(800, 560), (1280, 800), LAPTOP, (1920, 1080), (900, 1400), (2560, 600)])
def test_no_window_has_fewer_units_than_the_tightest_layout(pixels):
    scale = window.scale_for(pixels, 1, 150)
    assert pixels[0] / scale >= 939.99 and pixels[1] / scale >= 514.99


def test_a_page_that_is_too_high_follows_the_focus_the_wheel_and_the_page_keys(large):
    stops = [region.key for region in large.ui.regions.all if region.focusable]
    hidden = [key for key in stops if not in_sight(large, key)]
    assert hidden
    for _stop in stops:
        large.key("tab")
        assert in_sight(large, large.ui.regions.focus)
    large.key("page up", "page up")
    assert not in_sight(large, hidden[-1])
    large.key("page down", "page down")
    assert in_sight(large, hidden[-1])
    large.scroll((5, 300), 20)
    assert not in_sight(large, hidden[-1])


def test_a_label_wraps_or_is_cut_but_never_shrinks(launch):
    ui = launch().ui
    words = "Play from here"
    whole = ui.text(words, pygame.FRect(0, 100, 300, 20), theme.STRONG)
    wrapped = ui.text(words, pygame.FRect(0, 200, whole.width - 8, 44), theme.STRONG)
    assert wrapped.height > 2 * whole.height and not ui.labels[-1].cut
    cut = ui.text(words, pygame.FRect(0, 300, whole.width - 8, 20), theme.STRONG)
    assert cut.height == whole.height and ui.labels[-1].cut


def test_a_name_that_is_cut_is_shown_whole_under_the_pointer(launch):
    game, name = launch(), "W" * 16
    game.shell.change(name=name)
    game.start("lines")
    assert game.label(name).cut
    game.hover(name)
    assert [label.cut for label in game.ui.labels if label.text == name] == [True, False]


def test_buttons_in_a_row_are_equal_until_one_needs_more(launch):
    ui, row = launch().ui, pygame.FRect(0, 0, 310, 44)
    assert [rect.width for rect in widgets.button_row(ui, row, ["Yes", "Not now"])] == [150, 150]
    short, long = widgets.button_row(ui, row, ["Yes", "Find a much better move"])
    assert long.width > ui.text_width("Find a much better move", theme.STRONG) + 16 > short.width
    assert long.right == pytest.approx(310)


def test_a_control_out_of_reach_or_over_another_is_a_fault(launch):
    ui = launch().ui
    ui.layer("test")
    rows = Stack(pygame.FRect(0, 730, 200, 70))
    widgets.button(ui, "one", rows.top(44, -10), "One", print)
    widgets.button(ui, "two", rows.top(44), "Two", print)
    ui.add(Region("lid", pygame.FRect(0, 730, 200, 30)))
    assert list(faults(ui)) == [
        "out of reach: 'two'",
        "overlap: the buttons 'one' and 'two'",
        "out of reach: 'one' is under 'lid'",
    ]


def test_the_calendar_shows_a_month_of_six_weeks_and_its_buttons_at_once(large):
    with clock_at(datetime(2027, 5, 31, 12)):
        solved = Finished.puzzle("gomoku", "any", False, challenge="daily/2027-05-04/gomoku", stars=2)
        large.shell.progress.finish(solved)
        open_calendar(large.shell, date(2027, 5, 3))
        large.send()
        for key in ("day 2027-05-01", "day 2027-05-31", "play", "copy"):
            assert large.ui.bounds.contains(large.ui.regions.find(key).rect), key
        assert large.texts.count("2") == 2  # The second of May, and the fourth's stars.


@pytest.mark.parametrize(
    ("part", "text"), [("lines", "40 moves left"), ("gomoku", "You"), ("fleet", "Water")]
)
def test_a_challenge_keeps_what_play_needs_in_sight(large, part, text):
    open_calendar(large.shell, date(2026, 12, 21), part)
    large.wait(0.3)
    assert large.label(text).rect.bottom < large.ui.regions.find("hint").rect.top
    words = [word.rstrip("s") for word in large.shell.scene.title.split()]
    assert len(words) == len(set(words))


def test_both_players_cards_are_whole_in_a_challenge(large, monkeypatch):
    cards = []
    monkeypatch.setattr(panels, "draw_player", lambda ui, rect, *rest: cards.append(rect))
    large.resize((1270, 696))
    open_calendar(large.shell, date(2026, 12, 21), "gomoku")
    large.wait(0.3)
    assert cards[-1].bottom <= large.ui.regions.find("hint").rect.top - 14 + 0.5
