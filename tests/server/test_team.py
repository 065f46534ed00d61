import dataclasses
import json
import sqlite3
import time
from contextlib import closing

import pytest

from game.core.rng import Rng
from game.net.client import Changed, Finished, Saved, Setup
from game.rules.catalogue import replay
from game.rules.lines import GRID, LINES, ColorLines, LinesOptions
from game.rules.lines_together.lattice import route, sides
from game.rules.lines_together.sight import BALLS
from game.server import team, team_views
from game.server.limits import Rate
from game.table.table import Request
from tests.server.rig import TOGETHER, until
from tools.together_bot import next_command


@pytest.fixture
def quick(monkeypatch):
    """The server's clock runs 25 times as fast."""
    monkeypatch.setattr(team, "TICKS_A_SECOND", 500)


@pytest.fixture
def server(rig, quick):
    rig.serve(frames=Rate(5000, 5000), hold_seconds=0.3)
    return rig


def join(rig, name, watch=False, address=None, room=1, **options):
    window = rig.window(name, address)
    window.reaches("connected")
    window.client.enter(room, Setup("lines-together", options), watch)
    window.sees(bool)
    return window


def act(window, *commands):
    for command in commands:
        window.table.submit(command)
        window.until(lambda: not window.table.pending)
    return window.last.view


def walk(window, goals):
    return act(window, *route(window.last.view.agents[window.last.seat].cell, goals))


def move_a_ball(window):
    rng = Rng(1)
    while not (view := window.last.view).roll:
        act(window, next_command(view, window.last.seat, rng))
    return window.sees(lambda last: not last.view.roll).view


def crush_oneself(caller, victim):
    """Without fog. The victim stands on the first step of a ball's way across two places."""
    view = caller.last.view
    balls = [place for place in GRID.cells() if view.sign(place) in BALLS]
    x, y = next((x, y) for x, y in balls if x < 7 and {(x + 1, y), (x + 2, y)}.isdisjoint(balls))
    walk(victim, [(2 * x + 2, 2 * y + 1)])
    act(victim, f"reach {GRID.name((x, y))}")
    walk(caller, sides((x + 2, y)))
    act(caller, f"reach {GRID.name((x + 2, y))}")
    victim.sees(lambda last: last.view.agents[last.seat].life != "alive")


def test_players_join_a_running_game_up_to_eight_and_are_shown_leaving(server):
    ann = join(server, "Ann")
    act(ann, "up")
    bots = [server.bot(f"Bot{number}") for number in range(8)]
    for seat, bot in enumerate(bots[:7], start=1):
        bot.send("enter", room=1)
        world = bot.expect("world")
        assert (world["seat"], world["view"]["agents"][0]["cell"]) == (seat, [8, 17])
    assert bots[7].refusal("enter", room=1) == "room_full"
    bots[0].send("leave")
    server.server.command("kick Bot1")
    ann.sees(lambda last: [agent.name for agent in last.view.agents if not agent.present] == ["Bot0", "Bot1"])
    server.server.command("stop 1")
    ann.is_refused("room_closed")
    assert ann.client.table is None


def test_a_player_hears_only_what_changed_in_its_own_view_and_an_idle_room_is_silent(server):
    bot = server.bot("Bot")
    bot.send("create", setup=TOGETHER)
    assert bot.expect("world")["view"]["places"].count("?") == 81 - 8
    ann = join(server, "Ann")
    bot.expect("change")
    act(ann, "down")
    agent = {"seat": 1, "name": "Ann", "cell": [10, 1], "life": "alive", "present": True, "mark": None}
    assert bot.expect("change") == {"type": "change", "agents": [agent]}
    [path] = (server.folder / "server").glob("*.sqlite3")
    with closing(sqlite3.connect(path)) as connection:
        before = connection.execute("PRAGMA data_version").fetchone()
        with pytest.raises(TimeoutError):
            bot.connection.recv(0.2)
        assert connection.execute("PRAGMA data_version").fetchone() == before
        bot.send("act", command="up", serial=5)
        change = bot.expect("change", done=5)
        assert change["places"].keys() == {"c7", "d7", "e7", "f7"}
        assert connection.execute("PRAGMA data_version").fetchone() != before
    assert bot.refusal("act", command="left", serial=6) == "no_way"
    assert bot.refusal("follow", seat=1) == "not_watching"
    assert bot.refusal("play", move="up", revision=0) == "not_offered"


