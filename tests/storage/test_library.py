import shutil
import sqlite3
from contextlib import closing

import pytest

from game.core.match import RESIGN
from game.core.record import Move, Player
from game.rules.catalogue import new_record
from game.rules.in_a_row import RowOptions
from game.rules.lines import LinesOptions
from game.storage import store as store_module
from game.table.host import Host

PERSON, COMPUTER, GUEST = Player("Оля"), Player(level="master"), Player("Far", remote=True)


def gomoku(moves="h8", players=(), loser=None):
    host = Host(new_record("gomoku", RowOptions(), 0, players))
    for text in moves.split():
        host.play(host.match.to_act[0], text)
    if loser is not None:
        host.end(loser, RESIGN)
    return host


def save(store, host, game_id=None):
    return store.library.save(game_id, host.record, host.match)


def score(store, game_id, points, variant="cells", name="Ann"):
    return store.library.add_score(game_id, "lines", variant, name, points, False, False)


def codes(store):
    return [problem.code for problem in store.take_problems()]


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / "library.sqlite3", isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


@pytest.fixture(params=["on disk", "in memory"])
def store(request, open_store, folder):
    """Every question has the same answer whether or not the disk takes writes."""
    if request.param == "in memory":
        sql(folder, "PRAGMA user_version = 99")
    return open_store()


def test_an_empty_library(store):
    library = store.library
    assert library.unfinished("lines") is library.last_played() is library.load("none") is None
    assert library.best_win("lines") is None
    assert library.finished("lines", 5) == library.top_ten("lines", "cells") == []
    assert (library.tally("lines"), library.best_score("lines")) == ((0, 0, 0), 0)


def test_a_game_comes_back_with_its_redo(store):
    host = gomoku("h8 h9", (PERSON, Player("\udc80\0'")))
    game_id = save(store, host)
    host.undo((0, 1))
    assert save(store, host, game_id) == game_id
    assert store.library.load(game_id) == host.record
    entry = store.library.unfinished("gomoku")
    assert entry[:7] == (game_id, "gomoku", "freestyle", None, 1, None, host.record.players)


def test_continue_offers_the_game_played_last_and_keeps_the_others(store):
    old, new = save(store, gomoku("a1")), save(store, gomoku("b2"))
    save(store, Host(new_record("lines", LinesOptions(), 1)))
    save(store, gomoku("c3", (PERSON, GUEST)))
    assert store.library.unfinished("gomoku").id == new
    save(store, gomoku("a1 a2"), old)
    assert store.library.unfinished("gomoku").id == old
    save(store, gomoku("a1 a2", loser=0), old)
    assert store.library.unfinished("gomoku") is None
    assert store.library.unfinished("lines").score == 0
    assert store.library.load(new).moves == (Move(0, "b2"),)
    assert store.library.last_played() == "gomoku"


def test_results_are_counted(store, monkeypatch):
    monkeypatch.setattr(type(gomoku().match.rules), "score", lambda _, state: len(state.moves))
    games = [
        gomoku("a1 a2 a3", (PERSON, COMPUTER), loser=1),
        gomoku("a1 a2", (COMPUTER, PERSON), loser=0),
        gomoku("a1", (PERSON, COMPUTER), loser=0),
        gomoku("a1", (PERSON, PERSON), loser=1),
        gomoku("a1", (GUEST, COMPUTER), loser=1),
        gomoku("a1", (COMPUTER, COMPUTER), loser=1),
        gomoku("a1", (PERSON, COMPUTER)),
    ]
    for host in games:
        save(store, host)
    assert store.library.tally("gomoku") == (6, 2, 3)
    assert store.library.best_win("gomoku") == 2
    assert store.library.finished("gomoku", 2) == [games[5].record, games[4].record]


def test_the_top_ten_ranks_ties_by_age_and_has_no_zero(store):
    assert score(store, "zero", 0) is None
    assert [score(store, f"g{number}", 50) for number in range(11)] == [*range(1, 11), None]
    assert score(store, "best", 60) == 1
    assert score(store, "other", 70, variant="none") == 1
    store.library.rename_score("g0", "Борис'; --")
    ten = store.library.top_ten("lines", "cells")
    assert [entry.game_id for entry in ten] == ["best"] + [f"g{number}" for number in range(9)]
    assert ten[1].name == "Борис'; --"
    assert (store.library.best_score("lines"), store.library.best_score("lines", "cells")) == (70, 60)


def test_finishing_a_game_again_keeps_its_higher_score(store):
    score(store, "game", 40)
    assert store.library.add_score("game", "lines", "cells", "Bob", 30, True, False) == 1
    [entry] = store.library.top_ten("lines", "cells")
    assert (entry.name, entry.points, entry.used_undo) == ("Ann", 40, False)
    store.library.add_score("game", "lines", "cells", "Bob", 52, True, False)
    [entry] = store.library.top_ten("lines", "cells")
    assert (entry.name, entry.points, entry.used_undo, entry.used_hint) == ("Bob", 52, True, False)


def test_two_windows_on_one_game_lose_neither_line(open_store):
    one, two = open_store(), open_store()
    game_id = save(one, gomoku("h8"))
    two.library.load(game_id)
    assert save(two, gomoku("h8"), game_id) == game_id
    assert save(one, gomoku("h8 a1"), game_id) == game_id
    fork = save(two, gomoku("h8 b2"), game_id)
    assert fork != game_id
    assert save(two, gomoku("h8 b2 b3"), fork) == fork
    assert one.library.load(game_id) == gomoku("h8 a1").record
    assert one.library.load(fork) == gomoku("h8 b2 b3").record


