"""What solving a Color Lines puzzle earns, and which one comes next."""

from game.ai.lines.puzzles import Puzzle, puzzle_of, shipped
from game.core.record import Record
from game.rules.catalogue import AnyMatch
from game.storage.puzzle_book import Best, PuzzleBook


def enter(book: PuzzleBook, record: Record, match: AnyMatch) -> None:
    """After any move. Only a hint counts as help: nothing is hidden, so undo shows no more than a retry."""
    if match.outcome and match.outcome.reason == "cleared" and (puzzle := puzzle_of(match.options)):
        book.note_best(puzzle.id, Best(match.state.moves, record.used_hint))


def best_of(book: PuzzleBook, puzzle: Puzzle) -> Best | None:
    return book.progress.best.get(puzzle.id)


def count_solved(book: PuzzleBook) -> int:
    return sum(best_of(book, puzzle) is not None for puzzle in shipped())


def next_puzzle(book: PuzzleBook, after: Puzzle | None = None) -> Puzzle | None:
    """The next unsolved one; when all are solved, the next that could be solved better."""
    place = shipped().index(after) if after else -1
    others = [puzzle for puzzle in shipped()[place + 1 :] + shipped()[: place + 1] if puzzle != after]
    unsolved = [puzzle for puzzle in others if not best_of(book, puzzle)]
    flawed = [puzzle for puzzle in others if best_of(book, puzzle) != Best(puzzle.minimum, helped=False)]
    return next(iter(unsolved or flawed), None)
