import json
from contextlib import suppress
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.net import messages as wire
from game.net.checks import Checker, ProtocolError
from game.net.dialect import Dialect, own_games
from tests.server.rig import ROOT, SAMPLES

FROM_CLIENT = (SAMPLES / "messages-1-client.jsonl").read_bytes().splitlines()
FROM_SERVER = (SAMPLES / "messages-1-server.jsonl").read_bytes().splitlines()
"""What one player heard during a Gomoku and a Sea Battle."""
ADDED_FROM_CLIENT = (SAMPLES / "messages-2-client.jsonl").read_bytes().splitlines()
ADDED_FROM_SERVER = (SAMPLES / "messages-2-server.jsonl").read_bytes().splitlines()
"""What version 2 adds."""


def last(kind, marker=""):
    return max(
        n
        for n, line in enumerate(FROM_SERVER)
        if json.loads(line)["type"] == kind and marker.encode() in line
    )


ROW, SEA = last("state", '"forbidden"'), last("state", '"fields"')
WORLD, ROLL, PART = last("world"), last("change", '"lit"'), last("part")


def read_changed(index, path, value):
    checker = Checker()
    for line in FROM_SERVER[:index]:
        checker.read(line)
    message = place = json.loads(FROM_SERVER[index])
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = value
    return checker.read(json.dumps(message))


def paths(value, path=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    return [found for key, child in children for found in [(*path, key), *paths(child, (*path, key))]]


@pytest.mark.parametrize(
    ("lines", "decoder", "union"),
    [
        (FROM_CLIENT + ADDED_FROM_CLIENT, wire.from_client, wire.FromClient),
        (FROM_SERVER + ADDED_FROM_SERVER, wire.from_server, wire.FromServer),
    ],
    ids=["client", "server"],
)
def test_every_message_keeps_its_frozen_form_and_is_documented(lines, decoder, union):
    messages = [decoder.decode(line) for line in lines]
    assert [Dialect(wire.VERSION, own_games()).encode(message) for message in messages] == lines
    assert set(map(type, messages)) == set(get_args(union))
    manual = (ROOT / "docs/developers/protocol.md").read_text(encoding="utf-8")
    for kind in get_args(union):
        assert [
            word for word in (kind.__name__.lower(), *kind.__struct_fields__) if f"`{word}`" not in manual
        ] == []


def test_a_room_of_a_later_game_or_later_rules_is_listed_as_such():
    checker = Checker()
    lobby = [checker.read(line)[0] for line in ADDED_FROM_SERVER][2]
    assert [room.needs_newer for room in lobby.rooms] == [False, True, True]


def test_the_sample_passes_the_checks():
    checker = Checker()
    views = [checker.read(line)[1] for line in FROM_SERVER]
    assert views[ROW].moves == ((7, 7), (7, 6))
    assert views[SEA].events[0].result == "sunk"


@pytest.mark.parametrize(
    ("index", "path", "value"),
    [
        (ROW, ("view", "moves", 0), [15, 0]),
        (ROW, ("view", "moves", 0), [-1, 0]),
        (ROW, ("view", "moves"), [[1, 1], [1, 1]]),
        (ROW, ("view", "line"), [[0, 0]]),
        (ROW, ("view", "options", "width"), 10**6),
        (ROW, ("seat",), 2),
        (ROW, ("outcome",), {"winner": 5, "reason": "resign"}),
        (ROW, ("outcome",), {"winner": 0, "reason": "whim"}),
        (ROW, ("offer",), {"request": "hint", "seat": 0}),
        (ROW, ("players", 0), "a\x00"),
        (SEA, ("view", "fields", 1, "sunk", 0, 1), 10**9),
        (SEA, ("view", "fields", 1, "shots", 0, 0), [6, 6]),
        (SEA, ("view", "fields", 0, "fleet"), []),
        (SEA, ("view", "fields", 0, "afloat"), [99]),
        (SEA, ("view", "events", 0, "seat"), -1),
        (SEA, ("view", "turn"), 7),
        (last("said"), ("text",), "line\n"),
        (last("result"), ("record", "moves"), [[0, "z99"]]),
        (last("result"), ("record", "players", 0, "name"), "\x1b"),
        (last("where", '"setup"'), ("room", "setup", "game"), "chess"),
        (last("lobby"), ("rooms_page",), 3),
        (WORLD, ("seat",), 3),
        (WORLD, ("outcome", "reason"), "whim"),
        (WORLD, ("view", "eye"), 5),
        (WORLD, ("view", "places"), "8" * 81),
        (WORLD, ("view", "agents", 0, "cell"), [1, 1]),
        (WORLD, ("view", "agents", 0, "name"), "\x1b"),
        (WORLD, ("view", "agents", 0, "mark"), [9, 0]),
        (WORLD, ("view", "news", 0, "seat"), 7),
        (ROLL, ("roll", "goal"), [-1, 0]),
        (ROLL, ("active",), None),
        (ROLL, ("places",), {"z1": "."}),
        (PART, ("start",), 2),
        (PART, ("record", "moves", 1, 1), "0 jump"),
    ],
)
def test_an_impossible_message_is_caught(index, path, value):
    with pytest.raises(ProtocolError):
        read_changed(index, path, value)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_no_change_to_a_message_raises_anything_else(data):
    index = data.draw(
        st.sampled_from([ROW, SEA, WORLD, ROLL, PART, last("result"), last("where", '"setup"')])
    )
    path = data.draw(st.sampled_from(paths(json.loads(FROM_SERVER[index]))))
    value = data.draw(st.sampled_from([None, True, -1, 0, 1, 2, 10**30, 0.5, "", "\ud800", [], [[]], {}]))
    with suppress(ProtocolError):
        message, _ = read_changed(index, path, value)
        assert isinstance(message, wire.Message)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["<html>"], "nonsense"),
        ([b"\xff"], "nonsense"),
        ([FROM_SERVER[0], "x" * 100_000], "nonsense"),
        ([FROM_SERVER[0], FROM_SERVER[ROW]], "nonsense"),
        ([FROM_SERVER[0], FROM_SERVER[0]], "nonsense"),
        (['{"type":"welcome","version":3}'], "other_version"),
        (['{"type":"bye","code":"other_version","detail":"3"}'], "other_version"),
    ],
    ids=range(7),
)
def test_the_client_survives_a_strange_server(rig, lines, cause):
    rig.recite(lines)
    assert rig.window().reaches("failed").cause == cause
