"""Games in the files that players already have and the text that they paste, beside our own records."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

from game.core.record import Record
from game.rules.in_a_row import Rule
from game.storage import record_file
from game.storage.formats import move_text, psq, renjunet, renlib, sgf
from game.storage.formats.reading import Listing
from game.storage.formats.transcript import Imported, Notice, from_record

__all__ = ["FORMATS", "SUFFIXES", "Imported", "Notice", "Pending", "read_file", "read_games", "write_game"]

FORMATS = {"sgf": sgf, "psq": psq, "pos": move_text}
SUFFIXES = (
    record_file.SUFFIX,
    ".sgf",
    ".psq",
    ".txt",
    ".pos",
    ".pgn",
    renlib.SUFFIX,
    renjunet.SUFFIX,
    ".xml",
)
"""What to list in a folder. Reading goes by content alone."""
LARGEST_FILE = renjunet.SIZE_LIMIT

Pending = Callable[[], Imported]
"""A game that is read and checked only when called, so that thousands are listed at once.

Raises `Refusal`, which leaves the file's other games readable.
"""


def read_file(path: Path, side: int | None = None, *, rule: Rule | None = None) -> list[Pending]:
    return read_games(record_file.read_bytes(path, LARGEST_FILE), side, rule=rule)


def read_games(data: bytes, side: int | None = None, *, rule: Rule | None = None) -> list[Pending]:
    """One game or more. `side` is the board's, for games that name none. Raises `Refusal`."""
    listing = Listing(data, side, True, rule)
    deque(listing.steps, 0)
    return [listing.own] if listing.own else list(listing.games)


def write_game(record: Record, name: str) -> tuple[str, list[Notice]]:
    """The game in one of `FORMATS`, and what that leaves out. Raises `Refusal` if it cannot hold the game."""
    written: tuple[str, list[Notice]] = FORMATS[name].write(from_record(record))
    return written
