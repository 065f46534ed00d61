"""Finding a rival, arranging a room, and who hears or enters what."""

import json
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from game.server.limits import Rate
from game.server.server import Config
from tests.server.rig import NOUGHTS, SMALL_SEA, until


def people(rig, *names):
    return [rig.bot(name, up_to=2) for name in names]


def types_heard(bot):
    return {json.loads(line)["type"] for line in bot.heard}


def test_an_accepted_challenge_starts_at_once_in_a_room_by_invitation(rig):
    rig.serve()
    ann, bob, eve = people(rig, "Ann", "Bob", "Eve")
    for sender in (ann, eve):
        sender.send("challenge", to="bob", setup=NOUGHTS)
        assert [one["name"] for one in sender.expect("challenges")["sent"]] == ["Bob"]
    bob.send("reply", to="Ann", accept=True)
    assert {ann.expect("state")["seat"], bob.expect("state")["seat"]} == {0, 1}
    eve.expect("challenges", sent=[])
    assert eve.refusal("challenge", to="Bob", setup=NOUGHTS) == "player_busy"
    bob.send("leave")
    ann.expect("result")
    assert eve.refusal("enter", room=1) == "not_invited"
    eve.send("enter", room=1, watch=True)
    assert eve.expect("where", watchers=["Eve"])["room"]["private"]


def test_a_challenge_can_be_withdrawn_declined_or_left_to_lapse_and_cannot_pester(rig):
    rig.serve(challenges=Rate(100, 100))
    ann, bob, eve = people(rig, "Ann", "Bob", "Eve")
    for _ in range(3):
        ann.send("challenge", to="Bob", setup={})
        assert ann.refusal("challenge", to="Bob", setup={}) == "already_challenged"
        ann.send("withdraw", to="Bob")
        bob.expect("challenges", received=[])
    assert bob.refusal("reply", to="Ann", accept=True) == "no_challenge"
    assert ann.refusal("challenge", to="Bob", setup={}) == "too_many_challenges"
    eve.send("challenge", to="Bob", setup={})
    bob.expect("challenges")
    bob.send("reply", to="Eve", accept=False)
    eve.expect("error", code="challenge_declined", detail="Bob")
    again = rig.bot("Eve", token=eve.token, up_to=2)
    assert again.refusal("challenge", to="Bob", setup={}) == "recently_declined"
    rig.server._hub.limits = rig.server._hub.limits._replace(challenge_seconds=0)
    bob.send("challenge", to="Eve", setup={})
    bob.expect("error", code="challenge_lapsed", detail="Eve")


def test_an_old_client_is_challenged_by_a_line_of_chat_and_hears_nothing_new(rig):
    rig.serve()
    old, other = rig.bot("Old"), rig.bot("Other")
    [ann] = people(rig, "Ann")
    salvo = {"game": "sea-battle", "options": {"salvo": True}}
    assert ann.refusal("challenge", to="Old", setup=salvo) == "player_needs_newer"
    ann.send("challenge", to="Old", setup=NOUGHTS)
    assert old.expect("said")["text"] == "Ann invites you to tic-tac-toe in room 1. Join it to accept."
    other.send("enter", room=1)
    assert other.expect("said")["text"] == "Room 1 is by invitation."
    other.send("enter", room=1, watch=True)
    old.send("enter", room=1)
    old.send("start")
    old.expect("state")
    old.ask("resign")
    other.expect("state", to_act=[])
    assert types_heard(old) | types_heard(other) <= {"welcome", "where", "lobby", "said", "error", "state"}


def test_a_room_stays_by_invitation_across_a_restart(rig):
    rig.serve()
    [ann] = people(rig, "Ann")
    ann.open(NOUGHTS)
    ann.send("arrange", private=True)
    assert ann.expect("where")["room"]["private"]
    rig.stop()
    rig.serve(port=rig.address.port)
    ann, [bob] = rig.bot("Ann", token=ann.token, up_to=2), people(rig, "Bob")
    assert bob.refusal("enter", room=1) == "not_invited"
    ann.send("challenge", to="Bob")
    assert bob.expect("challenges")["received"][0]["room"] == 1
    bob.send("reply", to="Ann", accept=True)
    bob.expect("where", seated=True)


def test_a_quick_game_prefers_its_own_game_and_passes_over_private_rooms(rig):
    rig.serve()
    ann, bob, eve, tom, kim = people(rig, "Ann", "Bob", "Eve", "Tom", "Kim")
    ann.open(NOUGHTS)
    ann.send("arrange", private=True)
    ann.expect("where")
    for _click in range(2):
        bob.send("quick", setup=SMALL_SEA)
    assert bob.expect("where", seated=True)["room"]["number"] == 2
    eve.open(NOUGHTS)
    eve.send("start")
    tom.send("quick", setup=NOUGHTS)
    assert set(tom.expect("state")["players"]) == {"Eve", "Tom"}
    kim.send("quick", setup=NOUGHTS)
    room = kim.expect("where", seated=True)["room"]
    assert [(player["name"], player["ready"]) for player in room["players"]] == [
        ("Bob", True),
        ("Kim", False),
    ]


def test_the_game_changes_between_games_and_both_must_start_again(rig):
    rig.serve()
    black, white = rig.bots_playing(NOUGHTS)
    assert black.refusal("arrange", setup=SMALL_SEA) == "in_game"
    white.ask("resign")
    black.expect("result")
    assert black.refusal("arrange", setup={"game": "lines-together"}) == "not_for_two"
    black.send("arrange", setup=SMALL_SEA | {"clock": {"seconds": 60}})
    room = until(lambda: (room := white.expect("where")["room"])["stage"] == "waiting" and room)
    assert (room["number"], [player["ready"] for player in room["players"]]) == (1, [False, False])
    for bot in (black, white):
        bot.send("start")
    assert white.expect("state")["clock"]["left_ms"] == [60_000, 60_000]


