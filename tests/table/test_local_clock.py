"""Clocks and draw offers on this machine, with a worker and a time of the test's own."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from game.ai.contract import COMPILING, THINKING
from game.core.record import Player, Timing
from game.core.rng import Rng
from game.core.rules import Outcome
from game.rules.catalogue import RULES, new_record
from game.table import local
from game.table.host import Host
from game.table.table import Refused, Request


class Rig:
    def __init__(self, monkeypatch):
        self.now, self.saved, self.jobs, self.answer = 100.0, None, [], None
        self.status, self.progress = THINKING, 0
        monkeypatch.setattr(local, "time", SimpleNamespace(monotonic=lambda: self.now))

    def open(self, game="gomoku", level=None, record=None):
        fresh = new_record(game, RULES[game].options_type(), 0, (Player(), Player(level=level)))
        record = record or replace(fresh, clock=Timing(60, 2))
        self.table = local.LocalTable(record, self, Rng(0), lambda saved, _: setattr(self, "saved", saved))
        return self.table

    def wait(self, seconds=0):
        self.now += seconds
        return list(iter(self.table.poll, None))

    def get(self, module):
        return self

    def ask(self, task, question):
        self.jobs.append((task, question))

    def cancel(self):
        pass

    def poll(self):
        answer, self.answer = self.answer, None
        return None if answer is None else SimpleNamespace(value=answer)


@pytest.fixture
def rig(monkeypatch):
    return Rig(monkeypatch)


def test_a_clock_stands_while_held_or_closed_and_goes_on_from_the_record(rig):
    table = rig.open()
    rig.wait(10)
    table.submit("h8")
    rig.wait(3)
    table.hold(True)
    rig.wait(1000)
    table.hold(False)
    rig.wait(1)
    table.close()
    assert rig.saved.clock == Timing(60, 2, (52_000, 56_000))
    rig.now += 1000
    clocks = rig.open(record=rig.saved).poll().clocks
    assert (clocks.left, clocks.running) == ((52, 56), 1)
    assert Host(rig.saved).rematch(1, swap=True).clock == Timing(60, 2)


def test_a_kill_gives_back_only_seconds(rig):
    rig.open().submit("h8")
    for _second in range(30):
        rig.wait(1)
    assert 30_000 <= rig.saved.clock.left_ms[1] <= 36_000


def test_a_move_after_the_flag_is_too_late_and_undo_gives_no_time_back(rig):
    table = rig.open()
    table.submit("h8")
    rig.now += 60
    table.submit("h9")
    table.request(Request.UNDO)
    *_, last, late, undo = rig.wait()
    assert (last.outcome, last.clocks.running) == (Outcome(0, "timeout"), None)
    assert (late.code, undo.code, len(rig.saved.moves)) == ("game_over", "time_is_up", 2)


def test_the_computer_is_told_its_time_and_pays_nothing_for_compiling(rig):
    rig.open(level="8").submit("h8")
    assert (rig.jobs[-1][0], rig.jobs[-1][1].seconds) == ("choose_move", 3)
    rig.status = COMPILING
    rig.wait()
    rig.wait(500)
    rig.status = THINKING
    rig.wait()
    rig.answer = "h9"
    assert rig.wait(4)[-1].clocks.left == (62, 58)


def test_placing_a_fleet_costs_no_time(rig):
    table, rules = rig.open("sea-battle"), RULES["sea-battle"]
    for seat in (0, 1):
        table.submit(
            rules.random_move(rules.view(rules.start(rules.options_type(), 0), seat, False), seat, Rng(1))
        )
        last = rig.wait(500 * (1 - seat))[-1]
    assert (last.clocks.left, last.clocks.running) == ((60, 60), last.to_act[0])


def test_a_declined_offer_waits_for_a_move_and_an_offer_outlasts_its_senders_move(rig):
    table = rig.open(level="3")
    table.request(Request.DRAW)
    rig.answer = False
    assert rig.wait()[-1] == Refused("declined")
    table.request(Request.DRAW)
    assert rig.wait() == [Refused("already_declined")]
    table.submit("h8")
    rig.answer = "h9"
    rig.wait()
    table.request(Request.DRAW)
    table.submit("i9")
    assert (rig.jobs[-1][0], rig.jobs[-1][1].seat) == ("accepts_draw", 1)
    rig.answer = True
    assert rig.wait()[-1].outcome == Outcome(None, "draw")
