import re
from concurrent.futures import wait
from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np
import pytest

from game.ai.coach.five_board import FiveBoard
from game.ai.coach.prover import Prover
from game.ai.gomoku.budget import Budget
from game.ai.gomoku.kernel.proof_table import LIMIT
from game.ai.gomoku.kernel.state import POINTS
from game.ai.gomoku.levels import HINT, LEVELS
from game.ai.gomoku.meter import Meter
from game.ai.gomoku.position import point_of
from game.ai.gomoku.proofs import _WAYS, Proofs
from game.rules.in_a_row import GOMOKU, RowOptions, RowPosition

RENJU = RowOptions(rule="renju")
SHORT_WIN = tuple(map(RENJU.grid.parse, re.findall(r"\D\d+", "h8h7i8i10f8g8g9")))
WINNING = ("f9", "f7")


@pytest.mark.parametrize("budget", [Budget(2_000_000), Budget(HINT.nodes)])
def test_it_proves_a_short_win_that_the_search_alone_misses(engine, budget):
    engine.position.set_game(RENJU, SHORT_WIN)
    analysis = engine.think(budget)
    assert RENJU.grid.name(analysis.move) in WINNING
    state = GOMOKU.start(RENJU, 0)
    for cell in SHORT_WIN + analysis.proof:
        state = GOMOKU.apply(state, state.to_move, RENJU.grid.name(cell))
    assert state.outcome.winner == 1


def test_a_depth_that_never_ends_does_not_starve_the_threat_search(engine, monkeypatch):
    search = engine._searcher.search
    monkeypatch.setattr(
        engine._searcher, "search", lambda depth, count: search(1 if depth < 2 else 60, count)
    )
    engine.position.set_game(RENJU, SHORT_WIN)
    analysis = engine.think(Budget(2_000_000))
    assert analysis.proof and analysis.depth == 1


def test_the_ways_of_the_threat_search_do_not_overwrite_each_other(engine):
    engine.position.set_game(RENJU, SHORT_WIN[:-2])
    assert not engine._proofs.win(Meter(engine.position.state, Budget()), 200, 0)
    m, s = engine._proofs._memory, engine.position.state
    keys = np.array(m.keys)
    roots = np.flatnonzero(keys >> 8 == s.key >> 8)
    assert sorted(m.table[slot][LIMIT] for slot in roots) == sorted(way.limit for way in _WAYS)


def test_the_coach_confirms_a_proved_line_against_every_reply(engine):
    engine.position.set_game(RENJU, SHORT_WIN)
    line = next(r.lines[0] for r in engine.analyse(Budget(2_000_000), 2) if r.lines[0].win_in)
    assert line.chance == 1
    assert RENJU.grid.name(line.moves[0]) in WINNING
    prover = Prover(FiveBoard())
    prover.board.set_position(RowPosition(RENJU, (*SHORT_WIN, line.moves[0])))
    for reply in prover.board.legal():
        with prover.after(reply):
            assert prover.any_win(200_000, line.win_in - 1)


def test_a_move_that_allows_the_win_is_proved_to_lose(engine):
    engine.position.set_game(RENJU, SHORT_WIN[:-1])
    reports = engine.analyse(Budget(2_000_000), 1, SHORT_WIN[-1:])
    line = next(report.lines[0] for report in reports if report.lines[0].win_in)
    reports.close()
    assert (line.chance, line.moves[0], len(line.moves) % 2) == (0, SHORT_WIN[-1], 0)
    assert -8 <= line.win_in < 0


def test_it_gives_up_a_best_move_that_is_proved_to_lose(engine, monkeypatch):
    engine.position.set_game(RENJU, SHORT_WIN[:-1])
    losing, holding = SHORT_WIN[-1], RENJU.grid.parse("i9")
    monkeypatch.setattr(engine, "_candidate_points", lambda: [point_of(losing), point_of(holding)])
    # Noise makes the search prefer the losing move, whatever the network thinks of it.
    noise = np.zeros(POINTS, int)
    noise[point_of(losing)] = 3000
    monkeypatch.setattr(np.random, "default_rng", lambda _: SimpleNamespace(integers=lambda *_, size: noise))
    budget = Budget(depth=2, whim=1)
    assert engine.think(budget).move == losing
    monkeypatch.setattr("game.ai.gomoku.engine._THREATS_AFTER", 0)
    monkeypatch.setattr("game.ai.gomoku.engine._share", lambda *_: 100_000)
    assert engine.think(budget).move == holding


def test_the_easy_levels_do_without_the_threat_search(engine, monkeypatch):
    monkeypatch.setattr(Proofs, "_by_threats", None)
    engine.position.set_game(RENJU, SHORT_WIN)
    for level in "456":
        assert engine.think(LEVELS[level]).proof == ()


def test_another_thread_fills_the_table_for_the_first(engine, set_up):
    set_up("h8 j10", "i7", side=1)
    alone = engine.think(Budget(depth=16))
    engine.forget()
    engine._start(engine._candidate_points(), Budget(), 0)
    with engine._threads.helping(Budget(depth=16, threads=2), 1) as runs:
        wait(runs)
    assert engine.think(Budget(depth=16)).nodes < alone.nodes / 2
    engine.forget()
    assert engine.think(Budget(depth=16)) == alone


def test_the_thread_that_got_deepest_gives_the_answer(engine, set_up, monkeypatch):
    helping, search = engine._threads.helping, engine._searcher.search

    @contextmanager
    def to_the_end(budget, count):
        with helping(budget, count) as runs:
            wait(runs)
            yield runs

    set_up("h8 j10", "i7", side=1)
    monkeypatch.setattr(engine._threads, "helping", to_the_end)
    monkeypatch.setattr(engine, "_depths", lambda *_: iter([(search(1, 1), 0)]))
    analysis = engine.think(Budget(depth=8, threads=2))
    (helper,) = engine._threads.prepare(2)
    assert (analysis.depth, point_of(analysis.move), analysis.score) == (8, *helper.best[0])
