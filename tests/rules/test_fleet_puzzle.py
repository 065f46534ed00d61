import pytest

from game.core.errors import Refusal
from game.core.match import Match
from game.core.record import Move
from game.core.rules import Outcome
from game.rules.fleet_puzzle import FLEET_PUZZLE, PuzzleOptions

PUZZLE = PuzzleOptions(6, "easy", "b5-d5 c1-c2 e1-e2 a2 f4 f6", "d5 a1")


def after(*moves, options=PUZZLE):
    match = Match(FLEET_PUZZLE, options, 0)
    for move in moves:
        match.play(Move(0, move))
    return match


def test_the_view_has_the_clues_and_not_the_solution():
    view = after().view(0)
    assert [line.ships for line in view.clues.lines] == [2, 3, 0, 1, 3, 1, 1, 1, 3, 1, 2, 2]
    assert view.clues.given == (((0, 0), "water"), ((3, 4), "right"))
    assert (view.options.fleet, view.fleet) == ("", ())


def test_it_is_solved_by_the_ships_alone_once_no_mark_is_too_many():
    match = after("ship b5 c5 c1 c2 e1 e2 a2 f4 a6 @20", "ship f6 @31")
    assert match.outcome is None
    match.play(Move(0, "clear a6 @45"))
    assert (match.outcome, FLEET_PUZZLE.score(match.state)) == (Outcome(0, "solved"), 45)
    assert len(match.view(0).fleet) == 6


def test_giving_up_shows_the_fleet_and_scores_nothing():
    match = after("water a3 @9", "reveal")
    assert (match.outcome, FLEET_PUZZLE.score(match.state)) == (Outcome(None, "revealed"), None)
    assert len(match.view(0).fleet) == 6


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("water d5", "given_cell"),
        ("clear b2", "marked_already"),
        ("ship g1", "off_field"),
        ("ship", "malformed_move"),
        ("ship b2 @-1", "malformed_move"),
    ],
)
def test_bad_moves_are_refused(move, code):
    with pytest.raises(Refusal, match=code):
        after(move)


@pytest.mark.parametrize(
    ("fleet", "given", "code"),
    [
        ("", "", "bad_options"),
        ("a1 b2", "", "too_close"),
        ("a1", "z9", "off_field"),
        ("a1", "a1", "bad_options"),
    ],
)
def test_a_puzzle_that_cannot_be_is_refused(fleet, given, code):
    with pytest.raises(Refusal, match=code):
        after(options=PuzzleOptions(6, "easy", fleet, given))


def test_a_ship_counts_as_found_once_it_cannot_grow():
    assert after("ship c1").view(0).unfound() == (3, 2, 2, 1, 1, 1)
    assert after("ship c1 c2").view(0).unfound() == (3, 2, 1, 1, 1)  # The third row has no ships.
    assert after("ship c5").view(0).unfound() == (3, 2, 2, 1, 1, 1)
    assert after("ship c5 b5").view(0).unfound() == (2, 2, 1, 1, 1)
    assert after("water c5 d4 d6").view(0).unfound() == (3, 2, 2, 1, 1, 1)  # A given end is no boat.
    assert after("ship e6").view(0).clashes() == {(3, 4), (4, 5)}
