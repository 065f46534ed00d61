"""Proves drafts, keeps the best for each brief, and checks a finished puzzle again."""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from game.ai.lines.puzzles import Puzzle
from game.ai.lines.solver import OutOfBudgetError, Solver
from game.core.errors import Refusal
from game.rules.lines.pieces import read_rows
from tools.lines_puzzles.course import Brief
from tools.lines_puzzles.drafts import Draft
from tools.lines_puzzles.ideas import IDEAS, Play

_BUDGET = 20_000
"""Positions for a whole proof, which keeps `verify` quick."""
_MOST_SOLUTIONS = 16
_DRAFTS = 60_000
_CANDIDATES = (4, 4, 4, 3, 2, 1)
"""By the number of moves: long puzzles are rare."""


def _candidates(brief: Brief, chance: random.Random) -> Iterator[Puzzle]:
    has_idea = IDEAS[brief.idea]
    for _ in range(_DRAFTS):
        with suppress(IndexError, Refusal, OutOfBudgetError):
            draft = Draft(brief, chance)
            play = Play(options := draft.options, draft.moves)
            if not play.wins or not has_idea(play):
                continue
            solver, board = Solver(options, _BUDGET), read_rows(options.start)
            if solver.shortest(board, brief.moves - 1):
                continue
            found = list(islice(solver.solutions(board, brief.moves), _MOST_SOLUTIONS + 1))
            if len(found) <= _MOST_SOLUTIONS and all(has_idea(Play(options, moves)) for moves in found):
                yield Puzzle(options.start, brief.length, brief.idea, tuple(sorted(map(" ".join, found))))


def _merit(puzzle: Puzzle) -> tuple[int, int]:
    """Most ideas at once, in a puzzle long enough for them; then fewest solutions."""
    plays = [Play(puzzle.options, solution.split()) for solution in puzzle.solutions]
    ideas = sum(all(map(IDEAS[idea], plays)) for idea in ("detour", "blocked", "order", "aside"))
    return ideas * (puzzle.minimum > 3), -len(plays)


def make(brief: Brief, seed: int) -> Puzzle | None:
    candidates = islice(_candidates(brief, random.Random(seed)), _CANDIDATES[brief.moves - 1])
    return max(candidates, key=_merit, default=None)


def fault(puzzle: Puzzle, solver: Solver) -> str | None:
    """Searches anew. None if all that the puzzle says of itself is true."""
    board = read_rows(puzzle.start)
    if shorter := solver.shortest(board, puzzle.minimum - 1):
        return f"{' '.join(shorter)} is shorter"
    if sorted(map(" ".join, solver.solutions(board, puzzle.minimum))) != sorted(puzzle.solutions):
        return "the search finds other solutions than the stored ones"
    for solution in puzzle.solutions:
        if not (play := Play(puzzle.options, solution.split())).wins:
            return f"{solution} does not clear the board"
        if not IDEAS[puzzle.idea](play):
            return f"{solution} does without the idea {puzzle.idea}"
    return None
