"""Each lesson is proved: its idea solves it against any defence, and no other first move does."""

import pytest

from game.ai.coach.loading import wait_for_board
from game.ai.coach.prover import Prover
from game.ai.coach.threats import forbidden_points, threat_blocked, threat_made
from game.ai.contract import Control
from game.challenges.attempt import Attempt
from game.challenges.challenge import Goal
from game.challenges.lessons import LESSONS, PREFIX
from game.core.record import Move
from tools.journey.players import computer_move

NODES = 100_000
IDEAS = {
    "five": ("g5", "five"),
    "four": ("e5", "four"),
    "open-four": ("c3 g7", "open_four"),
    "three": ("e3 e7", "open_three"),
    "first": ("e5", "open_four"),
    "double-four": ("f4", "double_four"),
    "four-three": ("f6", "four_three"),
    "double-three": ("e5", "double_three"),
    "fours": ("e3", "four"),
    "forbidden": ("i3", "four_three"),
    "overline": ("f4", "five"),
    "trap": ("f6", "trap"),
}
"""All the first moves that work, and what they make or block."""


def works(prover, lesson, view, cell):
    made = threat_made(view, cell, view.turn)
    prover.board.set_position(view.with_move(cell))
    if lesson.challenge.goal is Goal.HOLD:
        return not prover.any_win(NODES, lesson.moves)
    if (made and made.shape == "five") or lesson.moves == 1:
        return bool(made) and made.shape == "five"
    return prover.defend(NODES, NODES, limit=lesson.moves - 1).length > 0


def passes(prover, lesson, first):
    """Against the real opponent, if after the first move the player does as well as the prover."""
    challenge = lesson.challenge
    attempt, name = Attempt(challenge, challenge.record()), challenge.options.grid.name
    attempt.play(Move(challenge.seat, name(first)))
    while attempt.to_act:
        (seat,) = attempt.to_act
        if seat == challenge.seat:
            prover.board.set_position(view := attempt.view(seat))
            left = max(1, lesson.moves - len(attempt.own_moves))
            win = prover.win(NODES, left)
            move = name(win.move if win else prover.defend(NODES, NODES, limit=left).move or view.free[0])
        else:
            move = computer_move(attempt, seat, challenge.level, challenge.seed)
        attempt.play(Move(seat, move))
    return attempt.standing.stars > 0


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.challenge.key)
def test_only_the_idea_solves_it(lesson):
    challenge = lesson.challenge
    view, grid = Attempt(challenge, challenge.record()).view(challenge.seat), challenge.options.grid
    prover = Prover(wait_for_board(challenge.options, Control()))
    keys, shape = IDEAS[challenge.key.removeprefix(PREFIX)]
    good = [cell for cell in view.free if works(prover, lesson, view, cell)]
    assert sorted(map(grid.name, good)) == keys.split()
    for cell in good:
        threat = (
            threat_blocked(view, cell) if challenge.goal is Goal.HOLD else threat_made(view, cell, view.turn)
        )
        assert threat.shape == shape and passes(prover, lesson, cell)
    # The opponent is weak, so see that it punishes a move far away, and answers every lesser threat.
    others = [cell for cell in view.free if cell not in good]
    tempting = [cell for cell in others if threat_made(view, cell, view.turn)]
    assert not any(passes(prover, lesson, cell) for cell in (others[0], *tempting))
    assert bool(forbidden_points(view)) == (challenge.options.rule == "renju")
