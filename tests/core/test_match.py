import pytest

from game.core.errors import Refusal
from game.core.match import AGREED_DRAW, LEAVE, RESIGN, TIMEOUT, Match
from game.core.record import Move
from game.core.rules import Outcome
from game.rules.in_a_row import GOMOKU, RowOptions
from game.rules.lines import LINES, LinesOptions


@pytest.fixture
def match():
    match = Match(GOMOKU, RowOptions(), 0)
    match.play(Move(0, "h8"))
    match.play(Move(1, "h9"))
    return match


def test_undo_and_redo_walk_the_history(match):
    end = match.state
    assert [match.undo().text, match.undo().text] == ["h9", "h8"]
    with pytest.raises(Refusal, match="nothing_to_undo"):
        match.undo()
    assert [match.redo().text, match.redo().text] == ["h8", "h9"]
    with pytest.raises(Refusal, match="nothing_to_redo"):
        match.redo()
    assert match.state == end


def test_a_new_move_drops_the_redo_and_a_refused_one_does_not(match):
    match.undo()
    for move, code in [(Move(1, "h8"), "occupied"), (Move(0, "a1"), "not_your_turn")]:
        with pytest.raises(Refusal, match=code):
            match.play(move)
    assert (match.moves, match.undone) == ([Move(0, "h8")], [Move(1, "h9")])
    match.play(Move(1, "a1"))
    assert match.undone == []


@pytest.mark.parametrize(("ending", "winner"), [(RESIGN, 0), (TIMEOUT, 0), (LEAVE, 0), (AGREED_DRAW, None)])
def test_an_ending_works_out_of_turn_and_can_be_undone(match, ending, winner):
    match.play(Move(1, ending))
    assert (match.outcome, match.to_act) == (Outcome(winner, ending), ())
    with pytest.raises(Refusal, match="game_over"):
        match.play(Move(0, RESIGN))
    match.undo()
    assert (match.outcome, match.to_act) == (None, (0,))


def test_only_a_seat_of_a_two_seat_game_can_resign(match):
    with pytest.raises(Refusal, match="not_your_turn"):
        match.play(Move(2, RESIGN))
    with pytest.raises(Refusal, match="malformed_move"):
        Match(LINES, LinesOptions(), 0).play(Move(0, RESIGN))
