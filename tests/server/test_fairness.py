"""One player cannot hurt the others."""

import gc
import sqlite3
import threading
import time
import tracemalloc
import weakref
from contextlib import closing
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.record import Move
from game.net import messages as wire
from game.net.text import clean_name
from game.rules.catalogue import new_record
from game.rules.lines_together import TogetherOptions
from game.server import courier, pace, team
from game.server.crowding import Kept, room_to_close, save_to_delete
from game.server.limits import Limits, PlayerAllowances, Rate, origin_of
from game.server.peer import Peer
from game.server.saves import Saves
from tests.server.rig import NOUGHTS, PATIENCE, TOGETHER, until

LONG = "1" * 16
ONCE = Rate(0.001, 1)


@pytest.fixture
def long_save(rig):
    """The port of a version 1 file with a save of 10,001 commands, in which Ann ends one step up."""
    port, path = rig.place_sample()
    steps = [Move(0, f"{tick} {('up', 'down')[tick % 2]}") for tick in range(9999)]
    record = new_record("lines-together", TogetherOptions(), 1)
    record = replace(record, moves=(Move(0, "0 join Ann"), *steps, Move(0, "9999 mark c4")))
    about = wire.SavedGame(LONG, ("Ann",), 0, 0, TogetherOptions(), False)
    with closing(sqlite3.connect(path)) as connection, connection:
        values = (LONG, wire.encode(about), wire.encode(record))
        connection.execute("INSERT INTO kept VALUES (NULL, ?, ?, ?)", values)
    return port


def drop(rig, bot):
    seen = len(rig.logged("dropped") + rig.logged("left"))
    bot.connection.close()
    until(lambda: len(rig.logged("dropped") + rig.logged("left")) > seen)


def test_other_rooms_play_while_a_save_is_replayed(rig, long_save, monkeypatch):
    rig.serve(port=long_save)
    black, white = rig.bots_playing(room=7)
    replay, begun, played = team._replay, threading.Event(), threading.Event()

    def last_until_played(host, log):
        yield from replay(host, log)
        begun.set()
        while not played.is_set():
            yield

    monkeypatch.setattr(team, "_replay", last_until_played)
    eve = rig.bot("Eve")
    eve.send("resume", id=LONG)
    eve.send("act", command="down", serial=1)
    try:
        assert begun.wait(PATIENCE)
        black.play("h8", white)
        assert rig.bot("Sam").open({}) == 3
    finally:
        played.set()
    assert eve.expect("world")["view"]["agents"][0]["cell"] == [8, 17]
    eve.expect("change", done=1)


def test_a_window_resumes_one_save_at_a_time(rig, long_save):
    rig.serve(port=long_save)
    client = (window := rig.window()).client
    window.reaches("connected")
    client.resume("0" * 16)
    window.is_refused("no_such_save")
    client.resume(LONG)
    client.resume("0" * 16)
    assert client.resuming == LONG
    window.sees(bool)
    assert not client.resuming


def test_a_long_game_is_whole_after_saving_and_a_restart(rig, long_save):
    rig.serve(port=long_save)
    eve = rig.bot("Eve")
    eve.send("resume", id=LONG)
    eve.send("act", command="down", serial=1)
    eve.expect("change", done=1)
    eve.send("save")
    eve.expect("saved")
    rig.stop()
    rig.serve(port=long_save)
    (sam := rig.bot("Sam")).send("resume", id=LONG)
    for bot in (sam, rig.bot("", token=eve.token)):
        assert [agent["cell"] for agent in bot.expect("world")["view"]["agents"][:2]] == [[8, 17], [10, 1]]


def test_a_resumed_and_dropped_room_holds_little_and_soon_nothing(rig, long_save):
    rig.serve(port=long_save, hold_seconds=0.05)
    hub, eve = rig.server._hub, rig.bot("Eve")
    gc.disable()
    tracemalloc.start()
    try:
        eve.send("resume", id=LONG)
        eve.expect("world")
        assert tracemalloc.get_traced_memory()[0] < 400_000  # The moves alone take 1.1 MB as objects.
        tracemalloc.stop()
        room = weakref.ref(hub.rooms[3])
        eve.connection.close()
        until(lambda: room() is None)
    finally:
        tracemalloc.stop()
        gc.enable()
    assert LONG in [save["id"] for save in rig.bot("Ann").teams()["saved"]]


