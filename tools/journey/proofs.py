"""A three-star solution of each stage: the moves of both sides after its start."""

import json
from contextlib import suppress
from pathlib import Path

from game.ai.lines.solver import OutOfBudgetError, Solver
from game.challenges.attempt import Attempt
from game.challenges.challenge import Challenge, Goal
from game.core.errors import Refusal
from game.core.record import Move
from game.rules.lines import LinesOptions
from tools.journey.players import STRONG, WEAK, computer_move, play

SOLUTIONS = Path(__file__).with_name("solutions.json")
_POSITIONS = 60_000


def stored() -> dict[str, list[str]]:
    return dict(json.loads(SOLUTIONS.read_text(encoding="utf-8")))


def store(solutions: dict[str, list[str]]) -> None:
    rows = (f"{json.dumps(key)}: {json.dumps(moves)}" for key, moves in solutions.items())
    SOLUTIONS.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


def fault(stage: Challenge, moves: list[str], ask_opponent: bool = True) -> str:
    """Why these moves do not prove three stars; nothing if they do."""
    attempt = Attempt(stage, stage.record())
    for number, text in enumerate(moves, 1):
        if not attempt.to_act:
            return f"move {number} comes after the end"
        seat = attempt.to_act[0]
        if seat == stage.seat:
            due = attempt.pointer
        else:
            due = computer_move(attempt, seat, stage.level or "", stage.seed) if ask_opponent else None
        if due not in (None, text):
            return f"move {number} would be {due}, not {text}"
        try:
            attempt.play(Move(seat, text))
        except Refusal as refusal:
            return f"move {number}, {text}, is refused: {refusal.code}"
    standing = attempt.standing
    if not standing.over:
        return "it stops before the end"
    return "" if standing.stars == 3 else f"it earns {standing.stars} stars, with {standing.figure}"


def search(stage: Challenge, tries: int) -> list[str] | None:
    """The shortest way to clear a laid-out board, if it is found soon; else a try that earns three."""
    options = stage.options
    if isinstance(options, LinesOptions) and stage.goal is Goal.WIN and not stage.guide:
        with suppress(OutOfBudgetError):
            board = Attempt(stage, stage.record()).state.board
            shortest = Solver(options, _POSITIONS).shortest(board, stage.limits[0] or stage.limits[1])
            return list(shortest) if shortest else None
    for number in range(tries):
        # The careless player wanders into luck that the careful one always passes by.
        skill = WEAK if isinstance(options, LinesOptions) and number % 2 else STRONG
        if (attempt := play(stage, skill, number)).standing.stars == 3:
            return [move.text for move in attempt.moves[len(stage.start) :]]
    return None
