"""Challenges, the quick game and hosting, in the window."""

import multiprocessing
import time
from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from game.ai.cast import Rival
from game.net.client import Setup, TimeControl
from game.net.messages import Arrange, Challenge, Reply
from game.scenes.home import Home
from game.scenes.network import entry
from game.scenes.network.duel import DuelScene
from game.scenes.network.lobby import LobbyScene
from game.scenes.network.waiting import WaitingScene
from game.table.table import Request
from tests.scenes.test_network import NOUGHTS, arrive, finished_duel
from tests.server.conftest import rig
from tests.server.test_cast import in_process
from tools.screens.network import host

__all__ = ["in_process", "rig"]


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def game(launch):
    return launch(size=(1000, 700))


def test_a_challenge_is_sent_withdrawn_declined_muted_and_accepted(game, rig, stack):
    rig.serve()
    friends = arrive(game, rig, stack)
    ann, bob = friends.add("Ann"), friends.add("Bob")
    friends.until(lambda: game.shows("Bob has come") and game.ui.regions.find("person Bob"))
    for target in ("#person Ann", "#other game", "#game sea-battle", "#play"):
        game.open(target)
    friends.until(lambda: ann.challenges.received and game.shows("Waiting for Ann…"))
    assert ann.challenges.received[0].setup.game == "sea-battle"
    game.open("Withdraw")
    friends.until(lambda: not ann.challenges.received)
    for target in ("#person Ann", "#challenge"):
        game.open(target)
    friends.until(lambda: ann.challenges.received)
    ann.ask(Reply("Tom", False))
    friends.until(lambda: game.shows("Ann has declined."))
    game.shell.session.client.chat.muted.add("Ann")
    for friend in (ann, bob):
        friend.ask(Challenge("Tom", NOUGHTS))
        friends.until(lambda: friend.challenges.sent)  # noqa: B023 - called at once
    friends.until(lambda: game.shows("Bob challenges you"))
    game.open("Accept")
    friends.until(lambda: isinstance(game.shell.scene, DuelScene) and bob.table)


def test_a_quick_game_with_nobody_offers_a_rival(game, rig, stack):
    rig.serve()
    friends = arrive(game, rig, stack)
    game.open("Quick game")
    friends.until(lambda: game.shows("Play: Chick"))
    friends.add("Ann")
    friends.until(lambda: game.ui.regions.find("person Ann"))


def test_the_fleet_on_the_screen_counts_when_the_placing_time_ends(game, rig, stack):
    rig.serve()
    friends = arrive(game, rig, stack)
    game.shell.session.client.create(Setup("sea-battle", clock=TimeControl(60)))
    play = friends.begin(friends.add("Ann")).play
    shown = set(play.placing.editor.ships)
    assert game.shows("Placing time")
    play.snapshot = replace(play.snapshot, clocks=replace(play.snapshot.clocks, placing=1))
    friends.until(lambda: play.placing is None)
    assert set(play.view.fields[play.snapshot.seat].fleet) == shown


def test_the_clock_is_changed_after_a_game(game, rig, stack):
    rig.serve()
    friends, ann, _ = finished_duel(game, rig, stack)
    game.open("Change the game")
    game.click("#clock")
    game.open("Change")
    friends.until(lambda: isinstance(game.shell.scene, WaitingScene) and ann.room.setup.clock)
    assert ann.room.setup.clock == TimeControl(300, 3)
    assert ann.room.setup.options["width"] == 3


def test_a_change_to_a_game_that_the_rival_does_not_play_offers_the_others(game, rig, stack, in_process):
    rig.serve()
    friends, client = arrive(game, rig, stack), game.shell.session.client
    client.create(Setup("gomoku"))
    client.invite(Rival.FROG)
    client.start()
    friends.until(lambda: isinstance(game.shell.scene, DuelScene))
    client.table.request(Request.RESIGN)
    friends.until(lambda: client.room.stage != "playing")
    client.ask(Arrange(Setup("sea-battle")))
    friends.until(lambda: client.room.setup.game == "sea-battle" and not client.room.full)
    assert isinstance(game.shell.scene, WaitingScene)


def test_an_entrant_is_warned_before_going_home(game, rig, stack):
    rig.serve()
    rig.server.command("tournament open gomoku")
    friends, client = arrive(game, rig, stack), game.shell.session.client
    friends.until(lambda: game.shows("Enter"))
    game.open("Enter")
    friends.until(lambda: client.tournament_news.has(client.name))
    game.open("#logo")
    assert game.shows("A round that you miss is lost.")
    game.open("Leave")
    assert isinstance(game.shell.scene, Home)


def test_a_watcher_can_look_back_and_the_lobby_names_the_winner(game, rig, stack):
    rig.serve()
    friends = arrive(game, rig, stack)
    ann, bob = friends.add("Ann"), friends.add("Bob")
    for friend in (ann, bob):
        friend.enter(1, NOUGHTS)
        friend.start()
    friends.until(lambda: game.shows("Ann against Bob") or game.shows("Bob against Ann"))
    game.open("Watch")
    friends.until(lambda: isinstance(game.shell.scene, DuelScene) and bob.table)
    bob.table.request(Request.RESIGN)
    friends.until(lambda: game.ui.regions.find("review"))
    assert game.shell.store.library.finished("tic-tac-toe", 5) == []
    game.key("escape")
    friends.until(lambda: game.shows("Ann beat Bob"))


def test_hosting_outlasts_the_lobby_a_crash_and_the_window_until_it_is_stopped(launch, stack):
    game = launch()
    game.open("#friends")
    others = set(multiprocessing.active_children())
    friends = host(game, stack)
    [server] = set(multiprocessing.active_children()) - others
    ann = friends.add("Ann")
    game.open("#logo")
    friends.until(lambda: game.shows("Your server · 1"))
    assert isinstance(game.shell.scene, Home)
    server.kill()
    friends.until(lambda: ann.status.state == "reconnecting")
    friends.until(lambda: ann.status.state == "connected" and game.shows("Your server · 1"))
    game.key("ctrl+q")
    game.open("Stop")
    assert not game.shell.running
    game.shell.hosting.close()

    game = launch()
    entry.return_to_seat(game.shell)
    game.until(lambda: game.shows("Your server · 1"))
    game.open("#bar lobby")
    game.until(lambda: isinstance(game.shell.scene, LobbyScene) and game.ui.regions.find("person Ann"))
    for target in ("#person Ann", "#kick", "Remove", "#server"):
        game.open(target)
    game.until(lambda: game.shows("Let back in"))
    game.open("Let back in")
    game.until(lambda: game.shows("Ann may come back"))
    game.open("Stop hosting")
    game.until(lambda: game.shell.hosting is None)
    entry.return_to_seat(game.shell)
    assert game.shell.hosting is None


def test_a_server_with_a_password_comes_back_only_by_asking_and_asks_once(game):
    game.shell.change(hosted="127.0.0.1:1", hosted_with_password=True, hosted_at=time.time())
    entry.return_to_seat(game.shell)
    game.wait(0.3)
    assert game.shows("Host again") and game.shell.hosting is None
    game.key("escape")
    entry.return_to_seat(game.shell)
    assert isinstance(game.shell.scene, Home)