def test_a_message_to_many_is_sent_over_several_turns_of_the_loop(rig, monkeypatch):
    monkeypatch.setattr(courier, "_SENDING_SECONDS", 0)
    rig.serve(lobby_seconds=99)
    bots, write, order = [rig.bot("Ann") for _ in range(3)], Peer.write, []
    bots[-1].expect("lobby")

    def noted(peer, data):
        order.append("write")
        peer.loop.call_soon(order.append, "turn")
        write(peer, data)

    monkeypatch.setattr(Peer, "write", noted)
    bots[0].send("chat", text="hi", scope="everyone")
    for bot in bots:
        bot.expect("said", text="hi")
    assert order[:5] == ["write", "turn", "write", "turn", "write"]


def test_in_a_crowd_the_moves_of_several_rooms_share_a_commit(rig, monkeypatch):
    rig.serve(lobby_seconds=99)
    rooms, batches, write = [rig.bots_playing(NOUGHTS, room) for room in (1, 2)], [], Saves._write
    monkeypatch.setattr(
        Saves, "_write", lambda saves, file: (batches.append(len(saves._rows)), write(saves, file))
    )
    for first, _ in rooms:
        first.teams()  # All that was due before has been sent.
    monkeypatch.setattr(courier, "_CROWD", 3)
    monkeypatch.setattr(courier, "_GATHERING_SECONDS", 999)
    for first, _ in rooms:
        first.send("play", move="a1", revision=first.state["revision"])
    until(lambda: len(rig.server._hub._unsaved) == 2)
    assert not batches
    rig.stop()
    for _, second in rooms:
        second.expect("state", cause="move")
    assert batches[0] == 2


def test_time_that_the_server_stood_still_is_charged_to_nobody(rig, monkeypatch):
    rig.serve()
    black, white = rig.bots_playing(NOUGHTS | {"clock": {"seconds": 60}})
    # The server's clock leaps, as it does when its process has been stopped for a while.
    leap = SimpleNamespace(monotonic=lambda: time.monotonic() + 100, perf_counter=time.perf_counter)
    monkeypatch.setattr(pace, "time", leap)
    assert black.expect("state", cause="refresh")["clock"]["running"] == 0
    black.play("a1", white)
    assert black.state["outcome"] is None
    assert 40_000 < black.state["clock"]["left_ms"][0] < 60_000


def test_an_allowance_outlasts_a_reconnection(rig):
    rig.serve(new_rooms=ONCE, chat=ONCE, inquiries=ONCE, saves=ONCE)
    eve = rig.bot("Eve")
    eve.open(TOGETHER)
    for kind, fields, answer in (
        ("save", {}, "saved"),
        ("chat", {"text": "hi"}, "said"),
        ("inquire", {}, "teams"),
    ):
        eve.send(kind, **fields)
        eve.expect(answer)
        drop(rig, eve)
        eve = rig.bot("Eve", token=eve.token)
        assert eve.refusal(kind, **fields) == "too_fast"
    eve.send("leave")
    drop(rig, eve)
    assert rig.bot("EVE").refusal("create", setup={}) == "too_fast"
    assert rig.bot("Ann").open({})


def test_new_names_share_an_allowance_that_suits_a_club():
    def opened(origin):
        for number in range(100):
            try:
                allowances.spend("new_rooms", origin, str(number))
            except Refusal:
                return number
        return 100

    allowances = PlayerAllowances(Limits(new_rooms=Rate(0.001, 5)))
    assert [opened(origin) for origin in ("192.0.2.1", "192.0.2.2", "127.0.0.1")] == [40, 40, 100]
    hosts = ("2001:db8::1", "2001:db8::2:3%eth0", "2001:db8:0:1::1", "::ffff:192.0.2.1", "::1")
    assert [origin_of(host) for host in hosts] == ["2001:db8::", "2001:db8::", "2001:db8:0:1::", *hosts[3:]]


def test_a_flood_of_saves_pushes_out_only_its_own(rig):
    rig.serve(saved_games_an_address=4)
    ann = rig.bot("Ann")
    for bot in (ann, *(rig.bot("Eve") for _ in range(8))):
        bot.open(TOGETHER)
        bot.send("save")
        bot.expect("saved")
    rig.stop()
    rig.serve(port=rig.address.port)
    assert sorted(save["names"][0] for save in rig.bot("Sam").teams()["saved"]) == [
        "Ann",
        "Eve",
        "Eve2",
        "Eve8",
    ]


