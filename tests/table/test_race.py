"""A race on this machine, with a worker and a time of the test's own."""

from types import SimpleNamespace

import pytest

from game.core.record import Move, Player
from game.core.rng import Rng
from game.core.rules import TIME_UP, WAIT, Outcome
from game.rules.catalogue import new_record
from game.rules.lines_duel import LINES_DUEL, DuelOptions
from game.table import local_race
from game.table.table import Failure, Refused, Request
from tests.table.test_local_clock import Rig
from tools.bench.lines_duel import StandIn, play

NEW = new_record("lines-duel", DuelOptions(), 1, (Player(), Player(level="8")))


@pytest.fixture
def rig(monkeypatch):
    rig = Rig(monkeypatch)
    monkeypatch.setattr(local_race, "time", SimpleNamespace(monotonic=lambda: rig.now))
    return rig


def begin(rig, record=NEW):
    rig.table = local_race.RaceTable(record, rig, Rng(0), lambda saved, _: setattr(rig, "saved", saved))
    rig.answer = True  # To the warm-up.
    return rig.wait()[0]


def test_the_computer_keeps_its_own_pace_and_is_not_disturbed(rig):
    first = begin(rig)
    move = next(LINES_DUEL.legal_moves(first.view, 0))
    rig.wait(4)
    assert [task for task, _ in rig.jobs] == ["warm_up"]
    rig.wait(1.6)
    rig.table.submit(move)
    rig.answer = move
    rig.wait()
    assert [(task, question.seat) for task, question in rig.jobs[1:]] == [("choose_move", 1)]
    assert rig.saved.moves == (Move(0, move), Move(1, move))


def test_time_stands_while_covered_or_closed_and_then_runs_out(rig):
    begin(rig)
    rig.wait(3 + 9)
    rig.table.hold(True)
    rig.wait(1000)
    assert (rig.saved.moves, rig.saved.clock.left_ms) == ((), (291_000, 291_000))
    rig.table.hold(False)
    rig.wait(1)
    assert Move(0, WAIT) in rig.saved.moves
    rig.table.close()
    rig.now += 1000
    assert begin(rig, rig.saved).clocks.left == (290, 290)
    assert rig.wait(290)[-1].outcome == Outcome(None, "score")


def test_time_stands_after_the_computer_has_failed(rig):
    begin(rig)
    rig.wait(6)
    rig.answer = "nonsense"
    [failure] = [update for update in rig.wait() if isinstance(update, Failure)]
    rig.wait(100)
    assert (rig.saved.moves, rig.saved.clock.left_ms[0]) == ((), 297_000)
    failure.retry()
    rig.wait()
    rig.wait(3)
    assert [task for task, _ in rig.jobs] == ["warm_up", "choose_move", "choose_move"]


def test_a_player_can_neither_call_the_time_nor_take_back(rig):
    begin(rig)
    rig.table.submit(TIME_UP)
    rig.table.request(Request.UNDO)
    assert rig.wait() == [Refused("malformed_move", TIME_UP), Refused("undo_off")]


def test_standing_still_loses_to_the_weakest_rival_in_little_over_a_minute():
    played = play((StandIn("1", 1000), StandIn("1")), 0)
    assert played.host.match.outcome == Outcome(1, "board_full")
    assert 50 < played.seconds < 80
