"""The Microsoft Store's Python, as its folders look from outside."""

import os
from contextlib import closing
from pathlib import Path

import pytest

from game.rules.catalogue import new_record, replay
from game.rules.lines import LinesOptions
from game.storage.store import Store
from game.storage.windows_folder import real_folder


def hidden(local, version="3.12"):
    package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
    return local / "Packages" / package / "LocalCache/Local/quadrille"


def play(folder, seed):
    with closing(Store(folder)) as store:
        record = new_record("lines", LinesOptions(), seed)
        return store.library.save(None, record, replay(record))


def seed_of(folder, game_id):
    with closing(Store(folder)) as store:
        return store.library.load(game_id).seed


@pytest.mark.parametrize("opened_before", [False, True])
def test_another_python_takes_over_the_latest_saves_of_the_stores(tmp_path, opened_before):
    usual = tmp_path / "quadrille"
    old, game_id = play(hidden(tmp_path, "3.11"), 1), play(hidden(tmp_path), 2)
    os.utime(hidden(tmp_path, "3.11") / "library.sqlite3", (0, 0))
    if opened_before:
        Store(usual).close()
    assert real_folder(usual) == real_folder(usual) == usual
    assert (seed_of(usual, game_id), seed_of(hidden(tmp_path, "3.11"), old)) == (2, 1)
    assert not hidden(tmp_path).exists()


def test_saves_in_both_folders_stay_where_they_are(tmp_path):
    usual = tmp_path / "quadrille"
    own, other = play(usual, 1), play(hidden(tmp_path), 2)
    assert (seed_of(real_folder(usual), own), seed_of(hidden(tmp_path), other)) == (1, 2)


def test_saves_that_cannot_be_moved_are_used_in_place(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError("in use")

    play(hidden(tmp_path), 1)
    monkeypatch.setattr(Path, "rename", refuse)
    assert real_folder(tmp_path / "quadrille") == hidden(tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="a symbolic link stands in for the redirection")
def test_the_stores_python_shows_the_real_path(tmp_path):
    local = tmp_path.resolve()
    play(hidden(local), 1)
    (local / "quadrille").symlink_to(hidden(local))
    assert real_folder(local / "quadrille") == hidden(local)
