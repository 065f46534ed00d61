"""Old and new programs together. A bot of the rig speaks version 1 unless it is told otherwise."""

import json

import pytest

from game.net import dialect
from game.net import messages as wire
from game.net.client import Changed, Setup
from game.rules.catalogue import FIRST_GAMES, RULES
from tests.server.rig import SAMPLES, until

LATER_SEA = {"game": "sea-battle", "options": {"size": 6, "ships": [2], "touching": True}}
LATER_TEAM = {"game": "lines-together", "options": {"one_life": True}}


@pytest.fixture(autouse=True)
def later_options(monkeypatch):
    """As if these two options had come after release 1."""
    for game, option in (("sea-battle", "touching"), ("lines-together", "one_life")):
        monkeypatch.setattr(RULES[game], "version", 2)
        monkeypatch.setattr(RULES[game], "added_options", {**RULES[game].added_options, option: 2})


def seated(rig, name, room, setup, **hello):
    bot = rig.bot(name, **hello)
    bot.send("enter", room=room, setup=setup)
    bot.expect("where", seated=True)
    return bot


def heard_of(bot, *words):
    return [word for word in words if word in "".join(bot.heard)]


@pytest.mark.parametrize(
    ("hello", "version"),
    [
        ({"version": 1}, 1),
        ({"version": 2}, 2),
        ({"version": 1, "up_to": 2}, 2),
        ({"version": 1, "up_to": 9}, 2),
    ],
)
def test_the_newest_version_that_both_speak_is_chosen(rig, hello, version):
    rig.serve()
    bot = rig.stranger()
    bot.send("hello", name="Ann", **hello)
    welcome = bot.expect("welcome")
    assert welcome["version"] == version
    assert welcome.get("games", {}).get("sea-battle") == (2 if version == 2 else None)


@pytest.mark.parametrize("setup", [LATER_SEA, LATER_TEAM], ids=["duel", "team"])
def test_an_old_client_neither_sees_nor_enters_a_room_that_it_cannot_read(rig, setup):
    rig.serve()
    old, new = rig.bot("Old"), seated(rig, "New", 1, setup, up_to=2)
    seated(rig, "Tom", 2, {"game": setup["game"]}, up_to=2)
    lobby = old.expect("lobby", people_count=3, room_count=1)
    assert [room["number"] for room in lobby["rooms"]] == [2]
    new.send("browse")
    assert [room.get("rules_version") for room in new.expect("lobby", room_count=2)["rooms"]] == [2, None]

    assert old.refusal("enter", room=1) == old.refusal("enter", room=1, watch=True) == "needs_newer"
    assert "Room 1 needs a newer Quadrille." in "".join(old.heard)
    assert old.refusal("create", setup=setup) == "needs_newer"
    watcher = rig.bot("Back", watching=1)
    assert watcher.expect("where")["room"] is None
    assert heard_of(old, "touching", "one_life", "rules_version") == []


def test_an_old_client_plays_a_classic_game_with_a_new_one_and_hears_of_no_later_option(rig):
    rig.serve()
    classic = {"game": "sea-battle", "options": {"size": 6, "ships": [1], "touching": False}}
    old, new = seated(rig, "Old", 1, classic), seated(rig, "New", 1, classic, up_to=2)
    for bot in (old, new):
        bot.send("start")
    first, second = sorted((old, new), key=lambda bot: bot.expect("state")["seat"])
    first.play("a1", second)
    second.play("b2", first)
    first.play("b2", second)
    assert old.state["outcome"] == {"winner": 0, "reason": "fleet_sunk"}
    old.send("create", setup={"game": "lines-together"})
    assert old.expect("world")["view"]["options"]["fog"]
    assert heard_of(old, "touching", "one_life", '"rules_version":2', '"result","game_id"') == [
        '"result","game_id"'
    ]


def test_a_seat_and_a_result_wait_for_a_client_that_can_read_them(rig):
    rig.serve()
    ann, bob = (seated(rig, name, 1, LATER_SEA, up_to=2) for name in ("Ann", "Bob"))
    for bot in (ann, bob):
        bot.send("start")
    ann.expect("state")
    old = rig.stranger()
    old.send("hello", version=1, name="Ann", token=ann.token)
    assert old.expect("bye")["code"] == "other_version"

    ann.send("leave")
    assert ann.expect("result")["record"]["rules_version"] == 2
    ann.expect("where", seated=False)
    old = rig.bot("Ann", token=ann.token)
    old.expect("where")
    assert heard_of(old, "record") == []
    assert rig.bot("Ann", token=ann.token, up_to=2).expect("result")["record"]["options"]["touching"]


def test_an_old_client_is_offered_only_the_saves_that_it_can_resume(rig):
    rig.serve()
    for room, setup in enumerate((LATER_TEAM, {"game": "lines-together"}), start=1):
        new = seated(rig, "New", room, setup, up_to=2)
        new.send("save")
        new.expect("saved")
    old = rig.bot("Old")
    for bot in (old, new):
        bot.send("inquire")
    classic, later = new.expect("teams")["saved"]
    assert old.expect("teams")["saved"] == [classic]
    assert old.refusal("resume", id=later["id"]) == "needs_newer"
    assert heard_of(old, "one_life") == []


def test_a_new_client_with_older_rules_sees_the_room_and_is_kept_out(rig):
    rig.serve()
    seated(rig, "New", 1, LATER_SEA, up_to=2)
    older = rig.bot("Older", up_to=2, games=FIRST_GAMES)
    assert older.expect("lobby")["rooms"][0]["rules_version"] == 2
    assert older.refusal("enter", room=1) == "needs_newer"


def test_every_message_reaches_an_old_client_as_a_type_that_it_knows():
    lines = {n: (SAMPLES / f"messages-{n}-server.jsonl").read_bytes().splitlines() for n in (1, 2)}
    known = {json.loads(line)["type"] for line in lines[1]}
    encoded = (dialect.Dialect().encode(wire.from_server.decode(line)) for line in lines[2])
    told = [json.loads(data) for data in encoded if data]
    assert {message["type"] for message in told} <= known
    assert "cannot save" in next(message["text"] for message in told if message["type"] == "said")


def test_a_new_client_asks_an_old_server_only_for_what_it_has(rig):
    heard = rig.recite((SAMPLES / "messages-1-server.jsonl").read_text("utf-8").splitlines()[:3])
    window = rig.window()
    window.reaches("connected")
    assert heard[0]["version"] == 1
    window.client.create(Setup(**LATER_SEA))
    window.client.enter(5, Setup(**LATER_TEAM))
    window.client.create(Setup("sea-battle"))
    assert until(lambda: heard[1:]) == [
        {"type": "create", "setup": {"game": "sea-battle", "options": {}, "clock": None}}
    ]
    assert [event.code for event in window.client.poll() if hasattr(event, "code")] == ["older_server"] * 2


def test_a_new_client_stays_on_a_newer_server_and_knows_when_it_cannot_save(rig):
    rig.recite((SAMPLES / "messages-2-server.jsonl").read_text("utf-8").splitlines()[:4])
    window = rig.window()
    window.until(lambda: Changed("saving") in window.events)
    assert (window.client.status.state, window.client.saving) == ("connected", False)
    assert [room.needs_newer for room in window.client.lobby.rooms] == [False, True, True]
