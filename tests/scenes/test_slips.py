"""A slip of the hand costs nothing."""

import pygame
import pytest
from pygame.event import Event

from game.scenes.home import Home
from game.scenes.library.link import open_library
from game.table.table import Request
from game.ui import slips
from tests.scenes.test_network import arrive, duel, game, rig, serve, stack
from tests.server.rig import until
from tools import monkey
from tools.screens.network import host

__all__ = ["game", "rig", "serve", "stack"]

NOUGHTS = {"opponent": "person", "width": 3, "height": 3, "length": 3}


def with_a_card_over_delete(launch):
    """One stored game, whose card at Home opens Your games, with Delete in the same corner."""
    game = launch("tic-tac-toe", setup=NOUGHTS)
    game.click(game.shell.scene.place.centre((1, 1)))
    game.shell.resume = lambda _: open_library(game.shell)
    game.open("Home")
    return game


def stored(game):
    return game.shell.store.library.shelf.ids(tuple(game.shell.games))


@pytest.mark.parametrize("gap", [0.1, 0.42, 0.8])
def test_the_second_click_does_not_reach_the_screen_that_the_first_opened(launch, gap):
    game = with_a_card_over_delete(launch)
    game.click((1180, 728))
    game.send(dt=gap)
    assert game.ui.regions.find("delete").rect.collidepoint(1180, 728)
    game.click((1182, 729))
    assert len(stored(game)) == 1
    game.send(dt=1)
    game.click((1182, 729))
    assert stored(game) == []


def test_nor_a_button_that_took_anothers_place(game, serve, stack):
    friends = arrive(game, serve(), stack)
    game.shell.session.client.enter(5)
    friends.until(lambda: game.shows("Wait, or pick a computer"))
    start = game.locate("Start")
    game.click(start)
    until(lambda: game.send(dt=0) or game.shows("Not yet"))  # The game's clock stands.
    game.click(start)
    game.shell.session.client.say("done", "room")
    friends.until(lambda: game.shows("done"))
    assert game.shows("Not yet")


def test_a_sentence_at_a_board_plays_no_move_and_leaves_the_music(launch):
    game = launch("tic-tac-toe", setup=NOUGHTS)
    game.write("go home Tim")
    assert game.shell.scene.view.moves == () and game.shell.settings.music_on
    game.wait(1.2)
    game.key("m")
    assert not game.shell.settings.music_on


def test_a_move_leaves_the_keyboard_with_the_chat(game, serve, stack):
    friends, ann, scene = duel(game, serve(), stack)
    ann.table.request(Request.DRAW)
    friends.until(lambda: game.shows("Ann offers a draw."))
    game.write("a draw")
    game.wait(1.2)
    game.key("c")
    scene.play.submit = lambda *_: None
    game.click(scene.play.place.centre((0, 1)))
    game.write("no way")
    game.key("return")
    friends.until(lambda: [line.text for line in ann.chat.lines("room")] == ["no way"])
    assert scene.play.snapshot.outcome is None
    game.key("ctrl+return")
    friends.until(lambda: scene.play.snapshot.outcome)
    assert scene.play.snapshot.outcome.reason == "draw"


def test_what_is_typed_in_the_lobby_goes_to_its_chat(game, serve, stack):
    arrive(game, serve(), stack)
    game.write("maybe")
    assert "maybe" in game.texts and game.shell.settings.music_on


def test_the_hosts_close_button_asks_once(game, stack):
    game.open("#friends")
    friends = host(game, stack)
    friends.add("Ann")
    friends.until(lambda: game.shows("Ann"))
    game.send(Event(pygame.WINDOWCLOSE), Event(pygame.QUIT))
    game.send(dt=0.5)
    assert game.shell.running and game.shows("Stop hosting?") and len(game.shell.overlays) == 1
    game.click("Stop")
    assert not game.shell.running


def test_a_guests_window_closes_at_once(game, serve, stack):
    duel(game, serve(), stack)
    game.send(Event(pygame.QUIT))
    assert not game.shell.running


def test_the_speaker_silences_everything(launch):
    game = launch()
    audio = game.ui.audio
    audio.open()
    game.click("#speaker")
    game.wait(0.5)
    pygame.mixer.stop()
    audio.play("win")
    assert not pygame.mixer.get_busy() and not pygame.mixer.music.get_busy()
    assert game.shell.settings.music_on
    game.click("#speaker")
    game.wait(0.5)
    audio.play("win")
    assert pygame.mixer.get_busy() and pygame.mixer.music.get_busy()


@pytest.mark.parametrize("name", ["lines", "gomoku", "tic-tac-toe", "sea-battle", "lines-together"])
def test_every_game_has_a_labelled_way_home(launch, name):
    game = launch(name)
    game.click("Home")
    game.scene(Home)


def test_so_has_the_result_card(launch):
    game = launch("tic-tac-toe", setup=NOUGHTS)
    for cell in ((0, 0), (1, 0), (0, 1), (1, 1), (0, 2)):
        game.open(game.shell.scene.place.centre(cell))
    game.wait(2)
    game.click("#home")
    game.scene(Home)


def test_the_monkey_notices_a_slip_that_costs_a_game(launch, monkeypatch):
    game = with_a_card_over_delete(launch)
    monkeypatch.setattr(slips, "_SLOWEST_DOUBLE_CLICK", 0)
    game.ui.regions.all[:] = [region := game.ui.regions.find("card tic-tac-toe")]
    region.rect = pygame.FRect(1170, 718, 20, 20)
    with pytest.raises(AssertionError, match="A double click led to Shelf"):
        monkey.Monkey(game, 1).double_click()
