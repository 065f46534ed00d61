from random import Random

import pytest

from game.ai.contract import Control, Question
from game.ai.gomoku import player
from game.ai.gomoku.budget import Budget
from game.ai.gomoku.judges import Rated, SearchJudge
from game.ai.gomoku.opening import choose_step, swap2_turn
from game.rules.in_a_row import GOMOKU, RowOptions


def state_after(opening, moves="", rule="renju", size=15):
    state = GOMOKU.start(RowOptions(size, size, rule=rule, opening=opening), 0)
    for move in filter(None, moves.split(", ")):
        state = GOMOKU.apply(state, state.to_move, move)
    return state


def answer(state, level, seed=0, job=player.choose_move, **more):
    return job(Question(GOMOKU.view(state, None, False), level, seed, **more), Control())


@pytest.fixture
def judge(engine):
    return SearchJudge(engine, Budget(nodes=3000))


@pytest.mark.parametrize(
    ("opening", "size"), [("swap2", 15), ("swap2", 5), ("soosyrv-8", 15), ("taraguchi-10", 15)]
)
def test_the_first_levels_play_varied_openings_without_the_engine(monkeypatch, opening, size):
    monkeypatch.delattr(player, "wait_for_engine")
    reached = set()
    for seed, level in enumerate("123"):
        state = state_after(opening, size=size)
        while state.position.step:
            state = GOMOKU.apply(state, state.to_move, answer(state, level, seed))
        reached.add(state.moves)
    assert len(reached) == 3


@pytest.mark.parametrize("level", ["1", "5"])
@pytest.mark.parametrize(
    ("opening", "moves", "best"),
    [
        ("swap2", "h8, a1, h9", "black"),
        ("swap2", "a1, h8, o15", "white"),
        ("swap2", "a1, h8, o15, add, h9, a15", "white"),
        ("soosyrv-8", "h8, h9, i9, white, a1, offer 3, black, g7, a15, j10", "a15"),
        ("soosyrv-8", "h8, h9, i9, white, a1, offer 2", "black"),
    ],
)
def test_it_takes_the_better_colour_and_keeps_the_worst_offer(level, opening, moves, best):
    assert answer(state_after(opening, moves), level) == best


def test_against_a_wasted_fourth_move_it_offers_ten_good_fifths(judge):
    state, rng = state_after("taraguchi-10", "h8, white, h9, black, i9, white, e5"), Random(1)
    while len(state.opening.offers) < 10:
        view = GOMOKU.view(state, None, False)
        state = GOMOKU.apply(state, state.to_move, choose_step(view, judge, rng))
    assert judge.best(state.position, state.opening.offers, 10, 1)[-1].chance > 0.5


def test_before_the_other_sides_choice_it_plays_for_an_even_game_and_not_for_a_lead():
    class ByColumn:
        def best(self, position, among, count, share):
            return [Rated(cell, 0.5 + (cell[0] - 8) / 10) for cell in sorted(among, reverse=True)[:count]]

    view = GOMOKU.view(state_after("swap2", "h8, h9, g7, add, i8"), None, False)
    assert {choose_step(view, ByColumn(), Random(seed))[0] for seed in range(3)} == {"i"}


@pytest.mark.parametrize(
    ("stones", "added"),
    [("", 3), ("h8 a1 h9", 0), ("a1 h8 o15", 1), ("h8 a1 h9 a15 g8", 0), ("a1 h8 o15 h9 a15", 1)],
)
def test_a_whole_turn_of_swap2_for_the_protocol(judge, stones, added):
    cells = [RowOptions().grid.parse(name) for name in stones.split()]
    assert len(set(swap2_turn(RowOptions(), cells, judge, Random(1))) - set(cells)) == added


@pytest.mark.parametrize("level", ["3", "6"])
def test_it_takes_a_draw_when_it_is_losing_and_not_when_winning(level):
    state = state_after("free", "h8, a1, i8, a15, j8, o1", "freestyle")
    assert [answer(state, level, job=player.accepts_draw, seat=seat) for seat in (0, 1)] == [False, True]