def test_games_that_differ_only_out_of_sight_sound_the_same_to_a_player_and_a_watcher(server, monkeypatch):
    start = ColorLines.start

    def overhear(room, hidden):
        board = bytes([*hidden, *[0] * 66, 3, *[0] * 5])
        next_cells = tuple((x, 1) for x in hidden[:3])
        dealt = dataclasses.replace(start(LINES, LinesOptions(), 1), board=board, next_cells=next_cells)
        monkeypatch.setattr(ColorLines, "start", lambda *_: dealt)
        player, watcher = server.bot("Ann"), server.bot("Eve")
        for bot in (player, watcher):
            bot.send("enter", room=room, setup=TOGETHER, watch=bot is watcher)
            bot.expect("world")
        for serial, command in enumerate(("up", "reach d9", "reach e9"), start=1):
            player.send("act", command=command, serial=serial)
            player.expect("change", done=serial)
        for bot in (player, watcher):
            bot.expect("change", roll=None)
        again = server.bot("", token=player.token)
        again.expect("world")
        heard = [[json.loads(line) for line in bot.heard] for bot in (player, watcher, again)]
        for name in ("Eve", "Ann"):
            server.server.command(f"kick {name}")
            server.server.command(f"allow {name}")
        again.close_code()
        # How often a rolling ball is reported depends on the machine's speed.
        told = ((m.get("view", m) for m in one if m["type"] in ("world", "change")) for one in heard)
        return [[m for m in one if not (m.get("roll") or {}).get("moving")] for one in told]

    first = overhear(1, (1, 2, 3, 0, 0, 0, 0, 0, 0))
    assert [len(messages) for messages in first] == [5, 5, 1]
    assert overhear(2, (7, 5, 4, 4, 0, 2, 0, 1, 6)) == first


def test_a_watcher_sees_what_the_chosen_agent_sees(server):
    ann, bob, eve = join(server, "Ann"), join(server, "Bob"), join(server, "Eve", watch=True)
    assert (eve.last.seat, eve.last.view) == (None, act(ann, "mark a1", "mark a1"))
    eve.table.follow(1)
    view = act(bob, "down", "down")
    eve.sees(lambda last: last.view == view)
    eve.table.follow(5)
    eve.is_refused("no_such_agent")
    eve.table.submit("up")
    eve.is_refused("not_seated")
    bob.client.leave()
    eve.sees(lambda last: last.view.eye == 0)


def test_a_finished_game_reaches_each_library_in_parts_and_the_team_can_play_again(server, monkeypatch):
    monkeypatch.setattr(team_views, "_PART_MOVES", 7)
    ann, bob = join(server, "Ann", one_life=True, fog=False), join(server, "Bob")
    crush_oneself(ann, bob)
    bob.table.submit("up")
    bob.is_refused("crushed")
    ann.client.leave()
    assert bob.sees(lambda last: last.outcome).outcome.reason == "no_agents"
    assert Changed("teams") in bob.events
    [finished] = bob.until(lambda: bob.of(Finished))
    assert len(finished.record.moves) > 7
    assert replay(finished.record).view(1) == bob.last.view
    assert [player.name for player in finished.record.players if not player.remote] == ["Bob"]
    bob.table.request(Request.REMATCH)
    last = bob.sees(lambda last: not last.outcome)
    assert (last.cause, last.seat, last.view.agents[0].life) == ("start", 0, "alive")