def test_behind_a_lock_play_goes_on_and_is_saved_later(open_store, folder, monkeypatch):
    store, other = open_store(), open_store()
    game_id = save(store, gomoku("h8"))
    other.library.load(game_id)
    save(other, gomoku("h8 a1"), game_id)
    with closing(sqlite3.connect(folder / "library.sqlite3")) as holder:
        holder.execute("BEGIN IMMEDIATE")
        save(store, gomoku("h8 h9"), game_id)
        save(store, gomoku("h8 h9 h10"), game_id)
        score(store, game_id, 10)
        assert store.take_problems() == [("cannot_save", folder / "library.sqlite3", "locked")]
        assert store.library.unfinished("gomoku").moves == 3
    monkeypatch.setattr(store_module, "RETRY_SECONDS", 0)
    assert store.take_problems() == []
    fork = other.library.unfinished("gomoku").id
    assert other.library.load(fork) == gomoku("h8 h9 h10").record
    assert other.library.load(game_id) == gomoku("h8 a1").record
    assert other.library.top_ten("lines", "cells")[0].game_id == fork
    assert save(store, gomoku("h8 h9 h10 h11"), game_id) == fork


@pytest.mark.parametrize("change", ["x'ff00'", "5", "'[]'", "replace(record, 'h9', 'h8')"])
def test_an_unreadable_game_is_kept_but_no_longer_offered(open_store, folder, change):
    store = open_store()
    game_id = save(store, gomoku("h8 h9"))
    sql(folder, f"UPDATE games SET record = {change}")
    before = sql(folder, "SELECT record FROM games")
    assert store.library.load(game_id) is store.library.load(game_id) is None
    assert codes(store) == ["game_damaged"]
    assert store.library.unfinished("gomoku") is open_store().library.unfinished("gomoku") is None
    assert sql(folder, "SELECT record FROM games") == before


DAMAGE = {
    "noise": lambda data: b"not a database" * 500,
    "cut off": lambda data: data[:6000],
    "tables overwritten": lambda data: data[:4096] + b"\xa5" * (len(data) - 4096),
    "another program's": lambda data: data[:68] + b"Else" + data[72:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_library_is_set_aside_whole(open_store, folder, samples, damage):
    damaged = DAMAGE[damage]((samples / "library-1.sqlite3").read_bytes())
    (folder / "library.sqlite3").write_bytes(damaged)
    store = open_store()
    assert (store.library.unfinished("gomoku") is not None) == (damage == "another program's")
    game_id = save(store, gomoku())
    [problem] = store.take_problems()
    assert (problem.code, problem.path.read_bytes()) == ("library_damaged", damaged)
    assert open_store().library.load(game_id) == gomoku().record


def test_damage_in_mid_run_costs_neither_window_its_game(open_store, folder):
    one, two = open_store(), open_store()
    first, second = save(one, gomoku("a1")), save(two, gomoku("b2"))
    sql(folder, "DROP TABLE scores")
    assert one.library.top_ten("lines", "cells") == []
    one.close()
    assert two.library.unfinished("gomoku").id == second
    two.close()
    assert codes(one) + codes(two) == ["library_damaged"]
    library = open_store().library
    assert (library.load(first), library.load(second)) == (gomoku("a1").record, gomoku("b2").record)


def test_a_file_overwritten_in_mid_game_is_noticed_at_the_next_move(open_store, folder):
    open_store().close()
    store = open_store()
    game_id = save(store, gomoku("a1"))
    (folder / "library.sqlite3").write_bytes(b"noise" * 1000)
    save(store, gomoku("a1 a2"), game_id)
    store.close()
    [problem] = store.take_problems()
    assert (problem.code, problem.path.read_bytes()) == ("library_damaged", b"noise" * 1000)
    assert open_store().library.load(game_id) == gomoku("a1 a2").record


def test_a_newer_library_is_read_but_never_changed(open_store, folder, samples):
    path = shutil.copy(samples / "library-1.sqlite3", folder / "library.sqlite3")
    sql(folder, "ALTER TABLE games ADD COLUMN novelty")
    sql(folder, "PRAGMA user_version = 3")
    before = path.read_bytes()
    store = open_store()
    old = store.library.unfinished("gomoku").id
    assert len(store.library.load(old).moves) == 3
    assert save(store, gomoku("a1"), old) == old
    assert store.library.load(old) == gomoku("a1").record
    store.close()
    assert codes(store) == ["library_newer"]
    assert path.read_bytes() == before


def test_the_sample_of_version_1_opens(open_store, folder, samples):
    shutil.copy(samples / "library-1.sqlite3", folder / "library.sqlite3")
    store = open_store()
    entry = store.library.unfinished("gomoku")
    assert (entry.variant, entry.players) == ("renju", (PERSON, COMPUTER))
    assert [move.text for move in store.library.load(entry.id).moves] == ["h8", "i9", "h9"]
    assert store.library.tally("gomoku") == (1, 1, 1)
    [best] = store.library.top_ten("lines", "cells")
    assert (best.name, best.points, best.used_undo) == ("小明", 128, True)
    assert codes(store) == []
