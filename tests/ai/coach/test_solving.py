import pytest

from game.ai.coach import jobs
from game.ai.coach.puzzles import Puzzle, next_unsolved, shipped
from game.ai.coach.solving import Solving
from game.ai.contract import Control, Question
from game.core.errors import Refusal
from game.rules.in_a_row import RowOptions

CLASSIC = RowOptions(3, 3, 3)
PUZZLE = Puzzle(game="tic-tac-toe", options=CLASSIC, moves="b2 b1", length=3, solution="a1 c3 a3 c1 a2")
cell = CLASSIC.grid.parse


@pytest.fixture
def stages():
    return []


@pytest.fixture
def solving(stages):
    return Solving(PUZZLE, stages.append)


def play(solving, name):
    solving.play(cell(name))
    if solving.query:
        solving.answer(jobs.resist(Question(solving.query, "", 0), Control()))


def test_the_stored_solution_needs_no_coach(solving, stages):
    for name in ("a1", "a3", "a2"):
        solving.play(cell(name))
        assert solving.query is None
    assert stages == ["replying", "to_move", "replying", "to_move", "solved"]
    assert (solving.moves_made, solving.helped) == (3, False)
    with pytest.raises(Refusal, match="game_over"):
        solving.play(cell("c2"))


def test_the_defender_replies_after_a_pause(solving):
    play(solving, "a1")
    solving.update(0.1)
    assert solving.view.moves[-1] == cell("a1")
    solving.update(1)
    assert (solving.view.moves[-1], solving.stage, solving.left) == (cell("c3"), "to_move", 2)


def test_a_wrong_move_is_replaced_and_any_winning_one_accepted(solving):
    play(solving, "b3")
    assert solving.stage == "wrong" and solving.refutation.best
    play(solving, "c2")
    assert (solving.stage, solving.moves_made) == ("replying", 1)
    assert cell("b3") not in solving.view.stones


def test_undo_withdraws_the_question(solving):
    solving.play(cell("b3"))
    with pytest.raises(Refusal, match="not_your_turn"):
        solving.play(cell("a1"))
    solving.undo()
    assert (solving.query, solving.stage, solving.view.moves) == (None, "to_move", PUZZLE.cells)


@pytest.mark.parametrize(("point", "code"), [(cell("b2"), "occupied"), ((-1, 0), "off_board")])
def test_a_refused_move_changes_nothing(solving, stages, point, code):
    with pytest.raises(Refusal, match=code):
        solving.play(point)
    assert (solving.moves_made, stages) == (0, [])


def test_a_hint_counts_until_the_puzzle_is_solved_or_left(solving):
    play(solving, "b3")
    solving.ask_hint()
    assert (solving.hint, solving.moves_made) == (cell("a1"), 0)
    assert solving.turn_to(PUZZLE).helped and not solving.turn_to(shipped()[0]).helped
    for name in ("a1", "a3", "a2"):
        play(solving, name)
    assert solving.helped and not solving.turn_to(PUZZLE).helped


def test_the_next_puzzle_follows_the_last_solved_and_wraps_round():
    one, two, three = puzzles = shipped()[:3]
    assert next_unsolved(puzzles, {two.id: "alone"}, None) == three
    assert next_unsolved(puzzles, {one.id: "alone"}, three) == two
    assert next_unsolved(puzzles, {puzzle.id: "alone" for puzzle in puzzles}, one) == two
