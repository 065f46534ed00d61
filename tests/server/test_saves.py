import sqlite3
import sys
from contextlib import closing

import pytest

from game.core.record import Move
from game.server import saves as saves_module
from game.server.log import CannotStart, Log
from game.server.move_log import MoveLog
from game.server.saves import Saves
from game.server.tables import SCHEMA
from tests.server.rig import NOUGHTS, TOGETHER, until

SAMPLE_TOKENS = ("a" * 32, "b" * 32)


def change(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement, values)


def select(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def zero_root(path, table):
    """And a change from outside, so that a running server reads its pages anew."""
    [(root,)] = select(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    [(version,)] = select(path, "PRAGMA user_version")
    [(size,)] = select(path, "PRAGMA page_size")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with path.open("r+b") as file:
            file.seek((root - 1) * size)
            file.write(bytes(size))
        connection.execute(f"PRAGMA user_version = {version}")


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
    with closing(Saves(path, log, 1)) as first:
        first.load()
        with pytest.raises(CannotStart, match="Another server"):
            Saves(path, log, 1).load()
    change(path, f"PRAGMA user_version = {SCHEMA.version + 1}")
    before = path.read_bytes()
    with closing(Saves(path, log, 1)) as saves, pytest.raises(CannotStart, match="newer"):
        saves.load()
    assert path.read_bytes() == before


def test_a_version_1_file_is_migrated_and_a_copy_is_kept(rig, saved):
    rig.serve(port=saved[0])
    assert select(saved[1], "PRAGMA user_version") == [(2,)]
    assert select(saved[1].with_suffix(".version-1.sqlite3"), "SELECT count(*) FROM rooms") == [(2,)]


@pytest.mark.parametrize("version", [1, 2])
def test_each_sample_has_its_rooms_saves_and_scores(rig, version):
    rig.serve(port=rig.place_sample(version)[0])
    assert rig.logged("restored") == [{"count": 2}]
    assert rig.bot("", token="c" * 32).expect("world")["view"]["agents"][0]["cell"] == [8, 17]
    teams = (bob := rig.bot("Bob")).teams()
    assert [score["points"] for score in teams["scores"]["fog"]] == [10]
    bob.send("resume", id=teams["saved"][0]["id"])
    assert bob.expect("world")["seat"] == 1


def test_a_room_that_cannot_be_read_makes_way_and_is_tried_at_the_next_start(rig, saved):
    change(saved[1], "UPDATE rooms SET game = 'x' || game")
    rig.serve(port=saved[0])
    rig.bots_playing(room=1)
    rig.bot("Eve").open(TOGETHER)
    rig.stop()
    change(saved[1], "UPDATE rooms SET game = ltrim(game, 'x')")
    rig.serve(port=saved[0])
    assert rig.logged("restored") == [{"count": 4}]
    assert rig.bot("", token=SAMPLE_TOKENS[0]).expect("state")["view"]["moves"] == [[7, 7]]
    assert rig.bot("", token="c" * 32).expect("world")["view"]["agents"][0]["cell"] == [8, 17]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit to fill the disk and free it")
def test_a_server_started_on_a_full_disk_has_its_rooms_and_overwrites_none(rig, saved):
    import resource

    limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    process = rig.spawn(saved[0], preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, limit[1])))
    first = rig.bot("", token=SAMPLE_TOKENS[0])
    assert first.expect("state")["view"]["moves"] == [[7, 7]]
    assert "cannot save" in first.expect("said")["text"]
    first.play("h9")
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, limit)
    assert "saving again" in first.expect("said")["text"]
    assert rig.bot("Eve").open({}) == 3
    [room] = select(saved[1], "SELECT room FROM rooms WHERE number = 1")
    assert b'"h8"' in room[0]
    assert b'"h9"' in room[0]


def test_a_server_does_not_start_beside_a_file_that_it_cannot_read(tmp_path):
    (path := tmp_path / "server.sqlite3").mkdir()  # Permissions would not stop an administrator.
    with closing(Saves(path, Log(print), 1)) as saves, pytest.raises(CannotStart, match="cannot be read"):
        saves.load()


def test_a_file_that_turns_up_after_the_start_is_not_overwritten(saved, tmp_path):
    folder = saved[1].parent
    folder.rename(tmp_path / "away")
    folder.touch()
    with closing(Saves(saved[1], Log(print), 1)) as saves:
        saves.load()
        assert (saves.failing, saves.rows("rooms")) == (True, [])
        saves.put("rooms", 1, 0.0, "new", b"", "")
        folder.unlink()
        (tmp_path / "away").rename(folder)
    assert sorted(select(saved[1], "SELECT game FROM rooms")) == [("gomoku",), ("lines-together",), ("new",)]


