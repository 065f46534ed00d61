"""A new game is its own code and two lines in the catalogues: the layers between know no game of turns."""

import ast
import re

import pytest

from game import app
from game.core.rng import Rng
from game.net.client import Finished
from game.rules.catalogue import RULES, replay
from game.scenes.network import entry
from tests.nim import Nim
from tests.nim_screens import NimKind
from tests.server.conftest import rig
from tests.server.rig import ROOT
from tools.screens.network import Friends

__all__ = ["rig"]


@pytest.fixture
def nim(rig, monkeypatch):
    """Listed here, and in a server of its own process."""
    monkeypatch.setitem(RULES, "nim", Nim())
    command = rig.command
    rig.command = lambda *options: ["tests.nim" if word == "game" else word for word in command(*options)]
    return RULES["nim"]


def test_a_game_that_is_only_listed_is_played_through_the_server_and_a_restart(rig, nim):
    server, rng = rig.spawn(), Rng(1)
    windows = rig.windows_playing({"game": "nim", "options": {"heap": 12, "most": 4}})
    windows[0].table.submit("5")
    windows[0].is_refused("malformed_move")
    windows[0].play("4", windows[1])

    server.kill()
    server.wait()
    for window in windows:
        window.reaches("reconnecting")
    rig.spawn(rig.address.port)
    for window in windows:
        window.reaches("connected")
    watcher = rig.window("Eve")
    [room] = watcher.until(lambda: watcher.client.lobby.rooms)
    assert (room.setup.game, room.rules_version, room.progress) == ("nim", 2, 1)
    watcher.client.enter(1, watch=True)
    assert watcher.sees(bool).view.left == 8

    while not (last := watcher.last).outcome:
        [seat] = last.to_act
        windows[seat].play(nim.random_move(last.view, seat, rng), windows[1 - seat], watcher)
    [finished] = windows[0].of(Finished)
    assert replay(finished.record).outcome == last.outcome
    assert last.outcome.reason == "last_match"


def test_its_screens_are_listed_too_and_it_is_played_in_the_window(rig, nim, launch, monkeypatch):
    monkeypatch.setattr(app, "GAMES", (*app.GAMES, NimKind))
    rig.spawn()
    game = launch(size=(1000, 700))
    entry.join(game.shell, rig.address)
    game.until(lambda: game.shows("Connected as Tom"))
    game.open("#create")
    game.click("#game nim")
    game.click("#play")
    friends = Friends(game, rig.address, rig)
    ann = friends.add("Ann")
    play = friends.begin(ann).play
    friends.play(ann, "3 3" if play.snapshot.seat == 0 else "3 3 1")
    game.click("Take 1")
    friends.until(lambda: play.snapshot.to_act != play.snapshot.mine)
    assert game.shows(f"{3 - play.snapshot.seat} matches")
    friends.hear_out(ann)
    friends.play(ann, str(play.view.left))
    [record] = game.shell.store.library.finished("nim", 5)
    assert replay(record).outcome.winner == 1 - play.snapshot.seat


def games_named_in(path):
    """The games of turns that a module imports, or has as a string."""
    shared = r"game\.rules\.(catalogue|lines_together)\b"
    of_turns = [game for game, rules in RULES.items() if not rules.real_time]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = [prefix + alias.name for alias in node.names]
            yield from (
                name for name in names if name.startswith("game.rules") and not re.match(shared, name)
            )
        elif isinstance(node, ast.Constant) and node.value in of_turns:
            yield node.value


def test_the_network_the_server_and_the_storage_name_no_game_of_turns():
    """Except in `storage/formats`: SGF, PSQ and move lists are other programs' files of Gomoku."""
    paths = [path for name in ("net", "server", "storage") for path in (ROOT / "game" / name).rglob("*.py")]
    named = {path: found for path in paths if (found := list(games_named_in(path)))}
    assert {path.parent.name for path in named} == {"formats"}, named
