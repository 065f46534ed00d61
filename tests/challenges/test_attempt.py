import pytest
from msgspec.structs import replace

from game.challenges.attempt import MET, OVER_LIMIT, TOO_FEW_BALLS, Attempt
from game.challenges.challenge import Goal
from game.challenges.journey.stages import battle, board, lines, tic_tac_toe
from game.core.errors import Refusal
from game.core.record import Move, Player
from game.rules.in_a_row import RowOptions
from game.rules.sea_battle import SeaBattleOptions

PUZZLE = lines("", "", (3, 2, 1), board("111.. ..... ....1 ..... ....."))
SMALL = RowOptions(3, 3, 3)


def played(challenge, moves):
    attempt = Attempt(challenge, challenge.record())
    for text in moves.split():
        attempt.play(Move(attempt.to_act[0], text))
    return attempt


@pytest.mark.parametrize(
    ("moves", "stars", "reason"),
    [
        ("e3-d1", 3, MET),
        ("e3-e4 e4-d1", 2, MET),
        ("e3-e4 e4-e5 e5-d1", 1, MET),
        ("e3-e4 e4-e5 e5-e4", 0, OVER_LIMIT),
    ],
)
def test_the_limits_give_the_stars_and_the_first_ends_the_try(moves, stars, reason):
    attempt = played(PUZZLE, moves)
    assert (attempt.standing.stars, attempt.outcome.reason, attempt.to_act) == (stars, reason, ())


def test_a_ball_that_is_left_alone_ends_the_try_at_once():
    attempt = played(replace(PUZZLE, options=board("111.. ..... ....1 ..... 1....")), "e3-d1")
    assert (attempt.outcome.reason, attempt.standing.stars) == (TOO_FEW_BALLS, 0)


def test_a_goal_may_be_met_before_the_game_is_over():
    options = board("111.. ...#. ....1 22... 2.2..")
    attempt = played(lines("", "", (3, 2, 1), options, goal=Goal.STONES), "e3-d1")
    assert attempt.standing == (1, 1, 1, True, 3)
    assert attempt.rules.outcome(attempt.state) is None


def test_a_score_is_judged_at_the_end():
    options = board("111.. ..... ....1 22... 2.2..", move_limit=2)
    challenge = lines("", "", (4, 8, 12), options, goal=Goal.SCORE)
    assert played(challenge, "e3-d1").outcome is None
    assert played(challenge, "e3-d1 a4-a3").standing[-2:] == (True, 2)


@pytest.mark.parametrize(
    ("moves", "figure", "stars"),
    [("b1 b2 a2 c3", 1, 0), ("b2 c3 a3 c1 b1 c2", 2, 1), ("b2 c3 b3 b1 c1 a3 a2 c2", 4, 3)],
)
def test_the_move_that_lets_the_opponent_win_is_not_survived(moves, figure, stars):
    attempt = played(tic_tac_toe("", "", (2, 3, 4), SMALL, "a1", level="easy", goal=Goal.HOLD), moves)
    assert (attempt.standing.figure, attempt.standing.stars, attempt.standing.over) == (figure, stars, True)


def test_only_the_players_own_misses_count_and_a_try_cut_short_shows_no_ship():
    challenge = battle("", "", (1, 1, 0), SeaBattleOptions(6, (2,)), "a1-a2", "c3-d3", "f6 c3", level="cadet")
    assert played(challenge, "d3").standing.stars == 3
    attempt = played(challenge, "b3 f1 c2")
    assert (attempt.standing.figure, attempt.outcome.reason) == (2, OVER_LIMIT)
    assert attempt.view(0).fields[1].fleet == ()


def test_the_start_cannot_be_taken_back():
    with pytest.raises(Refusal, match="nothing_to_undo"):
        played(tic_tac_toe("", "", (None, 3, 2), SMALL, "a1", "b2", level="easy"), "").undo()


def test_a_game_against_another_level_or_deal_is_no_try():
    challenge = tic_tac_toe("", "", (None, 3, 2), SMALL, level="strong")
    record = replace(challenge.record(), moves=(Move(0, "a1"),), used_hint=True)
    assert challenge.fits(record)
    assert not challenge.fits(replace(record, players=(Player(), Player(level="easy"))))
    assert not challenge.fits(replace(record, seed=5))
    assert replace(challenge, redeal=True).fits(replace(record, seed=5))
