"""What every shipped puzzle is held to. None of it depends on the engine's weights."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.ai.coach.prover import Prover
from game.ai.coach.puzzles import GRADES, REFUTED_WITHIN, Puzzle
from game.ai.coach.threats import forbidden_points, threat_made
from game.core.errors import Refusal
from game.rules.in_a_row import RowPosition

IN_A_GRADE = 40
PROOF_NODES = 1_000_000
_WIDE_NODES = 300_000
IN_A_SET = 50
"""Of defence, and of renju."""
_HOLD_NODES = 2_000_000
_EXACT_UP_TO = 5
"""Up to this length, every first move is tried for a shorter win."""


def set_faults(puzzles: Sequence[Puzzle], in_a_grade: int = IN_A_GRADE) -> Iterator[str]:
    grades = Counter(puzzle.grade for puzzle in puzzles)
    for grade in range(len(GRADES)):
        if grades[grade] < in_a_grade:
            yield f"grade {grade + 1} has only {grades[grade]} puzzles"
    yield from repeats(puzzles)


def repeats(puzzles: Sequence[Puzzle]) -> Iterator[str]:
    if len({puzzle.id for puzzle in puzzles}) < len(puzzles):
        yield "two puzzles are alike"
    if len({puzzle.source for puzzle in puzzles}) < len(puzzles):
        yield "two puzzles come from one game"


def fault(prover: Prover, puzzle: Puzzle, shortest: bool = True) -> str | None:
    """Without `shortest`, the win is proved, but a shorter one is not looked for."""
    if puzzle.threat:
        return _defence_fault(prover, puzzle)
    if not puzzle.plays_out() or len(puzzle.line) != 2 * puzzle.length - 1:
        return "the solution is not a legal win of that length"
    prover.board.set_position(RowPosition(puzzle.options, puzzle.cells))
    prover.board.forget()
    if shortest and has_shorter_win(prover, puzzle.length):
        return "a shorter win is not ruled out"
    return _line_fault(prover, puzzle)


def fouls_matter(puzzle: Puzzle) -> bool:
    """Whether White ends with a trap, or Black must do without a forbidden point on the way."""
    game, options = puzzle.cells + puzzle.line, puzzle.options
    turns = [RowPosition(options, game[:stones]) for stones in range(len(puzzle.cells), len(game) - 1, 2)]
    if options.has_fouls(turns[0].turn):
        return any(map(forbidden_points, turns))
    last = threat_made(turns[-1], game[-3], turns[-1].turn)
    return last is not None and last.shape == "trap"


def _defence_fault(prover: Prover, puzzle: Puzzle) -> str | None:
    """That the other moves lose is proved. That the solution holds is not: no win is found after it."""
    position = RowPosition(puzzle.options, puzzle.cells)
    passed = replace(position, passes=(len(position.moves),))
    try:
        ended = puzzle.rules.state_of(replace(passed, moves=puzzle.cells + puzzle.threat_line))
        puzzle.play(puzzle.start(), puzzle.solution)
    except Refusal:
        return "the threat or the solution is not legal"
    prover.board.set_position(passed)
    prover.board.forget()
    fits = ended.line and len(puzzle.threat_line) == 2 * puzzle.length - 1
    if not fits or not prover.any_win(PROOF_NODES, puzzle.length):
        return "the threat is not proved"
    prover.board.set_position(position)
    for move in puzzle.rules.view(puzzle.start(), None, False).free:
        with prover.after(move):
            if (move,) != puzzle.line and not prover.any_win(PROOF_NODES, REFUTED_WITHIN):
                return f"{puzzle.options.grid.name(move)} is not proved to lose"
    with prover.after(puzzle.line[0]):
        return "the solution loses" if prover.any_win(_HOLD_NODES) else None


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
