"""The library's file: long games in parts, the way from version 1, and salvage."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from game.core.record import Player
from game.rules.catalogue import replay
from game.storage.files import from_json, to_json
from game.table.host import Host
from tools.sample_games import in_a_row, keep, lines

PAGE = 4096
GAMES = ("gomoku", "lines", "tic-tac-toe", "sea-battle")


@pytest.fixture(scope="module")
def long_game():
    return lines(760)


@pytest.fixture
def path(folder):
    return folder / "library.sqlite3"


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def told(store):
    return [(problem.code, problem.detail) for problem in store.take_problems()]


def everything(library):
    return {game_id: library.shelf.peek(game_id) for game_id in library.shelf.ids(GAMES)}


def test_a_move_writes_no_more_in_a_long_game_than_in_a_short_one(open_store, folder, long_game):
    library, match, log = open_store().library, replay(lines(1)), folder / "library.sqlite3-wal"
    written = []
    for repeats in (1, 26):
        record = replace(long_game, moves=long_game.moves[:750] * repeats)
        game_id = library.save(None, record, match)
        before = log.stat().st_size
        library.save(game_id, replace(record, moves=record.moves + long_game.moves[:1]), match)
        written.append(log.stat().st_size - before)
    assert 0 < written[1] <= written[0] + PAGE


@pytest.mark.parametrize("locked", [False, True])
def test_undo_across_a_part_and_another_way_on(open_store, path, long_game, locked):
    library, host = open_store().library, Host(replace(long_game, moves=long_game.moves[:501]))
    game_id = library.save(None, host.record, host.match)
    with closing(sqlite3.connect(path)) as holder:
        if locked:
            holder.execute("BEGIN IMMEDIATE")
        for _ in range(2):
            host.undo((0,))
            library.save(game_id, host.record, host.match)
            assert library.shelf.peek(game_id) == host.record
        host.play(0, next(host.match.rules.legal_moves(host.match.view(0), 0)))
        assert host.record.moves != long_game.moves[:500]
        library.save(game_id, host.record, host.match)
        assert library.shelf.peek(game_id) == host.record
        assert library.unsaved == locked
    assert not library.unsaved
    assert open_store().library.load(game_id) == host.record


def test_two_windows_on_a_long_game_each_keep_all_of_it(open_store, long_game):
    one, two, match = open_store().library, open_store().library, replay(lines(1))
    first, second, third = (replace(long_game, moves=long_game.moves[:n]) for n in (255, 501, 256))
    game_id = one.save(None, first, match)
    two.load(game_id)
    one.save(game_id, second, match)
    fork = two.save(game_id, third, match)
    assert everything(one) == {game_id: second, fork: third}


def test_a_game_that_lacks_a_part_is_never_taken_for_a_shorter_one(open_store, path, long_game):
    store = open_store()
    game_id = keep(store.library, replace(long_game, moves=long_game.moves[:500]))
    sql(path, "DELETE FROM parts WHERE number = 1")
    assert store.library.load(game_id) is None
    assert told(store) == [("game_damaged", game_id)]


def test_version_1_is_migrated_whole_with_its_marks_and_a_copy_is_kept(open_store, path, samples):
    shutil.copy(samples / "library-1.sqlite3", path)
    [(game_id, data)] = sql(path, "SELECT id, record FROM games WHERE NOT finished")
    tricky = [{"name": '"used_undo":true'}, {}]
    marked = from_json(data) | {"used_undo": False, "used_hint": True, "players": tricky}
    sql(path, "UPDATE games SET record = ? WHERE id = ?", to_json(marked), game_id)
    before = sql(path, "SELECT * FROM games"), sql(path, "SELECT * FROM scores")
    store = open_store()
    assert store.library.shelf.help_used(game_id) == (False, True)
    assert told(store) == []
    assert sql(path, "PRAGMA user_version") == [(2,)]
    for file in (path, path.with_name("library.version-1.sqlite3")):
        games = [row[:16] for row in sql(file, "SELECT * FROM games")]
        assert (games, sql(file, "SELECT * FROM scores")) == before


def test_the_sample_of_version_2_opens(open_store, path, samples, monkeypatch):
    shutil.copy(samples / "library-2.sqlite3", path)
    [(when,)] = sql(path, "SELECT max(deleted) FROM games")
    monkeypatch.setattr("time.time", lambda: when)
    store = open_store()
    library = store.library
    record = library.load(library.unfinished("lines").id)
    assert (record.moves, record.used_hint) == (lines(260).moves, True)
    [deleted] = library.shelf.deleted(GAMES)
    assert library.shelf.peek(deleted, or_deleted=True).players[0] == Player("Оля")
    assert library.best("lines")[1:3] == ("小明", 128)
    assert told(store) == []


def test_a_mistake_in_our_own_sql_is_no_damage(open_store, folder):
    store = open_store()
    game_id = keep(store.library, in_a_row("h8"))
    assert not store.library._database.write(lambda file: file.execute("SELECT misspelt FROM games"))
    assert store.library.load(game_id) == in_a_row("h8")
    assert told(store) == [("cannot_save", "other")]
    assert not list(folder.glob("*damaged*"))


def test_a_library_cut_to_nothing_gets_a_notice(open_store, path):
    open_store().close()
    path.write_bytes(b"")
    assert told(open_store()) == [("library_empty", "")]
    assert told(open_store()) == []


@pytest.mark.parametrize(
    ("page", "saved"),
    [
        ("SELECT 1", "61/"),
        ("SELECT rootpage FROM sqlite_master WHERE name = 'games_by_result'", "61/61"),
        ("SELECT rootpage FROM sqlite_master WHERE name = 'games'", "61/61"),
        ("SELECT rootpage FROM sqlite_master WHERE name = 'parts'", "61/61"),
        ("the long game's second part", "60/61"),
    ],
)
def test_a_zeroed_page_costs_only_the_games_on_it(open_store, path, long_game, page, saved):
    store, record = open_store(), in_a_row("h8 i9")
    match = replay(record)
    long_id = store.library.save(None, long_game, replay(long_game))
    for _ in range(60):
        store.library.save(None, record, match)
    store.library.add_score("best", "lines", "cells", "Ann", 40, True, False)
    before = everything(store.library)
    store.close()
    data = path.read_bytes()
    if page.startswith("SELECT"):
        start = (sql(path, page)[0][0] - 1) * PAGE
    else:
        start = data.index(to_json(long_game.moves[250:500])) // PAGE * PAGE
        before[long_id] = replace(long_game, moves=long_game.moves[:250])
    path.write_bytes(data[:start] + bytes(PAGE) + data[start + PAGE :])
    store = open_store()
    assert list(everything(store.library).items()) == list(before.items())
    assert store.library.best("lines").used_undo
    assert told(store) == [("library_damaged", saved)]


def test_damage_to_a_part_of_the_game_in_play_is_mended_at_the_next_move(open_store, path, long_game):
    store, match = open_store(), replay(long_game)
    game_id = store.library.save(None, long_game, match)
    sql(path, "PRAGMA wal_checkpoint(TRUNCATE)")
    with path.open("r+b") as file:
        file.seek(file.read().index(to_json(long_game.moves[250:500])) // PAGE * PAGE)
        file.write(bytes(PAGE))
    store.library.save(game_id, long_game, match)
    store.close()
    assert everything(open_store().library) == {game_id: long_game}


def test_a_damaged_library_is_read_on_a_full_disk_and_salvaged_later(spawn, path, samples):
    data = (samples / "library-1.sqlite3").read_bytes()
    path.write_bytes(bytes(100) + data[100:])
    script = """
limit_files(0)
store = Store(folder)
assert store.library.unfinished("gomoku").moves == 3
move(store, None, "a1")
assert store.library.unsaved
limit_files(resource.RLIM_INFINITY)
assert not store.library.unsaved
print(len(store.library.shelf.ids(["gomoku"])), told(store)[-1])
"""
    assert spawn(script).stdout.read() == "3 ('library_damaged', '2/2')\n"
