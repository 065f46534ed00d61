"""What every shipped puzzle is held to. None of it depends on the engine's weights."""

from collections import Counter
from collections.abc import Iterator, Sequence

from game.ai.coach.prover import Prover
from game.ai.coach.puzzles import GRADES, Puzzle
from game.rules.in_a_row import RowPosition

IN_A_GRADE = 40
PROOF_NODES = 1_000_000
_WIDE_NODES = 300_000
_EXACT_UP_TO = 5
"""Up to this length, every first move is tried for a shorter win."""


def set_faults(puzzles: Sequence[Puzzle], in_a_grade: int = IN_A_GRADE) -> Iterator[str]:
    grades = Counter(puzzle.grade for puzzle in puzzles)
    for grade in range(len(GRADES)):
        if grades[grade] < in_a_grade:
            yield f"grade {grade + 1} has only {grades[grade]} puzzles"
    if len({puzzle.id for puzzle in puzzles}) < len(puzzles):
        yield "two puzzles are alike"
    if len({puzzle.source for puzzle in puzzles}) < len(puzzles):
        yield "two puzzles come from one game"


def fault(prover: Prover, puzzle: Puzzle, shortest: bool = True) -> str | None:
    """Without `shortest`, the win is proved, but a shorter one is not looked for."""
    if not puzzle.plays_out() or len(puzzle.line) != 2 * puzzle.length - 1:
        return "the solution is not a legal win of that length"
    prover.board.set_position(RowPosition(puzzle.options, puzzle.cells))
    prover.board.forget()
    if shortest and has_shorter_win(prover, puzzle.length):
        return "a shorter win is not ruled out"
    return _line_fault(prover, puzzle)


def has_shorter_win(prover: Prover, length: int) -> bool:
    """Also true if the search of fours and threes is too large to finish."""
    narrow = prover.attempt(length - 1, PROOF_NODES)
    if narrow.length or not narrow.finished or prover.attempt(length - 1, _WIDE_NODES, wide=True).length:
        return True
    for move in prover.board.legal() if 2 < length <= _EXACT_UP_TO else ():
        with prover.after(move):
            if prover.defend(PROOF_NODES, PROOF_NODES, limit=length - 2).length:
                return True
    return False


def _line_fault(prover: Prover, puzzle: Puzzle) -> str | None:
    line = puzzle.line
    for step in range(puzzle.length - 1):
        left = puzzle.length - step - 1
        prover.board.set_position(RowPosition(puzzle.options, puzzle.cells + line[: 2 * step + 1]))
        if not prover.defend(3 * PROOF_NODES, PROOF_NODES, limit=left).length:
            return f"move {step + 1} is not proved to win in time"
        with prover.after(line[2 * step + 1]):
            if left > 1 and prover.attempt(left - 1, PROOF_NODES).length:
                return f"reply {step + 1} is not the longest defence"
    return None
