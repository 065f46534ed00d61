import sqlite3
from contextlib import closing

import pytest

from game.server.log import CannotStart, Log
from game.server.saves import Saves
from tests.server.rig import NOUGHTS

SAMPLE_TOKENS = ("a" * 32, "b" * 32)


def change(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement, values)


@pytest.fixture
def saved(rig):
    return rig.place_sample()


def test_games_go_on_after_the_server_is_killed(rig):
    process = rig.spawn()
    black, white = rig.windows_playing()
    for number, move in enumerate(["a1", "b1", "a2", "b2", "a3", "b3"]):
        (black, white)[number % 2].play(move, black, white)
    black.play("a4")
    process.kill()
    for window in (black, white):
        window.reaches("reconnecting")
    white.table.submit("b4")
    white.is_refused("offline")
    rig.spawn(rig.address.port)
    for window in (black, white):
        window.reaches("connected")
        assert len(window.sees(lambda last: last.cause == "refresh" and not last.away).view.moves) == 7
    white.play("b4", black)
    black.play("a5", white)
    assert white.last.outcome.winner == 0


def test_clocks_stand_after_a_restart_until_both_are_back(rig):
    rig.serve()
    black, white = rig.bots_playing(NOUGHTS | {"clock": {"seconds": 60}})
    black.play("a1", white)
    rig.stop()
    assert white.expect("bye")["code"] == "shutdown"
    rig.serve(port=rig.address.port)
    clock = rig.bot("", token=white.token).expect("state")["clock"]
    assert clock["running"] is None
    assert 40_000 < clock["left_ms"][1] <= 60_000
    assert rig.bot("", token=black.token).expect("state")["clock"]["running"] == 1


def test_the_duel_of_the_sample_plays_on(rig, saved):
    rig.serve(port=saved[0])
    first, second = (rig.bot("", token=token) for token in SAMPLE_TOKENS)
    assert first.expect("result")["record"]["moves"][-1] == [1, "resign"]
    assert first.expect("state")["series"] == [0, 1]
    assert second.expect("state")["view"]["moves"] == [[7, 7]]
    first.play("h9", second)
    assert SAMPLE_TOKENS[0].encode() not in saved[1].read_bytes()


def test_a_damaged_room_does_not_stop_the_server(rig, saved):
    change(saved[1], "UPDATE rooms SET room = replace(room, 'h8', 'z99')")
    rig.serve(port=saved[0])
    assert rig.logged("room_damaged") == [{"room": 1}]
    assert [room["number"] for room in rig.bot("Ann").expect("lobby")["rooms"]] == [2]


def test_a_damaged_file_is_kept_aside(rig, saved):
    saved[1].write_bytes(b"rubbish" * 999)
    rig.serve(port=saved[0])
    [kept] = saved[1].parent.glob("*.damaged-*.sqlite3")
    assert kept.read_bytes() == b"rubbish" * 999
    rig.bots_playing()
    assert rig.logged("data_damaged")
    assert not rig.logged("cannot_save")


def test_a_newer_or_busy_file_is_left_alone(saved):
    path, log = saved[1], Log(print)
    with closing(Saves(path, log)) as first:
        first.load()
        with pytest.raises(CannotStart, match="Another server"):
            Saves(path, log).load()
    change(path, "PRAGMA user_version = 2")
    before = path.read_bytes()
    with closing(Saves(path, log)) as saves, pytest.raises(CannotStart, match="newer"):
        saves.load()
    assert path.read_bytes() == before


def test_games_go_on_while_the_disk_fails_and_are_saved_afterwards(rig):
    rig.serve()
    black, white = rig.bots_playing()
    [path] = (rig.folder / "server").glob("*.sqlite3")
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        black.play("h8", white)
        white.play("h9", black)
        assert len(rig.logged("cannot_save")) == 1
        other.execute("ROLLBACK")
        black.play("h10", white)
        assert rig.logged("saving_again")
        assert b'"h9"' in other.execute("SELECT room FROM rooms").fetchone()[0]


def test_writing_goes_on_beside_checkpoints(tmp_path):
    path, log = tmp_path / "server.sqlite3", []
    with closing(Saves(path, Log(log.append))) as saves:
        saves.load()
        for number in range(2500):
            saves.write({1: ("gomoku", b"%d" % number)}, {})
    with closing(Saves(path, Log(log.append))) as saves:
        assert (saves.load(), log) == ([(1, "gomoku", b"2499")], [])
