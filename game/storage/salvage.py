"""Gathers every row that can still be read from a damaged SQLite file."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from game.storage.pages import Pages, Row
from game.storage.schema import Column, Schema

# SQLite stores a whole number in a REAL column as an integer.
_STORED_AS: dict[str, tuple[type, ...]] = {
    "INTEGER": (int,),
    "REAL": (int, float),
    "TEXT": (str,),
    "BLOB": (bytes,),
}


class Remains:
    """What is left in a file. Reading it needs neither SQLite's consent nor room on the disk."""

    def __init__(self, path: Path) -> None:
        self._pages = pages = Pages(path)
        self._placed: dict[str, list[Row]] = {}
        self._whole: set[str] = set()
        self.counts: dict[str, int] = {}
        """How many rows a table had, where it or an index of it is whole enough to tell."""
        for _, entry in pages.tree(1)[0]:
            match entry:
                case [str(), str(name), str(table), int(root), sql] if root:
                    self._placed[name], whole = pages.tree(root)
                    if whole:
                        self._whole.add(name)
                    if whole and " WHERE " not in str(sql):
                        self.counts[table] = max(self.counts.get(table, 0), len(self._placed[name]))
        # Of two copies of a row, the one in its tree wins, and then the later one.
        self._strays = sorted(pages.strays(), key=lambda row: row.rowid or 0, reverse=True)

    def database(self, schema: Schema) -> sqlite3.Connection:
        """A sound one in memory, of the schema's latest version."""
        versions, stated = range(1, schema.version + 1), self._pages.user_version
        known = self._pages.application_id == schema.application_id and stated in versions
        # Without the header, the version is the one that most rows fit.
        tries = [self._gather(schema, version) for version in ([stated] if known else versions)]
        best = max(tries, key=lambda connection: connection.total_changes)
        for connection in tries:
            if connection is not best:
                connection.close()
        schema.migrate(best)
        return best

    def _gather(self, schema: Schema, version: int) -> sqlite3.Connection:
        with schema.in_memory(version) as connection:
            connection.execute("BEGIN")
            for table, columns in schema.tables(version).items():
                # A row written before a column was added is without it.
                widths = {len(schema.tables(old).get(table, columns)) for old in range(1, version + 1)}
                strays = [] if table in self._whole else self._strays
                for row in self._placed.get(table, []) + [s for s in strays if _fits(s, columns, widths)]:
                    _insert(connection, table, columns, row)
        return connection


def readable_rows(path: Path, schema: Schema) -> sqlite3.Connection:
    """A copy in memory of a file that cannot be opened, migrated or salvaged. Raises `OSError`."""
    return Remains(path).database(schema)


def _rowid_column(columns: list[Column]) -> Column | None:
    key = [column for column in columns if column.key]
    return key[0] if len(key) == 1 and key[0].type == "INTEGER" else None


def _fits(row: Row, columns: list[Column], widths: set[int]) -> bool:
    alias = _rowid_column(columns)
    return len(row.values) in widths and all(
        (value is None and row.rowid is not None)
        if column is alias
        else not (column.required or column.key)
        if value is None
        else isinstance(value, _STORED_AS.get(column.type, object))
        for column, value in zip(columns, row.values, strict=False)
    )


def _insert(connection: sqlite3.Connection, table: str, columns: list[Column], row: Row) -> None:
    values = dict(zip((column.name for column in columns), row.values, strict=False))
    if row.rowid is not None and (alias := _rowid_column(columns)):
        values[alias.name] = row.rowid
    if values:
        with suppress(sqlite3.IntegrityError):
            marks = ", ".join("?" * len(values))
            connection.execute(
                f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})", [*values.values()]
            )
