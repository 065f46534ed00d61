"""Lines Duel in a room."""

import msgspec
import pytest

from game.core.rng import Rng
from game.core.rules import Outcome
from game.rules.catalogue import FIRST_GAMES
from game.rules.lines_duel import LINES_DUEL, DuelView, duel, predict
from game.server import duel_computer
from game.table import race
from tests.server.test_cast import in_process

__all__ = ["in_process"]

DUEL = {"game": "lines-duel", "clock": {"seconds": 1}}


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(duel, "PATIENCE", (1000,))
    monkeypatch.setattr(race, "LEAD_IN", 0)


def moves_ahead(bot, count):
    """The second is chosen before the first is answered."""
    view = msgspec.convert(bot.state["view"], DuelView)
    move = LINES_DUEL.random_move(view, bot.state["seat"], Rng(1))
    after = predict(view.sides[bot.state["seat"]], move)
    return [move, LINES_DUEL.random_move(DuelView(view.options, (after, after)), 0, Rng(1))][:count]


def player(rig, name):
    return rig.bot(name, up_to=2)


def playing(rig):
    bots = [player(rig, "Ann"), player(rig, "Bob")]
    for bot in bots:
        bot.send("enter", room=1, setup=DUEL)
        assert bot.expect("where", seated=True)["room"]["setup"]["clock"] is None
        bot.send("start")
    return sorted(bots, key=lambda bot: bot.expect("state")["seat"])


def test_no_move_is_stale_and_a_restart_stops_the_time(rig):
    rig.serve()
    ann, bob = playing(rig)
    first = ann.state["revision"]
    for bot in (bob, ann):
        for move in moves_ahead(bot, 2):
            bot.send("play", move=move, revision=first)
    state = ann.expect("state", revision=first + 4)
    assert [side["moves"] for side in state["view"]["sides"]] == [2, 2]
    assert state["allowed"] == ["resign"]
    assert ann.refusal("play", move="time", revision=first) == "malformed_move"
    rig.stop()
    rig.serve(port=rig.address.port)
    ann = rig.bot("", token=ann.token, up_to=2)
    back = ann.expect("state")
    assert back["view"] == state["view"] and back["clock"]["paused"]
    assert back["clock"]["left_ms"][0] <= state["clock"]["left_ms"][0] < 300_000
    assert ann.refusal("play", move=moves_ahead(ann, 1)[0], revision=back["revision"]) == "paused"
    assert "paused" not in rig.bot("", token=bob.token, up_to=2).expect("state")["clock"]


def test_nobody_moves_before_the_countdown_is_over(rig, monkeypatch):
    monkeypatch.setattr(race, "LEAD_IN", 1000)
    rig.serve()
    ann = playing(rig)[0]
    assert ann.refusal("play", move=moves_ahead(ann, 1)[0], revision=ann.state["revision"]) == "countdown"


def test_the_server_moves_for_the_idle_and_calls_the_time(rig, monkeypatch):
    monkeypatch.setattr(duel, "PATIENCE", (0.001,))
    rig.serve()
    result = playing(rig)[0].expect("result")["record"]
    assert {text for _, text in result["moves"]} == {"wait"}
    monkeypatch.setattr(duel, "PATIENCE", (1000,))
    monkeypatch.setattr(race, "LEAD_IN", 0.05 - LINES_DUEL.time_limit)
    rig.stop()
    rig.serve()
    windows = rig.windows_playing(DUEL | {"clock": None})
    assert windows[1].sees(lambda snapshot: snapshot.outcome).outcome == Outcome(None, "score")


def test_a_rival_plays_on_without_waiting_for_the_player(rig, in_process, monkeypatch):
    monkeypatch.setattr(duel_computer, "pause_before_move", lambda *_: 0.001)
    rig.serve()
    ann = player(rig, "Ann")
    ann.open(DUEL)
    ann.send("invite", rival="chick")
    ann.send("start")
    seat = ann.expect("state")["seat"]
    while ann.state["view"]["sides"][1 - seat]["moves"] < 5:
        ann.expect("state")
    assert ann.state["view"]["sides"][seat]["moves"] == 0


def test_a_client_of_release_1_is_kept_out(rig):
    rig.serve()
    playing(rig)
    old = rig.bot("Old")
    assert "lines-duel" not in FIRST_GAMES and not old.expect("lobby")["rooms"]
    assert old.refusal("enter", room=1, watch=True) == old.refusal("create", setup=DUEL)
    assert not any("lines-duel" in line and '"error"' not in line for line in old.heard)


def test_a_tournaments_race_of_two_computers_goes_on_after_a_restart(rig, in_process, monkeypatch):
    monkeypatch.setattr(duel_computer, "pause_before_move", lambda *_: 1000)
    rig.serve()
    for order in ("open lines-duel", "add Chick (computer)", "add Hare (computer)", "start"):
        rig.server.command(f"tournament {order}")
    watcher = player(rig, "Ann")
    watcher.send("spectate")
    watcher.expect("board")
    rig.stop()
    rig.serve(port=rig.address.port)
    watcher = player(rig, "Bob")
    watcher.send("spectate")
    assert "paused" not in watcher.expect("board")["state"]["clock"]
