import socket

import pytest

from game.core.record import Player
from game.core.rules import Outcome
from game.net import link
from game.net import messages as wire
from game.net.address import Address
from game.net.client import Finished, Said
from game.rules.catalogue import replay
from game.storage.servers import ServerBook
from game.storage.store import Store
from game.table.table import Offer, Request, Snapshot
from tests.server.rig import NOUGHTS, SMALL_SEA

GAMES = {
    "gomoku": (
        {"options": {"rule": "renju"}},
        list(zip([0, 1] * 5, ["a1", "c1", "a2", "c2", "a3", "c3", "a4", "c4", "a5"], strict=False)),
    ),
    "tic-tac-toe": (NOUGHTS, [(0, "a1"), (1, "b1"), (0, "a2"), (1, "b2"), (0, "a3")]),
    "sea-battle": (
        SMALL_SEA,
        [(1, "a1-a2 f6"), (0, "c3-d3 a6"), (0, "c1"), (1, "c3"), (1, "f1"), (0, "a1"), (0, "a2"), (0, "f6")],
    ),
}


def watch(rig, address=None):
    watcher = rig.window("Eve", address)
    watcher.reaches("connected")
    watcher.client.enter(1, watch=True)
    watcher.sees(bool)
    return watcher


@pytest.mark.parametrize("game", GAMES)
def test_two_play_to_the_end_while_a_third_watches(rig, game):
    rig.serve()
    setup, moves = GAMES[game]
    players, watcher = rig.windows_playing(setup), watch(rig)
    for seat, move in moves:
        assert players[seat].last.my_turn
        assert players[seat].table.record() is None
        players[seat].play(move, *players, watcher)
    for window in (*players, watcher):
        assert [update.cause for update in window.updates] == ["start"] + ["move"] * len(moves)
        assert (window.last.game, window.last.outcome.winner) == (game, 0)
        assert Request.HINT not in window.last.offered
    assert (watcher.last.mine, watcher.last.offered) == ((), ())
    assert watcher.table.record().moves == players[0].table.record().moves
    names = [window.client.name for window in players]
    record = players[0].table.record()
    assert record.players == (Player(names[0]), Player(names[1], remote=True))
    assert record.moves == tuple(moves)
    assert players[0].of(Finished) == [(players[0].table.game_id, record)]


def test_a_rematch_needs_consent_and_swaps_the_seats(rig):
    rig.serve()
    black, white = rig.windows_playing()
    table = black.table
    black.table.request(Request.RESIGN)
    black.sees(lambda last: Request.REMATCH in last.allowed)
    black.table.request(Request.REMATCH)
    assert white.sees(lambda last: Request.ACCEPT in last.allowed).offer == Offer(Request.REMATCH, 0)
    white.table.request(Request.ACCEPT)
    last = black.sees(lambda last: last.outcome is None)
    assert (last.cause, last.seat, last.series, last.to_act) == ("start", 1, (1, 0), (0,))
    assert black.table is table
    assert table.record() is None


def test_when_the_other_leaves_the_last_position_stays(rig):
    rig.serve()
    black, white = rig.windows_playing()
    black.client.leave()
    white.until(lambda: white.client.table is None)
    assert (white.last.outcome, white.last.allowed) == (Outcome(1, "leave"), ())
    assert white.table.record().moves == ((0, "leave"),)
    black.until(lambda: black.client.room is None and black.of(Finished))
    old = white.table
    black.client.enter(1)
    black.until(lambda: black.client.seated)
    for window in (black, white):
        window.client.start()
    assert white.sees(lambda last: last.outcome is None).series == (0, 0)
    assert white.table is not old


@pytest.mark.parametrize("trouble", ["cut", "frozen"])
def test_the_client_returns_by_itself_and_misses_nothing(rig, monkeypatch, trouble):
    if trouble == "frozen":
        monkeypatch.setattr(wire, "PING_SECONDS", 0.05)
        monkeypatch.setattr(wire, "PONG_SECONDS", 1)
        monkeypatch.setattr(link, "ANSWER_SECONDS", 1)
    rig.serve(ping_seconds=0.05, pong_seconds=0.8 if trouble == "frozen" else 10)
    proxy = rig.proxy()
    black, white = rig.windows_playing(addresses=(proxy.address, None))
    watcher = watch(rig, proxy.address)
    far, near = (black, white) if black.client.name == "Ann" else (white, black)
    if far is black:
        black.play("a1", white)
    proxy.mode = trouble
    [away] = near.sees(lambda last: last.away).away
    assert (away.seat, away.seconds > 100) == (far.last.seat, True)
    near.play("h8")
    for window in (far, watcher):
        window.reaches("reconnecting")
    table, proxy.mode = far.table, "open"
    for window in (far, watcher):
        assert window.sees(lambda last: (7, 7) in last.view.moves).cause == "refresh"
    near.sees(lambda last: not last.away)
    far.play("h9", near, watcher)
    assert far.table is table


