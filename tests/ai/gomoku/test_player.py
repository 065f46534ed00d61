from dataclasses import replace
from unittest.mock import Mock

import pytest

from game.ai.contract import Control, Question
from game.ai.gomoku import player
from game.ai.gomoku.budget import Budget
from game.ai.gomoku.levels import LEVELS
from game.ai.roster import COMPUTERS
from game.core.errors import Refusal
from game.rules.in_a_row import GOMOKU, RowOptions


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    for name, level in LEVELS.items():
        if isinstance(level, Budget):
            monkeypatch.setitem(
                LEVELS, name, replace(level, nodes=min(level.nodes, 2000), seconds=None, threads=1)
            )
    monkeypatch.setattr(player, "HINT", Budget(nodes=2000))


def view_after(moves, options=RowOptions()):  # noqa: B008
    state = GOMOKU.start(options, 0)
    for move in moves.split():
        state = GOMOKU.apply(state, state.to_move, move)
    return GOMOKU.view(state, None, False)


def answers(view, level, seeds=20):
    return [player.choose_move(Question(view, level, seed), Control()) for seed in range(seeds)]


def test_the_roster_lists_every_level():
    assert COMPUTERS["gomoku"].levels == tuple(LEVELS)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "options", [RowOptions(5, 5, rule="standard"), RowOptions(9, 7, rule="renju", first=1), RowOptions(5, 8)]
)
def test_every_level_finishes_a_legal_game(level, options):
    state = GOMOKU.start(options, 0)
    while not state.outcome:
        move = player.choose_move(Question(GOMOKU.view(state, None, False), level, 1), Control())
        state = GOMOKU.apply(state, state.to_move, move)
    assert len(state.moves) >= 9


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win_and_varies_its_play(level):
    assert set(answers(view_after("a1 a3 b1 b3 c1 c3 d1 d3"), level, 5)) == {"e1"}
    replies = answers(view_after("h8"), level, 10)
    assert len(set(replies)) > 2
    assert replies == answers(view_after("h8"), level, 10)


def test_the_first_level_often_overlooks_a_three_but_plays_near_the_stones():
    view = view_after("g8 h9 h8 g10 i8")
    replies = answers(view, "1", 40)
    assert 2 <= sum(reply in ("f8", "j8") for reply in replies) <= 25
    for x, y in map(view.options.grid.parse, replies):
        assert min(max(abs(x - a), abs(y - b)) for a, b in view.moves) <= 2
    assert set(answers(view, "4")) <= {"f8", "j8"}


def test_a_hint_makes_the_open_four():
    assert player.hint(Question(view_after("g8 a1 h8 a15 i8 o1"), "1", 0), Control()) in ("f8", "j8")


def test_an_unknown_level_is_refused():
    with pytest.raises(Refusal, match="unknown_level: 9"):
        answers(view_after("h8"), "9")


@pytest.mark.parametrize(("most", "used"), [(None, 4), (1, 1), (8, 4)])
def test_a_question_can_cap_the_threads(monkeypatch, most, used):
    engine = Mock(**{"think.return_value.move": (0, 0)})
    monkeypatch.setattr(player, "wait_for_engine", lambda control: engine)
    monkeypatch.setitem(LEVELS, "8", Budget(nodes=10, threads=4))
    player.choose_move(Question(view_after("h8"), "8", 0, threads=most), Control())
    assert engine.think.call_args.args[0].threads == used
