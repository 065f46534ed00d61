import shutil
import sqlite3
from contextlib import closing

import pytest

from game.core.errors import Refusal
from game.storage.formats import kept_study, sgf_tree
from game.storage.store import Store

SGF = "(;RU[Renju]GN[Капкан];B[hh](;W[ig]C[main])(;W[hg]C[花月]LB[aa:A];B[ii]))"


@pytest.fixture
def window(tmp_path):
    stores = []
    yield lambda: stores.append(Store(tmp_path)) or stores[-1]
    for store in stores:
        store.close()


def keep(store, study_id=None, text=SGF):
    study = sgf_tree.parse(text)
    return kept_study.save(store.library.studies, study_id, study, [*study.root.walk()][-2]).id


def comments(store):
    studies = store.library.studies
    return [kept_study.load(studies, entry)[1].comment for entry in studies.entries()]


def test_a_study_opens_whole_where_it_was_left_for_its_player_only(window):
    keep(window())
    store = window()
    [entry] = store.library.studies.entries()
    study, node = kept_study.load(store.library.studies, entry)
    assert (entry.name, entry.moves, node.comment) == ("Капкан", 4, "花月")
    assert sgf_tree.write(study) == sgf_tree.write(sgf_tree.parse(SGF))
    assert kept_study.view_left(entry).moves == ((7, 7), (7, 6))
    store.players.switch(store.players.add("Tom").id)
    assert store.library.studies.entries() == []


def test_a_deleted_study_comes_back_for_thirty_days(window, monkeypatch):
    store = window()
    studies, study_id = store.library.studies, keep(store)
    studies.rename(study_id, " Trap ")
    studies.discard(study_id)
    [deleted] = studies.entries(deleted=True)
    assert (studies.entries(), deleted.name) == ([], "Trap")
    monkeypatch.setattr("time.time", lambda: deleted.deleted + 31 * 24 * 3600)
    assert studies.entries(deleted=True) == []
    studies.restore(study_id)
    assert comments(window()) == ["花月"]


def test_two_windows_that_change_one_study_keep_both(window):
    one, other = window(), window()
    study_id = keep(one)
    assert comments(other) == ["花月"]
    assert keep(one, study_id, SGF.replace("花月", "one")) == study_id
    fork = keep(other, study_id, SGF.replace("花月", "other"))
    assert keep(other, fork, SGF.replace("花月", "more")) == fork != study_id
    assert sorted(comments(window())) == ["more", "one"]


def test_a_study_waits_in_memory_while_the_library_is_locked(window, tmp_path):
    store = window()
    with closing(sqlite3.connect(tmp_path / "library.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        store.library.studies.rename(keep(store), "Waiting")
        assert store.library.unsaved and comments(store) == ["花月"]
    assert not store.library.unsaved
    assert [entry.name for entry in window().library.studies.entries()] == ["Waiting"]


def test_a_damaged_tree_is_refused_and_stays(window, tmp_path):
    keep(store := window())
    with closing(sqlite3.connect(tmp_path / "library.sqlite3")) as other, other:
        other.execute("UPDATE studies SET tree = substr(tree, 1, 20)")
    with pytest.raises(Refusal, match="file_damaged"):
        comments(store)
    assert len(store.library.studies.entries()) == 1


def test_the_sample_of_version_2_has_a_study(window, tmp_path, samples):
    shutil.copy(samples / "library-2.sqlite3", tmp_path / "library.sqlite3")
    assert comments(window()) == ["花月"]
