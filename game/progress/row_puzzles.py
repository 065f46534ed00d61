"""The wins that a player missed in Gomoku and tic-tac-toe, which become their own puzzles."""

import hashlib
from collections.abc import Mapping

from game.ai.coach.findings import Finding
from game.ai.coach.review import missed_puzzles
from game.core.record import Record
from game.rules.in_a_row import ROW_RULES, RowView
from game.storage.library import Library
from game.storage.puzzle_book import PuzzleBook
from game.table.seats import own_seat

_RECENT_GAMES = 20
"""So many of each game's latest are searched for missed wins."""


def unsearched(library: Library, book: PuzzleBook) -> list[Record]:
    return [
        record
        for game in ROW_RULES
        for record in library.finished(game, _RECENT_GAMES)
        if own_seat(record.players) is not None and _fingerprint(record) not in book.progress.searched
    ]


def keep_missed(book: PuzzleBook, record: Record, view: RowView, missed: Mapping[int, Finding]) -> int:
    """Adds a game's missed wins to the player's puzzles, and returns how many are new."""
    return book.add_missed(missed_puzzles(record.game, view, missed), _fingerprint(record))


def _fingerprint(record: Record) -> str:
    return hashlib.sha256(repr((record.game, record.seed, record.moves)).encode()).hexdigest()[:12]