def test_the_lists_put_free_people_first_and_deserted_rooms_last(rig):
    rig.serve()
    gone = rig.bot("Gone")
    gone.open(NOUGHTS)
    gone.connection.close()
    black, white = rig.bots_playing(NOUGHTS, room=2)
    [eve] = people(rig, "Eve")
    eve.open(NOUGHTS)
    rig.bot("Late")
    eve.expect("presence", name="Late", here=True)
    lobby = eve.expect("lobby", people_count=4, room_count=3)
    assert [person["name"] for person in lobby["people"]] == ["Eve", "Late", "Ann", "Bob"]
    assert [room["number"] for room in lobby["rooms"]] == [2, 3, 1]
    white.ask("resign")
    room = until(lambda: (room := eve.expect("lobby")["rooms"][0])["stage"] == "over" and room)
    assert room["players"][room["outcome"]["winner"]]["name"] == black.name


def test_a_watcher_cannot_advise_and_gets_the_record(rig):
    rig.serve()
    black, white = rig.bots_playing(NOUGHTS)
    eve, kim = (rig.bot(name, up_to=2, watching=1) for name in ("Eve", "Kim"))
    for scope in ("room", "everyone"):
        eve.send("chat", text="b2 wins", scope=scope)
        kim.expect("said", scope=scope)
    assert eve.refusal("chat", text="b2 wins", scope="private", to=black.name) == "watchers_only"
    black.play("a1", white)
    white.ask("resign")
    assert eve.expect("watched")["record"]["moves"] == [[0, "a1"], [1, "resign"]]
    eve.send("chat", text="well played")
    assert black.expect("said")["text"] == "well played"
    rig.bot("Late", up_to=2, watching=1).expect("watched")


def test_placing_has_its_own_time_and_a_late_fleet_is_placed_at_random(rig):
    rig.serve()
    quick, slow = rig.bots_playing(SMALL_SEA | {"clock": {"seconds": 60, "increment": 5}})
    quick.play("a1-a2 c1", slow)
    clock = slow.state["clock"]
    assert (clock["left_ms"], clock["running"]) == ([60_000, 60_000], None)
    assert 60_000 < clock["placing_ms"] <= 120_000
    rig.stop()
    rig.serve(placing_seconds=0)
    first, _ = rig.bots_playing(SMALL_SEA | {"clock": {"seconds": 60}})
    state = first.expect("state", to_act=[0])
    assert (len(state["view"]["fields"][0]["fleet"]), state["outcome"]) == (2, None)
    assert (state["clock"]["left_ms"][1], state["clock"]["running"]) == (60_000, 0)


def test_a_series_counts_its_draws(rig):
    rig.serve()
    bots = rig.bots_playing(NOUGHTS)
    for draws in (1, 2):
        for bot in bots:
            bot.ask("draw")
        assert [bot.expect("state", to_act=[])["draws"] for bot in bots] == [draws, draws]
        for bot in bots:
            bot.ask("rematch")
        assert [bot.expect("state", cause="start")["draws"] for bot in bots] == [draws, draws]


def test_clocks_stand_while_the_server_is_away(rig):
    rig.serve()
    black, _ = rig.windows_playing(NOUGHTS | {"clock": {"seconds": 60}})
    assert black.last.clocks.running == 0
    rig.stop()
    clocks = black.sees(lambda snapshot: snapshot.clocks.paused).clocks
    assert clocks.seconds(0) == clocks.seconds(0) < 60


def turned_away(rig, name, headers=None, **hello):
    bot = rig.stranger(additional_headers=headers)
    bot.send("hello", version=1, name=name, **hello)
    return json.loads(bot.connection.recv(5)).get("code") == "kicked"


def test_a_removed_player_stays_out_across_a_restart_until_allowed(rig):
    rig.serve()
    eve = rig.bot("Eve")
    rig.server.command("kick Eve")
    eve.expect("bye")
    rig.stop()
    rig.serve(port=rig.address.port)
    assert turned_away(rig, "EVE") and turned_away(rig, "Mask", token=eve.token)
    assert not turned_away(rig, "Ann")
    rig.server.command("allow eve")
    until(lambda: rig.logged("allowed"))
    assert not turned_away(rig, "Eve", token=eve.token)


@pytest.mark.parametrize("behind_proxy", [True, False])
def test_only_a_server_behind_a_proxy_believes_its_addresses(rig, monkeypatch, behind_proxy):
    monkeypatch.setattr("tests.server.rig.Config", lambda *given: Config(*given, behind_proxy))
    rig.serve()
    far, other = ({"X-Forwarded-For": f"198.51.100.1, 192.0.2.{last}"} for last in (7, 8))
    assert not turned_away(rig, "Tom", far)
    rig.server.command("kick Tom")
    until(lambda: rig.logged("kicked"))
    assert turned_away(rig, "Mask", far) == behind_proxy
    assert turned_away(rig, "Tom", other) != behind_proxy


@pytest.mark.parametrize(
    ("headers", "address"),
    [
        ({"Host": "192.0.2.7:9000"}, "192.0.2.7:9000"),
        ({"Host": "games.example", "X-Forwarded-Proto": "https"}, "wss://games.example:443"),
        ({"Host": "<script>"}, None),
    ],
)
def test_a_browser_is_told_how_to_join(rig, headers, address):
    rig.serve()
    with build_opener(ProxyHandler({})).open(Request(f"http://{rig.address}/", headers=headers)) as page:
        assert page.headers.get_all("Content-Type") == ["text/html; charset=utf-8"]
        assert f"<code>{address or rig.address}</code>" in page.read().decode()
