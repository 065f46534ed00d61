"""Telling whose an SQLite file is, and whether it is damaged. For the library and the server alike."""

import sqlite3
from typing import NamedTuple


class Header(NamedTuple):
    owner: int
    """The application id."""
    version: int
    tables: int


class Foreign(sqlite3.DatabaseError):
    """The file is a database, but not the one that is wanted."""


def read_header(connection: sqlite3.Connection) -> Header:
    query = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    return Header(*connection.execute(query).fetchone())


def is_damage(error: Exception) -> bool:
    name = getattr(error, "sqlite_errorname", "")
    # Our statements are fixed, so a plain error means that a table or a column is gone.
    return isinstance(error, Foreign) or name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"))
