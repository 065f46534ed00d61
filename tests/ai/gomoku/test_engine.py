import threading

import pytest

from game.ai.gomoku.budget import Budget
from game.ai.gomoku.kernel.evaluation import evaluate
from game.ai.gomoku.kernel.state import DECIDED
from game.core.errors import Refusal
from game.rules.in_a_row import GOMOKU, RowOptions

RULES = ["freestyle", "standard", "renju"]
QUICK = Budget(nodes=3000)


@pytest.mark.parametrize("budget", [Budget(nodes=1), QUICK])
@pytest.mark.parametrize("rule", RULES)
def test_it_wins_rather_than_blocks_and_otherwise_blocks(engine, set_up, rule, budget):
    grid = set_up("a1 b1 c1 d1", "a3 b3 c3 d3", rule=rule)
    assert grid.name(engine.think(budget).move) == "e1"
    set_up("f8 g8 h8", "a3 b3 c3 d3", rule=rule)
    assert grid.name(engine.think(budget).move) == "e3"


def test_it_answers_an_open_three(engine, set_up):
    grid = set_up("g8 h8 i8", "h9 a1", side=1)
    assert {grid.name(cell) for cell in engine.candidates()} == {"f8", "j8"}


def test_white_may_block_a_three_on_a_point_that_is_forbidden_to_black(engine, set_up):
    grid = set_up("k4 k6 k7 h8 i8 j8", "g8 a1 a3 o1 o15", side=1, rule="renju")
    assert {grid.name(cell) for cell in engine.candidates()} == {"k3", "k5", "k8"}


def test_six_in_a_row_wins_only_in_freestyle(engine, set_up):
    for rule, move in (("freestyle", "d1"), ("standard", "e3"), ("renju", "e3")):
        grid = set_up("a1 b1 c1 e1 f1", "a3 b3 c3 d3", rule=rule)
        assert grid.name(engine.think(QUICK).move) == move


def test_it_plays_a_legal_move_when_the_only_block_is_forbidden(engine, set_up):
    grid = set_up("f8 g8 h9 h10 c3", "d4 e5 f6 g7", rule="renju")
    assert engine.position.forbids(grid.parse("h8"))
    analysis = engine.think(QUICK)
    assert not engine.position.forbids(analysis.move)
    assert analysis.score <= -DECIDED


def test_white_wins_by_a_four_whose_block_is_forbidden(engine, set_up):
    grid = set_up("f8 g8 h9 h10 c3", "d4 e5 f6", side=1, rule="renju")
    proof = [grid.name(cell) for cell in engine.prove_win(QUICK)]
    assert (len(proof), proof[0], proof[-1]) == (3, "g7", "h8")
    set_up("f8 g8 h9 h10 c3", "d4 e5 f6", side=1, rule="standard")
    assert engine.prove_win(QUICK) == ()


def test_a_win_that_needs_a_three_is_scored_but_not_called_proved(engine, set_up):
    grid = set_up("f8 g8 h9 h10", "a1 a15 o1 o15")
    analysis = engine.think(QUICK)
    assert (grid.name(analysis.move), analysis.proof) == ("h8", ())
    assert analysis.score >= DECIDED


@pytest.mark.parametrize("rule", RULES)
def test_in_its_own_games_every_move_is_legal_and_every_proof_holds(engine, rule):
    options, longest = RowOptions(rule=rule), 0
    for seed in range(10):
        state = GOMOKU.start(options, 0)
        while not state.outcome:
            engine.position.set_game(options, state.moves)
            analysis = engine.think(
                Budget(nodes=2000, depth=1 + 3 * ((seed + state.to_move) % 2), whim=60), seed
            )
            proved = state
            for index, cell in enumerate(analysis.proof):
                if index % 2:  # The defender had no five, and the attacker threatened one.
                    engine.position.set_game(options, proved.moves)
                    assert engine.position.five_cell(state.to_move)
                    assert not engine.position.five_cell(proved.to_move)
                proved = GOMOKU.apply(proved, proved.to_move, options.grid.name(cell))
            assert not analysis.proof or proved.outcome.winner == state.to_move
            longest = max(longest, len(analysis.proof))
            state = GOMOKU.apply(state, state.to_move, options.grid.name(analysis.move))
    assert longest >= 5


@pytest.mark.parametrize("rule", RULES)
def test_it_fills_the_largest_board(engine, rule):
    options = RowOptions(30, 30, rule=rule)
    stones = [((x, y), (x // 2 + y) % 2) for x, y in options.grid.cells()]
    engine.position.set_stones(options, stones[:-3], 1)
    for _ in range(3):
        move = engine.think(QUICK).move
        assert move in engine.position.empty_cells()
        engine.position.play(move)
    with pytest.raises(Refusal, match="no_legal_move"):
        engine.think(QUICK)


def test_the_network_expects_larger_swings_in_a_fight_than_between_far_stones(engine, set_up):
    def swings(first, second):
        set_up(first, second)
        evaluate(s := engine.position.state, 0)
        return s.upside + s.downside

    assert swings("h8 i8 g6 j10 f9", "h9 i9 h7 g8 j7") > swings("b2", "n14") + 0.5


def test_a_node_budget_is_kept_and_gives_the_same_answer_again(engine, set_up):
    set_up("h8 j10", "i7", side=1)
    first = engine.think(Budget(nodes=20_000))
    engine.forget()
    assert engine.think(Budget(nodes=20_000)) == first
    assert 20_000 <= first.nodes < 20_100


def test_another_thread_can_stop_a_search(engine, set_up):
    set_up("h8 j10", "i7", side=1)
    stop = threading.Event()
    threading.Timer(0.02, stop.set).start()
    analysis = engine.think(Budget(nodes=20_000_000), stop=stop)
    assert analysis.nodes < 20_000_000
    assert analysis.move in engine.position.empty_cells()
    assert engine.position.state.placed == 3
