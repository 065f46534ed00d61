"""The cast in rooms, on a real server with real workers."""

import asyncio
import multiprocessing
import pkgutil

import pytest

from game.ai.cast import Rival, seated
from game.ai.contract import Control, Question
from game.ai.worker import WorkerError
from game.net.client import Finished, Setup
from game.rules.in_a_row import TIC_TAC_TOE, RowOptions
from game.server.pool import Pool
from game.table.clock import time_for_move
from tests.server.rig import NOUGHTS, until

FOX = "Fox (computer)"
SHEET = {"game": "tic-tac-toe", "options": {"width": 9, "height": 9, "length": 4}}


@pytest.fixture
def in_process(monkeypatch):
    """Jobs run without a worker. Returns the list of those asked."""
    asked = []

    async def run(pool, function, *arguments):
        asked.append((function.partition(":")[2], *arguments))
        return pkgutil.resolve_name(function)(*arguments, Control())

    monkeypatch.setattr(Pool, "run", run)
    return asked


def against(rig, rival, setup=NOUGHTS):
    ann = rig.bot("Ann")
    ann.open(setup)
    ann.send("invite", rival=rival)
    while [player["ready"] for player in ann.expect("where")["room"]["players"]] != [False, True]:
        pass
    ann.send("start")
    ann.expect("state")
    return ann


def own_turn(bot):
    while not bot.state["outcome"] and bot.state["seat"] not in bot.state["to_act"]:
        bot.expect("state")
    return not bot.state["outcome"]


def play_any(bot):
    view = bot.state["view"]
    side = view["options"]["width"]
    x, y = next([x, y] for y in range(side) for x in range(side) if [x, y] not in view["moves"])
    bot.play(f"{chr(97 + x)}{side - y}")


def test_a_window_plays_a_rival_in_a_worker_that_starts_only_then(rig):
    before = set(multiprocessing.active_children())
    rig.serve(computer_pause_seconds=0)
    tom = rig.window()
    tom.reaches("connected")
    tom.client.create(Setup(**NOUGHTS))
    tom.until(lambda: tom.client.seated)
    assert set(multiprocessing.active_children()) <= before
    tom.client.invite(Rival.FOX)
    tom.client.start()
    while not tom.sees(lambda shown: shown.my_turn or shown.outcome).outcome:
        tom.play(tom.last.view.options.grid.name(tom.last.view.free[0]))
    seat = 1 - tom.last.seat
    assert tom.last.outcome.winner == seat and tom.last.players[seat].level == "strong"
    assert tom.of(Finished)[0].record.players[seat].level == "strong"
    assert not rig.logged("computer_failed") and not tom.client.chat.lines("room")
    rig.stop()
    assert set(multiprocessing.active_children()) <= before


def test_an_old_client_sees_a_player_whose_name_nobody_else_gets(rig, in_process):
    rig.serve(computer_pause_seconds=0)
    ann = against(rig, "fox")
    assert FOX in ann.state["players"] and ann.state["away"] == []
    assert rig.bot("fox (Computer)").name == "fox (Computer)2"
    assert ann.refusal("dismiss", rival="fox") == "in_game"
    assert ann.refusal("invite", rival="chick") == "no_free_seat"
    ann.ask("resign")
    assert all("level" not in player for player in ann.expect("result")["record"]["players"])
    ann.send("dismiss", rival="fox")
    assert ann.refusal("invite", rival="owl") == "no_such_rival"
    ann.send("invite", rival="chick")
    ann.send("leave")
    until(lambda: rig.logged("room_closed"))


def test_it_grants_three_take_backs_and_a_rematch_but_no_early_draw(rig, in_process):
    rig.serve(computer_pause_seconds=0)
    ann = against(rig, "frog", SHEET)
    for _ in range(3):
        own_turn(ann)
        play_any(ann)
        own_turn(ann)
        ann.ask("undo")
        ann.expect("state", cause="undo")
    play_any(ann)
    own_turn(ann)
    for request in ("undo", "draw"):
        ann.ask(request)
        ann.expect("error", code="declined", detail=request)
    seat = ann.state["seat"]
    ann.ask("resign")
    ann.ask("rematch")
    assert ann.expect("state", cause="start")["seat"] == 1 - seat