@pytest.mark.parametrize("table", ["kept", "moves", "rooms", "results", "teams"])
def test_a_page_zeroed_under_a_running_server_loses_no_move(rig, saved, table):
    rig.serve(port=saved[0])
    black, white = rig.bots_playing(room=7)
    walker = rig.bot("", token="c" * 32)
    zero_root(saved[1], table)
    walker.send("act", command="up", serial=1)
    walker.expect("change", done=1)
    walker.send("save")
    walker.expect("saved")
    for number in range(7):
        (black, white)[number % 2].play(f"{'aceg'[number // 2]}{number + 1}", (white, black)[number % 2])
    assert not rig.logged("cannot_save")
    rig.stop()
    rig.serve(port=saved[0])
    assert len(rig.logged("data_damaged")) == 1
    assert len(rig.bot("", token=black.token).expect("state")["view"]["moves"]) == 7
    assert rig.bot("", token="c" * 32).expect("world")["view"]["agents"][0]["cell"] == [8, 16]
    assert rig.bot("Eve").teams()["saved"]


def test_salvage_at_the_start_says_how_much_was_saved(rig, saved):
    zero_root(saved[1], "kept")
    rig.serve(port=saved[0])
    [entry] = [str(entry) for entry in rig.log if entry.code == "salvaged"]
    assert entry.endswith("rooms: 2, saved games: 0, scores: 1")
    assert rig.logged("restored") == [{"count": 2}]


def test_a_team_whose_last_moves_are_lost_goes_on_from_the_rest(rig):
    rig.serve()
    ann, bob = rig.bot("Ann"), rig.bot("Bob")
    ann.open(TOGETHER)
    bob.send("enter", room=1)
    bob.expect("world")
    bob.send("act", command="down", serial=1)
    bob.expect("change", done=1)
    rig.stop()
    change(rig.file, "DELETE FROM moves WHERE first = 1")
    rig.serve(port=rig.address.port)
    agents = rig.bot("", token=bob.token).expect("world")["view"]["agents"]
    assert [agent["name"] for agent in agents if agent["present"]] == ["Ann", "Bob"]


def test_players_are_told_while_the_disk_fails_and_it_is_tried_again_unasked(rig):
    rig.serve(retry_seconds=0.01)
    black, white = rig.bots_playing()
    window = rig.window()
    window.reaches("connected")
    with closing(sqlite3.connect(rig.file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        black.play("h8", white)
        assert "cannot save" in black.heard[-2]  # Before the move is shown.
        window.until(lambda: not window.client.saving)
        assert "cannot save" in rig.bot("Late").expect("said")["text"]
        white.play("h9", black)
        assert len(rig.logged("cannot_save")) == 1
        other.execute("ROLLBACK")
        assert "saving again" in white.expect("said")["text"]
        assert b'"h9"' in other.execute("SELECT room FROM rooms").fetchone()[0]
    window.until(lambda: window.client.saving)
    assert until(lambda: rig.logged("saving_again"))


def test_changes_that_wait_for_the_disk_cost_no_statement_and_are_written_as_few(tmp_path):
    path, log, statements = tmp_path / "server.sqlite3", MoveLog(), []
    with closing(Saves(path, Log(print), 1000)) as saves:
        saves.load()
        with closing(sqlite3.connect(path, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            saves._connection.set_trace_callback(statements.append)
            for number in range(2500):
                log.extend([Move(0, f"{number} up")])
                saves.put_moves(1, log, number)
                saves.put("results", "ann", b"%d" % number)
                saves.write()
        assert statements == ["BEGIN IMMEDIATE"]
        assert saves.get("results", "ann") == ("ann", b"2499")
        saves.write(now=True)
        assert len(statements) < 12
        assert saves.moves(1).read(0, 9999) == [(0, f"{number} up") for number in range(2500)]


def test_writing_goes_on_beside_checkpoints(tmp_path, monkeypatch):
    monkeypatch.setattr(saves_module, "_PAGES_A_CHECKPOINT", 300)
    path, log, moves = tmp_path / "server.sqlite3", [], MoveLog()
    with closing(Saves(path, Log(log.append), 1)) as saves:
        saves.load()
        for number in range(2100):
            moves.extend([Move(0, str(number))])
            saves.put_moves(1, moves, number)
            saves.write()
    with closing(Saves(path, Log(log.append), 1)) as saves:
        saves.load()
        assert (saves.moves(1).read(0, 9999), log) == ([(0, str(number)) for number in range(2100)], [])
    assert select(path, "SELECT count(*) FROM moves") == [(100,)]
