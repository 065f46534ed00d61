"""A sample of each table; `python -m tools.daily verify` proves them whole."""

from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from game.ai.coach.puzzles import shipped
from game.challenges import daily
from game.challenges.attempt import Attempt
from game.core.record import Move
from tools.daily import deal_fault, win_faults

TWO_YEARS = [date(2026, 12, 25) + timedelta(days) for days in range(731)]


def stars_for(day, part, moves):
    challenge = daily.challenge_of(day, part)
    attempt = Attempt(challenge, challenge.record())
    for move in moves.split():
        attempt.play(Move(attempt.to_act[0], move))
    assert attempt.outcome
    return attempt.standing.stars


def test_three_stars_are_reachable_on_the_day_s_own_deal():
    for day in TWO_YEARS[::12]:
        assert stars_for(day, "lines", daily.deal_of(day).proof) == 3
    assert all(0 < deal.limits[0] < deal.limits[1] < deal.limits[2] <= deal.score for deal in daily.deals())
    assert len({daily.deal_of(day).seed for day in TWO_YEARS}) == 731


def test_a_false_proof_is_found_out():
    deal = daily.deals()[0]
    assert deal_fault(deal) is None
    assert "score" in deal_fault(replace(deal, score=deal.score + 10))
    assert "rules" in deal_fault(replace(deal, seed=0))


def test_no_win_comes_twice_in_two_years_nor_among_the_ordinary_puzzles():
    ids = {daily.win_of(day).id for day in TWO_YEARS}
    assert len(ids) == 731 and not ids & {puzzle.id for puzzle in shipped()}
    assert all(daily.win_of(day).length == daily.WIN_LENGTHS[day.weekday()] for day in TWO_YEARS)


def test_a_win_s_solution_gives_three_stars_and_is_proved():
    for day in TWO_YEARS[::12]:
        assert stars_for(day, "gomoku", daily.win_of(day).solution) == 3
    assert not any(win_faults(daily.wins()[::150]))


@pytest.mark.parametrize("day", [date(1900, 1, 1), date(1970, 1, 1), date(9999, 12, 31)])
def test_any_date_has_its_challenges(day):
    for part in ("lines", "gomoku", "fleet"):
        challenge = daily.challenge_of(day, part)
        assert Attempt(challenge, challenge.record()).to_act == (challenge.seat,)


def test_a_date_keeps_its_challenges():
    """Players compare results across machines and releases."""
    day = date(2027, 1, 1)
    assert daily.challenge_of(day, "lines").seed == 12
    assert daily.win_of(day).id == "8b7d01693bd2"
    assert daily.challenge_of(day, "fleet").options.fleet == "e3-e6 a4-a6 c6-c8 b1-b2 g6-h6 e1 f8 g2"
