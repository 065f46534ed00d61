"""The window on a server that is older or newer than it, or cannot save."""

import pytest

from game.rules.catalogue import RULES
from game.scenes.network import entry
from tests.server.conftest import rig
from tests.server.rig import SAMPLES

__all__ = ["rig"]


@pytest.fixture
def visit(launch, rig):
    def open_window(version, count):
        lines = (SAMPLES / f"messages-{version}-server.jsonl").read_text("utf-8").splitlines()[:count]
        game = launch(size=(1000, 700))
        rig.recite(lines)
        entry.join(game.shell, rig.address)
        game.until(lambda: game.shows("Connected as"))
        return game

    return open_window


def test_rooms_of_a_newer_server_are_listed_as_such_and_cannot_be_joined(visit):
    game = visit(2, 3)
    game.until(lambda: game.shows("Bob is waiting"))
    assert game.texts.count("Needs a newer Quadrille") == 2
    assert game.texts.count("Join") == 1


def test_a_server_that_cannot_save_is_said_to_until_the_visit_ends(visit):
    game = visit(2, 4)
    game.until(lambda: game.shows("the latest moves are lost"))
    game.wait(10, step=1)
    assert game.shows("The server is not saving moves") and not game.shows("the latest moves are lost")
    game.open("#logo")
    assert not game.shows("not saving")


def test_options_that_an_older_server_lacks_are_refused_with_the_reason(visit, monkeypatch):
    monkeypatch.setattr(RULES["gomoku"], "version_for", lambda options: 2)
    game = visit(1, 3)
    game.open("#create")
    game.click("#play")
    game.until(lambda: game.shows("too old for these options"))
    assert game.shows("New room")


def test_a_game_that_an_older_server_lacks_is_not_offered(visit):
    game = visit(1, 3)
    game.shell.change(room_game="lines-duel")
    game.open("#create")
    assert game.ui.regions.find("game lines-together") and not game.ui.regions.find("game lines-duel")
    assert game.shows("Freestyle")
