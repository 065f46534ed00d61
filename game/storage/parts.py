"""A long game is stored in parts, so that a move's save writes only its last few moves.

The game's own row holds the record with the moves after the last whole part, and that part's checksum.
Each checksum covers all the parts before it too.
"""

import sqlite3
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from game.core.record import Move, Record
from game.storage.files import BAD_DATA, from_json, to_json

PART_MOVES = 250
"""This many moves of Color Lines fit in one SQLite page."""
SHORTENED = "shortened"
"""The `reason` of an unfinished game whose end was lost. A window that has all of it may overwrite it."""
_READ_BACK = 8


class Part(NamedTuple):
    number: int
    checksum: int
    moves: bytes


class _Head(msgspec.Struct):
    after: int | None = None


class Splitter:
    """Remembers the last game's parts, so that only new moves are encoded."""

    def __init__(self) -> None:
        self._moves: tuple[Move, ...] = ()
        self._parts: list[Part] = []

    def split(self, record: Record) -> tuple[bytes, tuple[Part, ...]]:
        moves, parts = record.moves, self._parts
        del parts[len(moves) // PART_MOVES :]
        if moves[: len(parts) * PART_MOVES] != self._moves[: len(parts) * PART_MOVES]:
            parts.clear()
        self._moves = moves
        for number in range(len(parts), len(moves) // PART_MOVES):
            data = to_json(moves[number * PART_MOVES : (number + 1) * PART_MOVES])
            parts.append(Part(number, zlib.crc32(data, parts[-1].checksum if parts else 0), data))
        head = msgspec.to_builtins(replace(record, moves=moves[len(parts) * PART_MOVES :]))
        return to_json(head | ({"after": parts[-1].checksum} if parts else {})), tuple(parts)


def join(head: bytes, parts: Sequence[bytes]) -> Record:
    """Raises `BAD_DATA`."""
    fields = from_json(head)
    if msgspec.convert(fields, _Head).after != _checksum(parts):
        raise ValueError("a part of the game is missing")
    earlier = msgspec.convert([move for part in parts for move in from_json(part)], tuple[Move, ...])
    record = msgspec.convert(fields, Record)
    return replace(record, moves=earlier + record.moves)


def write_parts(connection: sqlite3.Connection, game_id: str, parts: Sequence[Part], turn: int) -> None:
    """Make the stored parts these, touching only those that differ.

    A few are read back at each turn, or damage to one would be found only when the game is gone from memory.
    """
    stored = dict(connection.execute("SELECT number, checksum FROM parts WHERE id = ?", (game_id,)))
    query = "SELECT moves FROM parts WHERE id = ? AND number = ?"
    step = len(parts) // _READ_BACK + 1
    for part in parts[turn % step :: step]:
        if connection.execute(query, (game_id, part.number)).fetchone() != (part.moves,):
            stored.pop(part.number, None)
    same = next((part.number for part in parts if stored.get(part.number) != part.checksum), len(parts))
    connection.execute("DELETE FROM parts WHERE id = ? AND number >= ?", (game_id, same))
    connection.executemany("INSERT INTO parts VALUES (?, ?, ?, ?)", [(game_id, *p) for p in parts[same:]])


def shorten_broken_games(connection: sqlite3.Connection) -> int:
    """After a salvage, a game that has lost a part ends before that part. Returns how many do."""
    shortened = 0
    query = "SELECT id, record FROM games WHERE moves >= ?"
    for game_id, head in connection.execute(query, (PART_MOVES,)).fetchall():
        sound: list[bytes] = []
        parts = connection.execute(
            "SELECT checksum, moves FROM parts WHERE id = ? ORDER BY number", (game_id,)
        )
        so_far = 0
        for checksum, moves in parts.fetchall():
            if not isinstance(moves, bytes) or (so_far := zlib.crc32(moves, so_far)) != checksum:
                break
            sound.append(moves)
        with suppress(*BAD_DATA):
            if msgspec.convert(fields := from_json(head), _Head).after == _checksum(sound):
                continue
            if sound:
                connection.execute(
                    """UPDATE games SET record = ?, moves = ?, reason = ?,
                    score = NULL, finished = 0, winner = NULL, won = 0 WHERE id = ?""",
                    (
                        to_json(fields | {"moves": [], "undone": [], "after": _checksum(sound)}),
                        len(sound) * PART_MOVES,
                        SHORTENED,
                        game_id,
                    ),
                )
                connection.execute("DELETE FROM parts WHERE id = ? AND number >= ?", (game_id, len(sound)))
                shortened += 1
                continue
        connection.execute("DELETE FROM games WHERE id = ?", (game_id,))
    connection.execute("DELETE FROM parts WHERE id NOT IN (SELECT id FROM games)")
    return shortened


def _checksum(parts: Sequence[bytes]) -> int | None:
    return zlib.crc32(b"".join(parts)) if parts else None
