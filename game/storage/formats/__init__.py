"""Games in the files that players already have: SGF, PSQ and move text, beside our own records."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.core.errors import Refusal
from game.core.record import Record
from game.storage import record_file
from game.storage.formats import move_text, psq, sgf
from game.storage.formats.charsets import decode
from game.storage.formats.transcript import Imported, Notice, Transcript, from_record, to_record

__all__ = ["FORMATS", "SUFFIXES", "Imported", "Notice", "Pending", "read_file", "read_games", "write_game"]

FORMATS = {"sgf": sgf, "psq": psq, "pos": move_text}
SUFFIXES = (record_file.SUFFIX, ".sgf", ".psq", ".txt", ".pos")
"""What to list in a folder. Reading goes by content alone."""
_FENCE = "```"
"""Chats and forums put it on a line before and after a game."""

Pending = Callable[[], Imported]
"""A game that is read and checked only when called, so that thousands are listed at once.

Raises `Refusal`, which leaves the file's other games readable.
"""


def read_file(path: Path, side: int | None = None, check: bool = True) -> list[Pending]:
    return read_games(record_file.read_bytes(path), side, check)


def read_games(data: bytes, side: int | None = None, check: bool = True) -> list[Pending]:
    """One game or more. `side` is the board's, for games that name none. Raises `Refusal`.

    Without `check` the moves of a record file, which can take seconds, are left for the caller to replay.
    """
    if len(data) > record_file.SIZE_LIMIT:
        raise Refusal("file_too_large")
    text = decode(data).strip()
    if text.startswith(_FENCE) and text.endswith(f"\n{_FENCE}"):
        text = text.partition("\n")[2].removesuffix(_FENCE).strip()
    if not text:
        raise Refusal("file_empty")
    if text.startswith("{"):
        record = record_file.decode_record(text.encode(), check=check)
        return [partial(Imported, record)]
    if "\0" not in text:
        for module in (psq, sgf, move_text):
            if games := module.split(text):
                return [partial(_read, module.parse, game, side) for game in games]
    raise Refusal("not_a_record")


def _read(parse: Callable[[str], Transcript], text: str, side: int | None) -> Imported:
    game = parse(text)
    return to_record(game if game.grid else game.on_board(side))


def write_game(record: Record, name: str) -> tuple[str, list[Notice]]:
    """The game in one of `FORMATS`, and what that leaves out. Raises `Refusal` if it cannot hold the game."""
    written: tuple[str, list[Notice]] = FORMATS[name].write(from_record(record))
    return written