@pytest.mark.parametrize(
    ("moves", "accepts"),
    [("b2", False), ("b2 b1 a1", False), ("b2 a1 a2 c2 b1 b3 c3", True)],
)
def test_a_draw_is_taken_only_by_one_who_stands_no_better(moves, accepts):
    state = TIC_TAC_TOE.start(RowOptions(3, 3, 3), 0)
    for number, move in enumerate(moves.split()):
        state = TIC_TAC_TOE.apply(state, number % 2, move)
    question = Question(TIC_TAC_TOE.view(state, 0, False), "master", 0)
    assert seated.accepts_draw("tic-tac-toe", question, 0, 1, Control()) is accepts


def test_it_sees_only_its_own_fleet(rig, in_process):
    rig.serve(computer_pause_seconds=0)
    ann = against(rig, "chick", {"game": "sea-battle", "options": {"size": 6, "ships": [2, 1]}})
    seat = ann.state["seat"]
    ann.send("play", move="a1-a2 f6", revision=ann.state["revision"])
    while len(ann.state["to_act"]) == 2 or not ann.state["view"]["fields"][seat]["placed"]:
        ann.expect("state")
    shots = iter(f"{column}{row}" for column in "ace" for row in "135")
    while own_turn(ann) and not ann.state["view"]["fields"][seat]["shots"]:
        ann.play(next(shots))
    views = [question.view for job, _, question, _ in in_process if job == "choose_move"]
    assert views[-1].fields[1 - seat].fleet and not any(view.fields[seat].fleet for view in views)
    assert {question.threads for _, _, question, _ in in_process} == {1}


@pytest.mark.parametrize("trouble", ["dead", "slow", "illegal"])
def test_no_worker_hangs_a_game(rig, monkeypatch, trouble):
    async def run(pool, function, *arguments):
        if trouble == "dead":
            raise WorkerError("The worker keeps dying.")
        return await asyncio.sleep(3600 * (trouble == "slow"), "z99")

    monkeypatch.setattr(Pool, "run", run)
    rig.serve(computer_pause_seconds=0, thinking_seconds=0.01)
    ann = against(rig, "dragon")
    while own_turn(ann):
        play_any(ann)
    assert sum('"phrase":{"code":"hurried"}' in line for line in ann.heard) == 1
    assert len(rig.logged("computer_failed")) == (trouble == "dead")


def test_it_plays_on_after_a_restart(rig, in_process):
    rig.serve(computer_pause_seconds=0)
    ann = against(rig, "frog", SHEET | {"clock": {"seconds": 600}})
    own_turn(ann)
    rig.stop()
    rig.serve(port=rig.address.port, computer_pause_seconds=0)
    ann = rig.bot("Ann", token=ann.token)
    assert ann.expect("state")["clock"]["running"] == ann.state["seat"]
    play_any(ann)
    assert own_turn(ann) and ann.state["away"] == []


def test_its_clock_lasts_a_full_board():
    left = 60.0
    for _ in range(112):
        left -= time_for_move(left, 0)
    assert left > 1


def test_teammates_fetch_for_an_old_client_through_a_restart_and_leave_with_it(rig, in_process):
    rig.serve()
    ann = rig.bot("Ann")
    ann.open({"game": "lines-together", "options": {"fog": False}})
    ann.send("invite", rival="fox")
    ann.expect("said", sender=FOX, text="Mark a place, and I will bring a ball to it.")
    for rival in ("owl", "cat"):
        ann.send("invite", rival=rival)
    assert ann.refusal("invite", rival="hare") == "too_many_teammates"
    for rival in ("owl", "cat"):
        ann.send("dismiss", rival=rival)
    ann.teams()
    rig.stop()
    rig.serve(port=rig.address.port)
    ann = rig.bot("Ann", token=ann.token)
    world = ann.expect("world")
    assert world["away"] == [] and world["view"]["options"] == {"one_life": False, "fog": False}
    goal = "abcdefghi"[world["view"]["places"].index(".")] + "1"
    ann.send("act", command=f"mark {goal}", serial=1)
    while (phrase := ann.expect("said")["phrase"])["code"] != "fetching":
        pass
    assert phrase["goal"] == goal
    ann.send("leave")
    until(lambda: rig.logged("room_closed"))
