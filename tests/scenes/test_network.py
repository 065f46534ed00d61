"""The window on a real server, with friends who have no window."""

import socket
from contextlib import ExitStack

import pytest

from game.net.address import Address
from game.net.client import Setup
from game.rules.in_a_row.game import PASSES
from game.scenes.home import Home
from game.scenes.network import entry
from game.scenes.network.duel import DuelScene
from game.scenes.network.lobby import LobbyScene
from game.scenes.network.waiting import WaitingScene
from game.scenes.network.wording import log_line
from game.server import log
from game.table.table import Request
from tests.server.conftest import rig
from tools.screens.network import Friends, host

__all__ = ["rig"]

NOUGHTS = Setup("tic-tac-toe", {"width": 3, "height": 3, "length": 3})


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def game(launch):
    return launch(size=(1000, 700))


@pytest.fixture
def serve(rig):
    def start(**options):
        rig.serve(**options)
        return rig

    return start


def arrive(game, server, stack):
    entry.join(game.shell, server.address)
    game.until(lambda: game.shows("Connected as Tom"))
    return Friends(game, server.address, stack)


def duel(game, server, stack):
    friends = arrive(game, server, stack)
    ann = friends.add("Ann")
    game.shell.session.client.create(NOUGHTS)
    return friends, ann, friends.begin(ann)


def test_a_whole_game_enters_the_library_and_a_rematch_swaps_the_sides(game, serve, stack):
    friends, ann, scene = duel(game, serve(), stack)
    seat = scene.play.snapshot.seat
    assert game.shows("Room 1") and not game.shows("Hint")
    friends.play(ann, "a1 b1 a2 b2 a3")
    game.wait(1.5)
    assert game.shows("You win!" if seat == 0 else "You lose")
    [record] = game.shell.store.library.finished("tic-tac-toe", 5)
    assert [move.text for move in record.moves] == ["a1", "b1", "a2", "b2", "a3"]
    assert [one.verdict for one in game.shell.progress.history().results.values()] == [("won", "lost")[seat]]
    ann.table.request(Request.REMATCH)
    friends.until(lambda: game.shows("Ann offers a rematch."))
    game.click("Accept")
    friends.until(lambda: not scene.play.snapshot.outcome)
    assert scene.play.snapshot.seat == 1 - seat


def test_leaving_asks_first_and_loses(game, serve, stack):
    friends, _, _ = duel(game, serve(), stack)
    for way in ("escape", "ctrl+n", "ctrl+q"):
        game.key(way)
        assert game.shows("You will lose this game.")
        game.key("return")
        assert game.shell.running and game.shell.session.playing
    game.key("escape")
    game.open("Leave")
    friends.until(lambda: isinstance(game.shell.scene, LobbyScene))
    [record] = game.shell.store.library.finished("tic-tac-toe", 5)
    assert record.players[record.moves[-1].seat].name == "Tom"


def test_going_home_from_a_game_keeps_the_lost_game_in_the_library(game, serve, stack):
    friends, ann, _ = duel(game, serve(), stack)
    friends.play(ann, "a1 b1")
    game.open("#logo")
    game.open("Leave")
    friends.until(lambda: isinstance(game.shell.scene, Home))
    assert game.shell.session is None
    assert len(game.shell.store.library.finished("tic-tac-toe", 5)) == 1


def test_a_closed_window_returns_to_its_seat_by_itself(launch, serve, stack):
    game, server = launch(), serve()
    friends, ann, _ = duel(game, server, stack)
    friends.play(ann, "a1 b1")
    game.shell.quit()
    game.shell.session.close()
    game = launch()
    entry.return_to_seat(game.shell)
    game.until(lambda: isinstance(game.shell.scene, DuelScene))
    assert game.scene(DuelScene).play.view.moves == ((0, 2), (1, 2))


def test_the_win_can_be_claimed_from_a_player_who_stays_away(game, serve, stack):
    friends, ann, _ = duel(game, serve(hold_seconds=0.2), stack)
    ann.close()
    friends.until(lambda: game.shows("Claim the win"))
    game.click("Claim the win")
    friends.until(lambda: game.shows("You win!") and game.shows("Stay in the room"))
    game.open("Stay in the room")
    assert isinstance(game.shell.scene, WaitingScene) and game.shows("Wait, or pick a computer")


def test_a_typed_number_makes_a_room_and_a_full_one_can_be_watched(game, serve, stack):
    friends = arrive(game, serve(), stack)
    for name in ("Ann", "Bob"):
        friends.add(name).enter(3, NOUGHTS)
    friends.until(lambda: game.shows("Ann against Bob"))
    game.click("#number")
    game.type("3")
    game.key("return")
    friends.until(lambda: game.shows("Room 3 is full"))
    game.click("Watch")
    friends.until(lambda: game.shows("You are watching."))
    game.key("escape")
    friends.until(lambda: isinstance(game.shell.scene, LobbyScene))
    game.click("#number")
    game.type("42")
    game.key("return")
    friends.until(lambda: game.shows("Room 42") and game.shows("Wait, or pick a computer"))


def test_chat_during_play_is_marked_unread_fires_no_shortcut_and_can_be_muted(game, serve, stack):
    friends, ann, _ = duel(game, serve(), stack)
    ann.say("{0} <b>Привіт 你好", "private", "Tom")
    friends.until(lambda: game.shows("Ann: {0} <b>Привіт 你好"))
    game.key("c")
    game.key("m")
    game.type("m")
    game.key("return")
    friends.until(lambda: len(ann.chat.lines("private")) == 2)
    assert ann.chat.lines("private")[-1].text == "m" and game.shell.settings.music_on
    assert game.shell.session.chat.unread == 0
    game.open("#person Ann")
    game.click("#mute")
    game.key("escape")
    assert not game.shows("Привіт")


