"""The tables of the server's file, their migrations, and the statements that take more than one row."""

import sqlite3
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from game.core.record import Move, Record
from game.net import messages as wire
from game.server.move_log import PIECE_MOVES, MoveLog
from game.storage.schema import Schema

_MOST_RESULTS = 20_000

COLUMNS = {
    "rooms": ("number", "saved", "game", "room", "origin"),
    "results": ("player", "message"),
    "kept": ("id", "about", "record", "origin", "played", "pieces"),
    "teams": ("id", "variant", "points", "entry"),
    "notes": ("name", "note"),
}
"""For the tables that are written a row at a time. The key comes first."""
PUT = {
    table: f"REPLACE INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    for table, columns in COLUMNS.items()
}


def _pack_saved_games(connection: sqlite3.Connection) -> None:
    """A save that cannot be decoded stays as it is."""
    for (serial,) in connection.execute("SELECT serial FROM kept").fetchall():
        [data] = connection.execute("SELECT record FROM kept WHERE serial = ?", (serial,)).fetchone()
        with suppress(*wire.UNREADABLE, TypeError):
            record = msgspec.json.decode(data, type=Record)
            values = (*saved_form(record, MoveLog(tail=record.moves)), serial)
            connection.execute("UPDATE kept SET record = ?, pieces = ? WHERE serial = ?", values)


SCHEMA = Schema(
    int.from_bytes(b"Qsrv"),
    (
        """CREATE TABLE rooms (
            number INTEGER PRIMARY KEY, saved REAL NOT NULL, game TEXT NOT NULL, room BLOB NOT NULL)""",
        """CREATE TABLE results (
            serial INTEGER PRIMARY KEY, player TEXT NOT NULL UNIQUE, message BLOB NOT NULL)""",
        """CREATE TABLE moves (
            room INTEGER, first INTEGER, moves BLOB NOT NULL, PRIMARY KEY (room, first)) WITHOUT ROWID""",
        """CREATE TABLE kept (
            serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, about BLOB NOT NULL,
            record BLOB NOT NULL)""",
        """CREATE TABLE teams (
            serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, variant TEXT NOT NULL,
            points INTEGER NOT NULL, entry BLOB NOT NULL)""",
    ),
    (
        "ALTER TABLE rooms ADD COLUMN origin TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE kept ADD COLUMN origin TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE kept ADD COLUMN played INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE kept ADD COLUMN pieces BLOB NOT NULL DEFAULT x'90'",  # An empty MessagePack list.
        """CREATE TABLE pieces (
            serial INTEGER PRIMARY KEY, room INTEGER NOT NULL, number INTEGER NOT NULL, piece BLOB NOT NULL,
            UNIQUE (room, number))""",
        "CREATE TABLE notes (serial INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, note BLOB NOT NULL)",
        _pack_saved_games,
    ),
)


def saved_form(head: Record, log: MoveLog) -> tuple[bytes, bytes]:
    """The columns `record`, which has only the moves after the last piece, and `pieces`."""
    return wire.encode(replace(head, moves=tuple(log.tail))), msgspec.msgpack.encode(log.pieces)


def from_saved_form(data: bytes, pieces: bytes) -> tuple[Record, MoveLog]:
    record = msgspec.json.decode(data, type=Record)
    return replace(record, moves=()), MoveLog(msgspec.msgpack.decode(pieces, type=list[bytes]), record.moves)


def write_moves(connection: sqlite3.Connection, room: int, log: MoveLog, first: int) -> int:
    """The file has the moves before `first` already. Returns about how many bytes were written."""
    size = 0
    if first == 0 or first < log.packed:
        number = first // PIECE_MOVES
        connection.execute("DELETE FROM pieces WHERE room = ? AND number >= ?", (room, number))
        connection.execute("DELETE FROM moves WHERE room = ?", (room,))
        rows = [(room, *piece) for piece in enumerate(log.pieces[number:], number)]
        connection.executemany("INSERT INTO pieces VALUES (NULL, ?, ?, ?)", rows)
        first, size = log.packed, sum(map(len, log.pieces[number:]))
    if moves := log.tail[first - log.packed :]:
        connection.execute("REPLACE INTO moves VALUES (?, ?, ?)", (room, first, wire.encode(moves)))
    return size


def read_moves(connection: sqlite3.Connection, room: int) -> MoveLog:
    """Up to the first gap, which salvage can leave."""
    log = MoveLog()
    query = "SELECT number, piece FROM pieces WHERE room = ? ORDER BY number"
    for number, piece in connection.execute(query, (room,)).fetchall():
        if number == len(log.pieces):
            log.pieces.append(piece)
    query = "SELECT first, moves FROM moves WHERE room = ? ORDER BY first"
    for first, data in connection.execute(query, (room,)).fetchall():
        if first == len(log):
            log.extend(msgspec.json.decode(data, type=list[Move]))
    return log


def renumber(connection: sqlite3.Connection, room: int, new: int) -> None:
    for table, column in (("rooms", "number"), ("moves", "room"), ("pieces", "room")):
        connection.execute(f"UPDATE OR REPLACE {table} SET {column} = ? WHERE {column} = ?", (new, room))


def trim_results(connection: sqlite3.Connection) -> None:
    query = "DELETE FROM results WHERE serial <= (SELECT max(serial) FROM results) - ?"
    connection.execute(query, (_MOST_RESULTS,))