def kept(origin, played, day=0):
    return Kept(wire.SavedGame(LONG, ("Ann",), 0, day * 86400, TogetherOptions(), False), origin, played)


@pytest.mark.parametrize(
    ("saves", "new", "goes"),
    [
        ([kept("a", 1), kept("a", 1), kept("a", 1)], kept("b", 1), None),
        ([kept("a", 0), kept("b", 9), kept("b", 7), kept("b", 8)], kept("b", 9), 2),
        ([kept("a", 0), kept("a", 0), kept("a", 0), kept("c", 0), kept("b", 9)], kept("b", 9), 4),
        ([kept("c", 0), kept("c", 0), kept("a", 5), kept("a", 3), kept("a", 4)], kept("b", 1), 3),
        ([kept("a", 9), kept("a", 1, 91), kept("a", 1, 91)], kept("a", 1, 91), 0),
        ([kept("a", 9), kept("a", 0, 91), kept("a", 1, 91)], kept("a", 1, 91), 1),
    ],
)
def test_which_save_gives_way(saves, new, goes):
    spare = save_to_delete(saves, new, Limits(saved_games=5, saved_games_an_address=3))
    assert spare is (None if goes is None else saves[goes])


def test_no_played_game_gives_way_to_an_untouched_one():
    with pytest.raises(Refusal, match="too_many_saves"):
        save_to_delete([kept("a", 1)], kept("a", 0), Limits(saved_games_an_address=1))


def test_a_flood_of_rooms_pushes_out_only_its_own(rig):
    rig.serve(rooms=6, deserted_rooms=3, hold_seconds=0)
    black, white = rig.bots_playing()
    black.play("h8", white)
    for bot in (black, white):
        drop(rig, bot)
    for _ in range(8):
        (eve := rig.bot("Eve")).open(TOGETHER)
        drop(rig, eve)
    assert rig.bot("Sam").expect("lobby")["room_count"] == 3
    assert rig.bot("", token=white.token).expect("state")["view"]["moves"] == [[7, 7]]


class Room:
    def __init__(self, origin, at_stake=1, deserted_for=None):
        self.origin, self.at_stake, self.deserted_for = origin, at_stake, deserted_for


HOME, CLUB, PROXY = "192.0.2.1", "192.0.2.2", "127.0.0.1"


@pytest.mark.parametrize(
    ("rooms", "origin", "goes"),
    [
        ([Room(CLUB)] * 3, CLUB, None),
        ([Room(HOME, 0, 999), Room(CLUB, 1, 5), Room(CLUB, 1, 6)], CLUB, "too_many_rooms"),
        ([Room(HOME, 0, 999), Room(CLUB, 5, 999), Room(CLUB, 2, 999)], CLUB, 2),
        ([Room(PROXY, 1, 999), Room(PROXY, 1, 999)], PROXY, None),
        ([Room(HOME, 0, 999), Room(HOME), Room(HOME), Room(CLUB)], CLUB, "too_many_rooms"),
        ([Room(HOME, 1, 999), Room(HOME), Room(HOME), Room(HOME)], CLUB, 0),
    ],
)
def test_which_room_gives_way(rooms, origin, goes):
    limits = Limits(rooms=4, deserted_rooms=2)
    if isinstance(goes, str):
        with pytest.raises(Refusal, match=goes):
            room_to_close(rooms, origin, limits)
    else:
        assert room_to_close(rooms, origin, limits) is (None if goes is None else rooms[goes])


BLANK = "\u3164\u2800\u115f\u1160\uffa0\u034f\u17b4\u180b\ufe0f\ufffc\U0001d159\U0001d173\U000e0100\U00013441"


def test_a_name_must_show(rig):
    assert [clean_name(f" {sign} {sign}") for sign in BLANK + "\u0301\u20dd"] == [""] * (len(BLANK) + 2)
    for name in ("Tom", "小林", "한글", "Їжак", "e\u0301", "अनु", "⠁", "🙂", "."):
        assert clean_name(name) == name
    rig.serve()
    stranger = rig.stranger()
    stranger.send("hello", version=1, name="\u3164\u2800")
    assert stranger.expect("bye")["code"] == "bad_name"
    assert [rig.bot(name).name for name in ("Tom", "Tom" + BLANK)] == ["Tom", "Tom2"]
    window = rig.window("\u3164")
    window.reaches("connected")
    assert window.client.name == "Tom3"
