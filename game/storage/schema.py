"""A database's layout, as the ordered migrations that lead to it. For the library and the server alike."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache
from typing import NamedTuple

Step = str | Callable[[sqlite3.Connection], None]
"""One SQL statement, or a function that runs several and never commits."""


class Foreign(sqlite3.DatabaseError):
    """The file is not the database that is wanted, or no longer is."""


class Newer(sqlite3.Error):
    """A later version of Quadrille wrote the file."""


class Header(NamedTuple):
    owner: int
    """The application id."""
    version: int
    tables: int


def read_header(connection: sqlite3.Connection) -> Header:
    query = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    return Header(*connection.execute(query).fetchone())


class Column(NamedTuple):
    name: str
    type: str
    required: bool
    key: int
    """Its place in the primary key, from 1; 0 if it has none."""


class Schema:
    def __init__(self, application_id: int, *migrations: Sequence[Step]) -> None:
        """The first migration makes version 1 of nothing, the second version 2 of that, and so on.

        For salvage's sake, a table's key is its first columns, a new column goes at its end, and no
        two tables have the same types of columns, by which stray rows are told apart.
        """
        self.application_id = application_id
        self.version = len(migrations)
        self._migrations = migrations
        self.tables = cache(self._tables)

    def version_of(self, connection: sqlite3.Connection) -> int:
        """Raises `Newer` and `Foreign`."""
        owner, version, _ = read_header(connection)
        if owner != self.application_id or version < 1:
            raise Foreign("not this program's database")
        if version > self.version:
            raise Newer(f"version {version}")
        return version

    def check(self, connection: sqlite3.Connection) -> int:
        """As `version_of`, and no table or column may be missing."""
        try:
            version = self.version_of(connection)
            whole = all(
                set(columns) <= set(_columns(connection, table))
                for table, columns in self.tables(version).items()
            )
        except UnicodeDecodeError as error:  # SQLite's message quotes the garbled schema.
            raise Foreign("the schema is garbled") from error
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:  # "unsupported file format"
                raise Foreign(str(error)) from error
            raise
        if not whole:
            raise Foreign("a table or a column is gone")
        return version

    def migrate(self, connection: sqlite3.Connection, up_to: int | None = None) -> None:
        """Each migration is one transaction, so a kill or an error leaves a whole version."""
        for version, steps in enumerate(self._migrations[:up_to], start=1):
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if connection.execute("PRAGMA user_version").fetchone()[0] >= version:
                    continue
                for step in steps:
                    if isinstance(step, str):
                        connection.execute(step)
                    else:
                        step(connection)
                connection.execute(f"PRAGMA application_id = {self.application_id}")
                connection.execute(f"PRAGMA user_version = {version}")

    def in_memory(self, version: int | None = None) -> sqlite3.Connection:
        """An empty database."""
        connection = sqlite3.connect(":memory:", isolation_level=None)
        self.migrate(connection, version)
        return connection

    def _tables(self, version: int) -> dict[str, list[Column]]:
        with closing(self.in_memory(version)) as connection:
            names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            return {name: _columns(connection, name) for (name,) in names}


def _columns(connection: sqlite3.Connection, table: str) -> list[Column]:
    query = "SELECT name, type, \"notnull\", pk FROM pragma_table_info(?, 'main')"
    return [Column(*row) for row in connection.execute(query, (table,))]
