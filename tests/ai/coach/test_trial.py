import pytest

from game.ai.coach import jobs
from game.ai.coach.findings import Finding, Query
from game.ai.coach.review import Review
from game.ai.coach.trial import Trial, judge
from game.ai.contract import Control, Question
from game.core.colour import Colour, Stone
from game.core.errors import Refusal
from game.rules.in_a_row import TIC_TAC_TOE, RowOptions, RowPosition, RowView, SetUp

CLASSIC = RowOptions(3, 3, 3)
cell = CLASSIC.grid.parse


def ask(job, query):
    return job(Question(query, "", 0), Control())


def trial_of(moves, number, results):
    review = Review(RowView(CLASSIC, tuple(map(cell, moves.split()))))
    while query := review.next_query():
        review.add(ask(jobs.study, query))
    return Trial(TIC_TAC_TOE, review, number, results.append)


@pytest.mark.parametrize(
    ("before", "after", "is_best", "verdict"),
    [
        (Finding(1, win=3), Finding(0, loss=2), False, "wins"),
        (Finding(1, win=3), Finding(1, win=2), False, "loses"),
        (Finding(1, win=3), Finding(0.1), False, "misses_win"),
        (Finding(1, win=1), Finding(over=True), False, "misses_win"),
        (Finding(0.9), Finding(over=True), False, "draws"),
        (Finding(0.6), Finding(0.55), False, "worse"),
        (Finding(0.6), Finding(0.55), True, "holds"),
        (Finding(0.6), Finding(0.45), False, "holds"),
        (Finding(0.05), Finding(0.95), False, "fights_on"),
    ],
)
def test_verdicts(before, after, is_best, verdict):
    assert judge(before, after, is_best) == verdict


def test_the_games_own_move_and_the_best_are_judged_at_once():
    results = []
    trial = trial_of("b2 b1", 1, results)
    trial.play(cell("b1"))
    assert (trial.verdict, trial.query, trial.can_play_on) == ("loses", None, False)
    trial.show_best()
    assert (trial.verdict, trial.query, trial.can_play_on) == ("holds", None, True)
    assert results == [False, True]


def test_another_move_waits_for_the_coach_and_a_refused_one_changes_nothing():
    trial = trial_of("b2 b1", 1, [])
    trial.play(cell("a2"))
    assert (trial.verdict, trial.works) == (None, False)
    with pytest.raises(Refusal, match="occupied"):
        trial.play(cell("b2"))
    trial.answer(ask(jobs.judge, trial.query))
    assert (trial.tried, trial.verdict, trial.query) == (cell("a2"), "loses", None)


def test_a_try_that_ends_the_game_works_but_cannot_be_played_on():
    trial = trial_of("a1 b1 a2 b2", 4, [])
    trial.play(cell("a3"))
    assert (trial.verdict, trial.works, trial.can_play_on) == ("wins", True, False)


@pytest.mark.parametrize("options", [CLASSIC, RowOptions(first=1)], ids=["three", "five"])
def test_the_coach_tells_whose_stones_are_set_up_and_who_is_to_move(options):
    row = tuple(Stone((x, 0), Colour.WHITE) for x in range(options.length - 1))
    white, black = (
        ask(jobs.resist, Query.about(RowPosition(options, set_up=SetUp(row, turn))))
        for turn in (Colour.WHITE, Colour.BLACK)
    )
    assert (white.win, white.best) == (1, (options.length - 1, 0))
    assert (black.win, black.best) == (0, white.best)