def test_a_drop_is_noticed_within_ten_seconds():
    assert wire.PING_SECONDS + wire.PONG_SECONDS + 1 < 10


def test_a_restarted_game_takes_its_seat_but_a_second_window_does_not(rig):
    rig.serve(password="secret")
    first, bob = rig.window("Tom", password="secret"), rig.bot("Bob", password="secret")
    first.reaches("connected")
    first.client.enter(1)
    first.client.start()
    first.until(lambda: first.client.seated)
    bob.send("enter", room=1)
    bob.send("start")
    seat = first.sees(bool).seat
    book = ServerBook(rig.folder / "player")
    second = rig.window("Tom", password="secret")
    second.reaches("connected")
    assert (second.client.name, second.client.room, book.interrupted()) == ("Tom2", None, None)
    first.client.close()
    ticket = first.until(book.interrupted)
    assert (ticket.address, ticket.name, book.recent()) == (str(rig.address), "Tom", [str(rig.address)])
    again = rig.window("Tom")
    assert (again.sees(bool).seat, again.last.cause, again.client.name) == (seat, "start", "Tom")
    assert "secret" not in (rig.folder / "player" / "servers.json").read_text()


def test_a_game_told_twice_enters_the_library_once(rig):
    rig.serve()
    black, _ = rig.windows_playing()
    black.table.request(Request.RESIGN)
    black.sees(lambda last: last.outcome)
    black.client.close()
    black.until(ServerBook(rig.folder / "player").interrupted)
    again = rig.window(black.client.name)
    again.sees(bool)
    for window in (black, again):
        store = Store(rig.folder / "player")
        store.library.save(window.table.game_id, window.table.record(), replay(window.table.record()))
        assert store.library.tally("gomoku").played == 1
        store.close()


def test_a_table_that_a_scene_has_closed_can_be_shown_again(rig):
    rig.serve()
    black, white = rig.windows_playing({"clock": wire.TimeControl(300, 3)})
    black.play("h8", white)
    white.table.close()
    first = white.table.poll()
    assert isinstance(first, Snapshot)
    assert (first.cause, first.view.moves, first.clocks.running) == ("start", ((7, 7),), 1)
    assert first.clocks.seconds(1) <= 300 < first.clocks.left[0] + 15


def test_chat_has_unread_marks_and_mute(rig):
    rig.serve()
    window, bob = rig.window(), rig.bot("Bob")
    window.reaches("connected")
    chat = window.client.chat
    bob.send("chat", text="hello", scope="everyone")
    window.until(lambda: chat.unread["everyone"])
    chat.muted.add("Bob")
    bob.send("chat", text="psst", scope="private", to="Tom")
    bob.expect("said", text="psst")
    window.client.say("x" * 301)
    window.client.say("Привіт\ud800", "private", "Bob")
    window.until(lambda: chat.lines("private"))
    assert [line.text for line in window.of(Said)] == ["hello", "Привіт"]
    assert (chat.lines("everyone"), chat.unread["private"]) == ([], 0)
    window.is_refused("chat_too_long")


def test_failures_name_their_cause(rig, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as mute, monkeypatch.context() as patch:
        patch.setattr(link, "ANSWER_SECONDS", 0.1)
        address = Address(port=mute.getsockname()[1])
        assert rig.window(address=address).reaches("failed").cause == "no_answer"
    assert rig.window(address=address).reaches("failed").cause == "refused"
    rig.serve(password="secret")
    window = rig.window(password="wrong")
    assert window.reaches("failed").cause == "wrong_password"
    window.client.retry("secret")
    window.reaches("connected")
    rig.server.command("kick Tom")
    assert window.reaches("failed").cause == "kicked"


def test_a_stopped_room_sends_its_players_to_the_lobby(rig):
    rig.serve()
    black, _ = rig.windows_playing()
    rig.server.command("stop 1")
    black.is_refused("room_closed")
    assert (black.client.room, black.client.table, black.table.record()) == (None, None, None)
    assert not black.last.my_turn
    black.table.submit("h8")
    black.is_refused("game_over")
