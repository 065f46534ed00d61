"""Computer players who stand in for people at a challenge, against its real opponent."""

import random
from importlib import import_module
from typing import NamedTuple

from game.ai.contract import Control, Question
from game.ai.fleet_puzzle.solver import Solver
from game.ai.lines import one_ply
from game.challenges.attempt import Attempt
from game.challenges.challenge import Challenge
from game.core.record import Move
from game.rules import fleet_puzzle, lines
from game.rules.fleet_puzzle import Grade, PuzzleView

_SECONDS_A_STEP = 4
"""The time that is put down for each deduction in a fleet puzzle."""


class Skill(NamedTuple):
    attention: float
    """In Color Lines."""
    grade: Grade
    """The deductions that it knows in a fleet puzzle. Where they end, it gives up."""
    levels: dict[str, str]


WEAK = Skill(0.5, "easy", {"gomoku": "2", "tic-tac-toe": "easy", "sea-battle": "cadet"})
FAIR = Skill(1, "medium", {"gomoku": "3", "tic-tac-toe": "strong", "sea-battle": "captain"})
STRONG = Skill(1, "hard", {"gomoku": "7", "tic-tac-toe": "master", "sea-battle": "admiral"})


def computer_move(attempt: Attempt, seat: int, level: str, seed: int) -> str:
    assert attempt.rules.computer is not None
    player = import_module(attempt.rules.computer.module)
    return str(player.choose_move(Question(attempt.view(seat), level, seed), Control()))


def _deduce(view: PuzzleView, grade: Grade) -> str:
    solver = Solver(view.clues)
    solver.ship, solver.water = solver.chart.mask(view.ship), solver.chart.mask(view.water)
    if (step := solver.next_step(grade)) is None:
        return fleet_puzzle.REVEAL
    cells, seconds = list(solver.cells(step.ship or step.water)), view.seconds + _SECONDS_A_STEP
    return fleet_puzzle.move_text(view.options.grid, "ship" if step.ship else "water", cells, seconds)


def _own_move(attempt: Attempt, skill: Skill, chance: random.Random) -> str:
    game, seat = attempt.challenge.game, attempt.challenge.seat
    if game == lines.LINES.game:
        return lines.move_text(*one_ply.choose(attempt.view(seat), chance, skill.attention))
    if game == fleet_puzzle.FLEET_PUZZLE.game:
        return _deduce(attempt.view(seat), skill.grade)
    return computer_move(attempt, seat, skill.levels[game], chance.getrandbits(32))


def play(challenge: Challenge, skill: Skill, number: int, seed: int | None = None) -> Attempt:
    """A whole try, which follows the pointer while there is one. Each `number` plays differently."""
    record, chance = challenge.record(seed), random.Random(number)
    attempt = Attempt(challenge, record)
    while seats := attempt.to_act:
        if seats[0] == challenge.seat:
            text = attempt.pointer or _own_move(attempt, skill, chance)
        else:
            text = computer_move(attempt, seats[0], challenge.level or "", record.seed)
        attempt.play(Move(seats[0], text))
    return attempt
