"""The library's tables, version by version."""

from game.storage.schema import Schema

FIRST_PLAYER = "first"
"""Exists at once, and has everything that was stored before there were players."""
EXAMINED = "examined"
"""The key of an award: the serial of the last stored game that has been counted for its player."""

# `serial` is the order of writing, which unlike the clock never goes back.
_GAMES = """
    serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, game TEXT NOT NULL, variant TEXT NOT NULL,
    score INTEGER, moves INTEGER NOT NULL, finished INTEGER NOT NULL, winner INTEGER, reason TEXT,
    players BLOB NOT NULL, remote INTEGER NOT NULL, level TEXT, won INTEGER NOT NULL,
    updated REAL NOT NULL, unreadable_by TEXT, record BLOB NOT NULL"""
_SCORES = """
    serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, game TEXT NOT NULL, variant TEXT NOT NULL,
    name TEXT NOT NULL, points INTEGER NOT NULL, achieved REAL NOT NULL,
    used_undo INTEGER NOT NULL, used_hint INTEGER NOT NULL"""
_VERSION_1 = (
    f"CREATE TABLE games ({_GAMES})",
    f"CREATE TABLE scores ({_SCORES})",
    "CREATE INDEX games_in_order ON games (game, serial)",
    "CREATE INDEX games_by_result ON games (game, finished, level, won, score, unreadable_by, id)",
    "CREATE INDEX scores_by_rank ON scores (game, variant, points DESC, serial)",
)

_GAMES_2 = (
    "used_undo INTEGER NOT NULL DEFAULT 0",
    "used_hint INTEGER NOT NULL DEFAULT 0",
    "deleted REAL",
    f"owners TEXT NOT NULL DEFAULT '{FIRST_PLAYER}'",
)
_VERSION_2 = (
    *(f"ALTER TABLE games ADD COLUMN {column}" for column in _GAMES_2),
    # Version 1 wrote its records without spaces, and a quotation mark in a name is escaped.
    """UPDATE games SET used_undo = 1 WHERE instr(record, CAST('"used_undo":true' AS BLOB))""",
    """UPDATE games SET used_hint = 1 WHERE instr(record, CAST('"used_hint":true' AS BLOB))""",
    "DROP INDEX IF EXISTS games_by_result",
    """CREATE INDEX games_by_result
        ON games (game, finished, level, won, score, unreadable_by, id, deleted, owners)""",
    "CREATE INDEX games_deleted ON games (deleted) WHERE deleted IS NOT NULL",
    """CREATE TABLE parts (
        id TEXT NOT NULL, number INTEGER NOT NULL, checksum INTEGER NOT NULL, moves BLOB NOT NULL,
        PRIMARY KEY (id, number, checksum))""",
    """CREATE TABLE players (
        id TEXT NOT NULL PRIMARY KEY, name TEXT NOT NULL, portrait TEXT NOT NULL,
        created REAL NOT NULL, chosen REAL NOT NULL, removed INTEGER NOT NULL)""",
    """CREATE TABLE awards (
        player TEXT NOT NULL, key TEXT NOT NULL, value INTEGER NOT NULL, achieved REAL NOT NULL,
        PRIMARY KEY (player, key))""",
    """CREATE TABLE finishes (
        serial INTEGER PRIMARY KEY, player TEXT NOT NULL, id TEXT NOT NULL, game TEXT NOT NULL,
        variant TEXT NOT NULL, level TEXT, verdict TEXT NOT NULL, score INTEGER, helped INTEGER NOT NULL,
        ended REAL NOT NULL, feats BLOB NOT NULL, UNIQUE (player, id))""",
    """CREATE TABLE studies (
        id TEXT NOT NULL PRIMARY KEY, player TEXT NOT NULL, game TEXT NOT NULL, name TEXT NOT NULL,
        moves INTEGER NOT NULL, updated REAL NOT NULL, deleted REAL, bookmark BLOB NOT NULL,
        tree BLOB NOT NULL)""",
)

SCHEMA = Schema(int.from_bytes(b"Qdrl"), _VERSION_1, _VERSION_2)
TABLES = {"games": ", ".join((_GAMES, *_GAMES_2)), "scores": _SCORES}
"""Today's columns of the tables whose rows can wait in memory."""
