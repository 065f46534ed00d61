"""A sample; `python -m tools.puzzles verify` proves them all."""

from msgspec.structs import replace

from game.ai.coach.loading import wait_for_board
from game.ai.coach.prover import Prover
from game.ai.coach.puzzles import Puzzle, shipped, spell
from game.ai.contract import Control
from game.rules.in_a_row import RowOptions
from tools.puzzles.checks import fault, fouls_matter, repeats, set_faults


def prover():
    return Prover(wait_for_board(RowOptions(), Control()))


def test_the_set_is_full_and_varied():
    assert list(set_faults(shipped())) == []
    assert all(puzzle.plays_out() for puzzle in shipped())
    assert {puzzle.threes for puzzle in shipped()} == {True, False}
    assert list(set_faults([*shipped()[1:], shipped()[-1]])) == [
        "grade 1 has only 39 puzzles",
        "two puzzles are alike",
        "two puzzles come from one game",
    ]


def test_one_of_each_grade_is_proved():
    assert [fault(prover(), puzzle) for puzzle in shipped()[::40]] == [None] * 5


def test_a_wrong_puzzle_is_caught():
    slow = Puzzle(moves="f8 a1 g8 o1 h8 a15", length=3, solution="j8 a3 i8 o15 e8")
    assert fault(prover(), slow) == "the solution is not a legal win of that length"
    assert fault(prover(), replace(slow, solution="h9 a3 i8 o15 e8")) == "a shorter win is not ruled out"
    hopeful = Puzzle(moves="f8 a1 g8 o1", length=3, solution="h8 a3 i8 o15 e8")
    assert fault(prover(), hopeful) == "move 1 is not proved to win in time"


def test_a_turned_or_shifted_copy_is_the_same_puzzle():
    puzzle = shipped()[0]
    turned = tuple((14 - y, x) for x, y in puzzle.cells)
    assert replace(puzzle, moves=spell(puzzle.options, turned)).id == puzzle.id
    assert replace(puzzle, moves=spell(puzzle.options, turned[1:] + turned[:1])).id != puzzle.id


def test_the_sets_of_defence_and_renju_are_full_and_a_sample_is_proved():
    defence, renju = shipped("defence"), shipped("renju")
    assert len(defence) == len(renju) == 50 and not [*repeats(defence), *repeats(renju)]
    assert all(puzzle.plays_out() and fouls_matter(puzzle) for puzzle in renju)
    assert [fault(prover(), puzzle) for puzzle in (defence[0], renju[0], renju[25])] == [None] * 3
    assert fault(prover(), replace(defence[0], solution="a1")).endswith("is not proved to lose")
