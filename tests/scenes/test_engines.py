import sys
from pathlib import Path

import pytest

from game.ai.engine_list import OutsideEngine
from game.core.record import Player
from game.rules.catalogue import new_record
from game.rules.in_a_row import RowOptions
from game.scenes.games.in_a_row.scene import RowScene
from tests.fake_engine import heard, process_ids, write_engine

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the engines are scripts, watched in /proc")


@pytest.fixture
def game(launch):
    return launch()


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except OSError:
        return True


def start(game, *levels, **options):
    players = tuple(Player(level=level) for level in levels)
    game.kind("gomoku").start(new_record("gomoku", RowOptions(**options), 1, players))
    game.send(dt=0.5)
    return game.scene(RowScene)


def test_an_engine_is_added_by_its_file_and_a_fault_loses_no_move(game, tmp_path):
    path = write_engine(tmp_path, "if turns == 2: os._exit(1)")
    game.open_mode("gomoku", "engines")
    game.open("Add an engine")
    game.write(str(path))
    game.key("return")
    game.until(lambda: game.shows("Plodder"))
    game.open("Done")
    game.open("#play")
    scene = game.scene(RowScene)
    scene.table.submit("h8")
    game.until(lambda: len(scene.view.moves) == 2)
    scene.table.submit("h9")
    game.until(lambda: game.shows("It closed without an answer."))
    saved = game.shell.store.library.load(scene.local.id)
    assert [move.text for move in saved.moves] == ["h8", "a15", "h9"]
    assert saved.players == (Player(), Player(level="engine:Plodder"))
    game.open("Try again")
    game.until(lambda: len(scene.view.moves) == 4)


def test_a_match_is_watched_to_its_end_kept_and_counted_for_nobody(game, tmp_path):
    game.shell.change(engines=(OutsideEngine("Plodder", str(write_engine(tmp_path))),))
    scene = start(game, "engine:Plodder", "3")
    scene.table.submit("h8")
    game.until(lambda: game.shows("Rematch"))
    assert scene.view.moves[0] == (0, 0)
    assert game.shell.store.library.load(scene.local.id).moves == scene.record().moves
    assert not game.shell.progress.history().results
    game.wait(1)
    game.open("New game")
    assert game.shows("Your engines")


def test_a_path_in_a_record_starts_nothing(game, tmp_path):
    path = write_engine(tmp_path)
    scene = start(game, f"engine:{path}", "1")
    game.until(lambda: game.shows("It is not in your list. Add it under Gomoku, Engines."))
    game.key("escape")
    scene.submit("h8", game.ui.bounds)
    game.send(dt=0.5)
    assert game.shows("Try again")
    assert not path.with_name("heard").exists()


def test_a_hung_engine_ends_when_its_game_is_left(game, tmp_path):
    path = write_engine(tmp_path, "time.sleep(600)")
    game.shell.change(engines=(OutsideEngine("Plodder", str(path)),))
    start(game, "engine:Plodder", None)
    game.until(lambda: path.with_name("heard").exists() and "BEGIN" in heard(path))
    game.shell.go_home()
    game.until(lambda: has_ended(*process_ids(path)), patience=10)
