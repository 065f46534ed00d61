"""A long chat is laid out only where it is seen."""

import pytest

from game.net.client import Setup
from game.net.messages import Said
from game.scenes.network import entry
from game.ui import fonts
from tests.server.conftest import rig

__all__ = ["rig"]


def say(game, numbers, scope="everyone"):
    for number in numbers:
        text = f"<{number}> " + "a few more words " * (number % 4 * 2)
        game.shell.session.client.chat.add(Said(scope, ("Ann", "Bob")[number // 2 % 2], text.strip()), False)
    game.shell.ui.redraw()
    game.wait(0.1)


def seen(game):
    return [int(text[1 : text.index(">")]) for text in game.texts if text.startswith("<")]


@pytest.fixture
def game(launch, rig):
    rig.serve()
    game = launch(size=(1000, 700))
    entry.join(game.shell, rig.address)
    game.until(lambda: game.shows("Connected as Tom"))
    game.wait(0.5)
    return game


@pytest.mark.parametrize("scope", ["everyone", "room"], ids=["lobby", "team"])
def test_a_resize_wraps_only_the_lines_in_view(game, monkeypatch, scope):
    if scope == "room":
        game.shell.session.client.create(Setup("lines-together"))
        game.until(lambda: game.shows("Tab to write"))
    say(game, range(500), scope)
    wrap, wrapped = fonts.wrap, set()
    monkeypatch.setattr(fonts, "wrap", lambda text, *rest: (wrapped.add(text), wrap(text, *rest))[1])
    game.resize((1100, 720))
    assert 0 < len([text for text in wrapped if text.startswith("<")]) < 15
    assert max(seen(game)) == 499


def test_scrolled_back_it_keeps_its_place_and_at_the_end_it_follows(game):
    say(game, range(500))
    before = game.label("<496>").rect.y
    game.scroll("#said everyone", 1)
    assert game.label("<496>").rect.y == pytest.approx(before + 56, abs=1)
    for _ in range(10):
        game.scroll("#said everyone", 3)
    shown = seen(game)
    assert shown == list(range(shown[0], shown[-1] + 1))
    assert shown[-1] < 490
    say(game, range(500, 520))  # The oldest twenty go.
    assert seen(game) == shown
    game.resize((1280, 700))
    assert abs(seen(game)[0] - shown[0]) <= 1
    game.scroll("#said everyone", 9999)
    assert seen(game)[0] == 20
    game.scroll("#said everyone", -9999)
    say(game, [520])
    assert seen(game)[-1] == 520
