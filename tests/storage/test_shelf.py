import sqlite3
import time
from contextlib import closing

import pytest
from msgspec.structs import replace

from game.core.record import Move, Player
from game.rules.catalogue import replay
from tools.sample_games import YOU, battle, in_a_row, keep, lines

FIVE = "a1 a2 b1 b2 c1 c2 d1 d2 e1"
DAY = 24 * 3600
GAMES = ("gomoku", "sea-battle")


@pytest.fixture
def library(open_store):
    return open_store().library


def test_games_are_listed_newest_first_and_counted_by_level(library):
    won, lost, going, other = (
        keep(library, record)
        for record in (
            in_a_row(FIVE, (YOU, Player(level="3"))),
            in_a_row(FIVE, (Player(level="3"), YOU)),
            in_a_row("h8"),
            battle(2, (YOU, Player(level="cadet"))),
        )
    )
    shelf = library.shelf
    assert shelf.ids(GAMES) == [other, going, lost, won]
    assert shelf.ids(["gomoku"], only_unfinished=True) == [going]
    assert [entry.id for entry in shelf.decided(["gomoku"])] == [lost, won]
    assert shelf.standings("gomoku") == {"3": (2, 1)}
    assert shelf.best_wins("sea-battle") == {"russian": 59}


def test_a_deleted_game_returns_to_its_place_until_the_bin_is_emptied(library, open_store):
    ids = [keep(library, in_a_row(moves)) for moves in ("a1", FIVE, "b1")][::-1]
    shelf, other_window = library.shelf, open_store().library.shelf
    shelf.discard(ids[0])
    shelf.discard(ids[1])
    assert shelf.ids(GAMES) == [ids[2]] == [library.unfinished("gomoku").id]
    assert library.tally("gomoku").played == 0
    assert other_window.ids(GAMES) == ids[2:]
    shelf.restore(ids[1])
    shelf.empty_bin()
    assert shelf.ids(GAMES) == other_window.ids(GAMES) == ids[1:]


def test_a_deleted_game_can_be_brought_back_for_30_days(library, open_store, folder, monkeypatch):
    ids = [keep(library, record) for record in (lines(260), in_a_row("a1"), in_a_row("b1"))]
    library.shelf.discard(ids[0])
    library.shelf.discard(ids[1])
    library.close()
    now, games = time.time(), ("gomoku", "lines")
    monkeypatch.setattr("time.time", lambda: now + 29 * DAY)
    library = open_store().library
    assert library.shelf.deleted(games) == pytest.approx({ids[0]: DAY, ids[1]: DAY}, abs=60)
    assert library.load(ids[0]) is library.shelf.entry(ids[0]) is None
    assert library.shelf.peek(ids[0], or_deleted=True) == lines(260)
    library.shelf.restore(ids[1])
    assert open_store().library.shelf.ids(games) == [ids[2], ids[1]]
    monkeypatch.setattr("time.time", lambda: now + 31 * DAY)
    assert library.shelf.deleted(games) == {}
    keep(library, in_a_row("c1"))
    with closing(sqlite3.connect(folder / "library.sqlite3")) as file:
        assert file.execute("SELECT count(*), (SELECT count(*) FROM parts) FROM games").fetchall() == [(3, 0)]


def test_a_best_says_whether_it_had_help(library):
    record = battle(2, (YOU, Player(level="cadet")))
    hinted = keep(library, replace(record, used_hint=True))
    assert library.shelf.bests("sea-battle", wins=True) == {"russian": (59, False, True)}
    assert library.shelf.help_used(hinted) == (False, True)
    keep(library, record)
    keep(library, replace(record, used_undo=True))
    assert library.shelf.bests("sea-battle", wins=True) == {"russian": (59, False, False)}
    library.add_score("a", "lines", "cells", "Ann", 40, False, False)
    library.add_score("b", "lines", "none", "Bob", 50, True, False)
    assert (library.best("lines").used_undo, library.best("lines", "cells").used_undo) == (True, False)


def test_a_game_that_another_window_has_played_on_is_not_deleted(library, open_store, monkeypatch):
    game_id, other = keep(library, in_a_row("h8")), open_store().library
    record = replace(other.load(game_id), moves=(Move(0, "h8"), Move(1, "i9")))
    library.shelf.discard(game_id)
    monkeypatch.setattr("time.time", lambda: 2.0**33)
    other.save(game_id, record, replay(record))
    library.shelf.empty_bin()
    assert library.load(game_id) == record


def test_deleting_waits_for_a_locked_library(library, folder, open_store):
    stored = keep(library, in_a_row("h8"))
    with closing(sqlite3.connect(folder / "library.sqlite3", isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        for game_id in (stored, keep(library, in_a_row("a1"))):
            library.shelf.discard(game_id)
        assert library.shelf.ids(GAMES) == []
        assert len(library.shelf.deleted(GAMES)) == 2
        library.shelf.restore(stored)
        assert library.shelf.ids(GAMES) == [stored]
        library.shelf.discard(stored)
        library.shelf.empty_bin()
        assert library.shelf.ids(GAMES) == []
    library.flush()
    assert open_store().library.shelf.ids(GAMES) == []


@pytest.mark.parametrize("damage", ["players = x'00'", "players = '[]'", "winner = 7", "updated = 1e300"])
def test_a_damaged_row_has_no_entry_and_can_be_deleted(library, folder, damage):
    game_id = keep(library, in_a_row(FIVE))
    with closing(sqlite3.connect(folder / "library.sqlite3", isolation_level=None)) as connection:
        connection.execute(f"UPDATE games SET {damage}")
    assert (library.shelf.ids(GAMES), library.shelf.entry(game_id)) == ([game_id], None)
    library.shelf.discard(game_id)
    library.shelf.empty_bin()
    assert library.shelf.ids(GAMES) == []
