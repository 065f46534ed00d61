"""How many puzzles of each kind the player has solved, and how fast."""

from typing import NamedTuple

from game.core.record import Record
from game.progress.events import result_id
from game.rules.catalogue import AnyMatch
from game.storage.puzzle_book import Best, PuzzleBook

_PREFIX = "fleet/"


class Solved(NamedTuple):
    puzzles: int
    best: Best
    """Its figure is in seconds."""


def enter(book: PuzzleBook, record: Record, match: AnyMatch) -> None:
    """After any move. The book keeps the time even if the game is deleted."""
    if (seconds := match.rules.score(match.state)) is not None:
        key = f"{_PREFIX}{match.rules.variant(match.options)}/{result_id(record)}"
        book.note_best(key, Best(seconds, record.used_hint, record.used_undo))


def solved_by_variant(book: PuzzleBook) -> dict[str, Solved]:
    """A time without hints beats any time with them, since hints alone solve a puzzle quickly."""
    times: dict[str, list[Best]] = {}
    for key, best in book.progress.best.items():
        if key.startswith(_PREFIX):
            times.setdefault(key.split("/")[1], []).append(best)
    return {
        variant: Solved(len(each), min(each, key=lambda time: (time.helped, time)))
        for variant, each in times.items()
    }