def test_each_failure_names_its_cause_and_retry_takes_a_password(game, serve):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = Address(port=unused.getsockname()[1])
        entry.join(game.shell, address)
        game.until(lambda: game.shows("The connection was refused"))
    assert game.shows(str(address)) and game.shows("Retry") and game.shows("Exit")
    game.key("escape")
    entry.join(game.shell, serve(password="sesame").address)
    game.until(lambda: game.shows("This server asks for a password."))
    for typed, shown in (("guess", "The password is wrong."), ("sesame", "Connected as Tom")):
        game.type(typed)
        game.key("return")
        game.until(lambda: game.shows(shown))  # noqa: B023


def test_a_set_up_for_the_network_hosts_its_room_and_a_busy_port_is_told(game, serve, stack):
    game.open("#options gomoku")
    for target in ("Network", "Renju", "Create room"):
        game.open(target)
    game.click("#port")
    game.key("ctrl+a")
    game.type(str(serve().address.port))
    game.key("return")
    game.until(lambda: game.shows("is in use"))
    game.key("ctrl+a")
    game.type("0")
    game.key("return")
    game.until(lambda: isinstance(game.shell.scene, WaitingScene))
    assert game.shows("Gomoku · Renju") and game.shows("127.0.0.1:")


def test_the_address_is_said_to_be_copied_only_if_it_is(game, stack, monkeypatch):
    game.open("#friends")
    host(game, stack)
    with monkeypatch.context() as broken:
        broken.setattr("pygame.scrap.put_text", lambda text: None)
        game.click("#copy")
    assert game.shows("The clipboard cannot be used")
    game.click("#copy")
    assert game.shows("The address is copied.")


def finished_duel(game, server, stack):
    friends, ann, scene = duel(game, server, stack)
    friends.play(ann, "a1 b1 a2 b2 a3")
    game.wait(1.5)
    return friends, ann, scene


def test_chat_and_a_rematch_reach_a_player_who_is_looking_back(game, serve, stack):
    friends, ann, scene = finished_duel(game, serve(), stack)
    scene.play.kind.replay(scene.record())
    ann.say("again?")
    friends.until(lambda: game.shows("Ann: again?"))
    game.open("#logo")
    assert game.shows("You will give up your seat in room 1.")
    game.key("escape")
    ann.table.request(Request.REMATCH)
    friends.until(lambda: game.shows("Ann offers a rematch."))
    game.click("Accept")
    friends.until(lambda: game.shell.scene is scene and not scene.play.snapshot.outcome)
    ann.table.request(Request.DRAW)
    friends.until(lambda: game.shows("Ann offers a draw."))
    game.key("ctrl+return")
    friends.until(lambda: game.shows("By agreement"))


def test_asking_twice_before_the_server_answers_makes_one_offer_and_no_refusal(game, serve, stack):
    friends, _ann, scene = duel(game, serve(), stack)
    table, sent = scene.table, []
    send, pump = table._send, table._pump
    table._send, table._pump = lambda message: sent.append(message) or send(message), lambda: None
    for _ in range(2):
        scene.play.request(Request.DRAW)
    table._pump = pump
    friends.until(lambda: game.shows("You have offered a draw."))
    assert [message.request for message in sent] == [Request.DRAW]
    scene.play.request(Request.DRAW)
    assert len(sent) == 2


def test_a_player_who_comes_back_to_the_room_can_be_played_again(game, serve, stack):
    friends, ann, _ = finished_duel(game, serve(), stack)
    ann.leave()
    friends.until(lambda: game.shows("The other player has left the room."))
    ann.enter(1)
    friends.until(lambda: game.shows("Start") and game.shows("Ann"))


def test_a_guest_is_told_that_the_server_has_stopped(game, serve, stack):
    server = serve()
    arrive(game, server, stack)
    server.stop()
    game.until(lambda: game.shows("The server has stopped."))


def test_a_tournament_says_why_it_has_no_undo(game, serve, stack):
    server = serve()
    friends = arrive(game, server, stack)
    friends.add("Ann")
    for order in ("open tic-tac-toe", "add Ann", "add Tom", "start"):
        server.server.command(f"tournament {order}")
    friends.until(lambda: isinstance(game.shell.scene, DuelScene))
    game.click("#undo")
    game.until(lambda: game.shows("A tournament has no take-backs or rematches."), patience=5)


@pytest.mark.parametrize("reason", [PASSES, "score"])
def test_the_hosts_log_has_words_for_how_a_game_ended(reason):
    line = log_line({}, log.entry("game_drawn", room=1, first="Ann", second="Bob", reason=reason))
    assert line.endswith({PASSES: "(two passes)", "score": "(on points)"}[reason])


def test_a_waiting_player_is_not_told_of_being_alone_while_another_waits(game, serve, stack):
    friends, alone = arrive(game, serve(), stack), "Nobody else is looking for this game just now."
    game.shell.session.client.create(NOUGHTS)
    friends.until(lambda: isinstance(game.shell.scene, WaitingScene))
    game.click("#start")
    friends.until(lambda: game.shows(alone))
    friends.add("Ann").create(NOUGHTS)
    friends.until(lambda: len(game.shell.session.client.lobby.rooms) == 2)
    assert not game.shows(alone) and game.shows("Waiting for the other player…")