def test_a_saved_game_is_resumed_in_a_new_room_and_leaving_last_saves_too(server):
    ann = join(server, "Ann", fog=False)
    saved = move_a_ball(ann).places
    ann.table.save()
    assert ann.until(lambda: ann.of(Saved)) == [Saved("Ann")]
    later = move_a_ball(ann).places
    ann.client.leave()
    ann.until(lambda: not ann.client.room)
    server.stop()
    server.serve(port=server.address.port)
    for index, places in enumerate((later, saved)):
        bob = server.window(f"Bob{index}")
        bob.reaches("connected")
        bob.client.inquire()
        bob.until(lambda bob=bob: Changed("teams") in bob.events)
        assert [game.automatic for game in bob.client.teams.saved] == [True, False]
        bob.client.resume(bob.client.teams.saved[index].id)
        view = bob.sees(bool).view
        assert (view.places, [agent.present for agent in view.agents]) == (places, [False, True])
    assert server.bot("Eve").refusal("resume", id="0" * 16) == "no_such_save"


def test_a_save_that_the_disk_refuses_is_not_called_saved(server):
    ann = join(server, "Ann")
    [path] = (server.folder / "server").glob("*.sqlite3")
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        ann.table.save()
        ann.is_refused("cannot_save")
    assert act(ann, "up").agents[0].cell == (8, 17)
    assert not ann.of(Saved)


def test_the_top_ten_keeps_each_games_best_score(server):
    archive = server.server._hub.archive
    for number, points in enumerate([*range(0, 120, 10), 5, 200]):
        archive.add_score("fog", f"{min(number, 11):016x}", ("Ann", "Bob"), points)
    bot = server.bot("Eve")
    bot.send("inquire")
    assert [score["points"] for score in bot.expect("teams")["scores"]["fog"]] == [200, *range(100, 10, -10)]


def test_a_dropped_agent_waits_for_its_player_and_then_leaves(server):
    proxy = server.proxy()
    ann, bob = join(server, "Ann"), join(server, "Bob", address=proxy.address)
    act(bob, "down")
    proxy.mode = "cut"
    ann.until(lambda: ann.table.away == (1,))
    proxy.mode = "open"
    bob.reaches("reconnecting")
    bob.reaches("connected")
    assert act(bob, "down").agents[1].cell == (10, 2)
    bob.client.close()
    ann.sees(lambda last: not last.view.agents[1].present)
    ann.client.close()
    until(lambda: len(server.logged("dropped")) >= 3)
    time.sleep(0.35)
    assert act(join(server, "Ann"), "up").agents[0].cell == (8, 17)


def test_a_game_goes_on_after_the_server_is_killed(rig):
    process = rig.spawn()
    ann, bob = join(rig, "Ann"), join(rig, "Bob")
    act(bob, "down", "mark c4")
    view = act(ann, "up", "up", "left")
    process.kill()
    ann.reaches("reconnecting")
    ann.table.submit("left")
    ann.is_refused("offline")
    seen = ann.last.revision
    rig.spawn(rig.address.port)
    assert ann.sees(lambda last: last.revision > seen).view == view
    assert act(ann, "left").agents[0].cell == (6, 16)


@pytest.mark.parametrize("way", ["expiry", "stop", "a late start"])
def test_a_game_that_its_last_player_dropped_from_is_kept(rig, quick, way):
    rig.serve(frames=Rate(5000, 5000), abandoned_seconds=0.01 if way == "expiry" else 99)
    ann = join(rig, "Ann", fog=False)
    places = move_a_ball(ann).places
    ann.client.close()
    if way == "stop":
        rig.server.command("stop 1")
    elif way == "a late start":
        rig.stop()
        with closing(sqlite3.connect(rig.file)) as connection, connection:
            connection.execute("UPDATE rooms SET saved = saved - 31 * 24 * 3600")
        rig.serve(port=rig.address.port)
    until(lambda: rig.logged("room_closed"))
    [save] = (bot := rig.bot("Ann")).teams()["saved"]
    bot.send("resume", id=save["id"])
    assert bot.expect("world")["view"]["places"] == places
