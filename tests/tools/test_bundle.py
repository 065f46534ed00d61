"""What the bundle takes, and that its smoke test notices a bad one. Building is the workflow's job."""

import shutil
import sys
from pathlib import Path

import pytest

from game.ai.roster import COMPUTERS
from game.core.programs import outside_environment
from game.scenes.journey.link import open_journey
from game.scenes.shell.kind import Mode
from tools.bundling import contents, libraries, modes, self_check, smoke, turns


def test_it_takes_the_modules_that_are_imported_by_name_and_all_data():
    assert {computer.module for computer in COMPUTERS.values()} <= set(contents.modules())
    assert "game.__main__" not in contents.modules()
    places = set(contents.data_files())
    assert {Path("game/assets/fonts/LICENSE.txt"), Path("game/sounds/music/marbles.ogg")} <= places
    assert any(place.parent == Path("game/ai/gomoku") for place in places)
    assert not [place for place in places if place.suffix in (".py", ".pyc")]


def test_each_needed_library_has_its_licence(tmp_path):
    libraries.write_licences(tmp_path / "out", [])
    texts = {path.stem.rsplit("-", 1)[0]: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    assert b"LESSER GENERAL PUBLIC" in texts["pygame-ce"]
    assert b"Frank Wen" in texts["Music"]
    assert "cffi" in texts and "pytest" not in texts


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-in is a shell script")
@pytest.mark.parametrize(("script", "cause"), [("exit 3", "status 3"), ("echo 0.1", "printed '0.1")])
def test_the_smoke_test_fails_a_bundle_that_does_not_work(tmp_path, monkeypatch, capsys, script, cause):
    program = tmp_path / "Quadrille/Quadrille"
    program.parent.mkdir()
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    archive = shutil.make_archive(tmp_path / "bad", "tar", tmp_path, "Quadrille")
    monkeypatch.setenv("PATH", "")  # So that no virtual screen is started.
    assert smoke.main([archive]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("name", ["lines", "sea-battle", "fleet-puzzle"])
def test_its_self_check_follows_each_kind_of_hint(launch, monkeypatch, name):
    monkeypatch.setattr(turns, "TURNS", 1)
    assert self_check._play(launch(), name)["moves"][0] >= 1


@pytest.mark.parametrize(("game", "key"), [("gomoku", "puzzles"), ("lines", "custom"), ("sea-battle", "two")])
def test_its_self_check_plays_a_mode_from_home(launch, game, key):
    assert all(modes.play_mode(launch(), game, key))


def test_a_new_mode_fails_the_self_check_until_it_is_played(launch, monkeypatch):
    game = launch()
    new = Mode("new", "New", lambda: open_journey(game.shell))
    monkeypatch.setattr(game.kind("tic-tac-toe"), "modes", lambda: [new])
    game.ui.redraw()
    game.send()
    assert {("tic-tac-toe", "new"), ("gomoku", "lessons")} <= set(modes.home_modes(game))
    with pytest.raises(AssertionError, match="JourneyScene"):
        modes.play_mode(game, "tic-tac-toe", "new")


@pytest.mark.parametrize("own", [None, "/opt/lib"])
def test_other_programs_do_not_get_the_bundles_libraries(monkeypatch, own):
    monkeypatch.setenv("LD_LIBRARY_PATH", "/bundle/_internal")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", own or "")
    assert outside_environment()["LD_LIBRARY_PATH"] == "/bundle/_internal"
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert outside_environment().get("LD_LIBRARY_PATH") == own
