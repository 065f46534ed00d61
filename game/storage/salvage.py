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


def readable_rows(path: Path, schema: Schema) -> sqlite3.Connection:
    """A sound database in memory, of the schema's latest version."""
    pages = Pages(path)
    placed: dict[str, list[Row]] = {}
    whole = set()
    for _, entry in pages.tree(1)[0]:
        match entry:
            case [str(), str(name), _, int(root), _] if root:
                placed[name], reached = pages.tree(root)
                if reached:
                    whole.add(name)
    # Of two copies of a row, the one in its tree wins, and then the later one.
    strays = sorted(pages.strays(), key=lambda row: row.rowid or 0, reverse=True)

    def gather(version: int) -> sqlite3.Connection:
        connection = schema.in_memory(version)
        with connection:
            connection.execute("BEGIN")
            for table, columns in schema.tables(version).items():
                # A row written before a column was added is without it.
                widths = {len(schema.tables(old).get(table, columns)) for old in range(1, version + 1)}
                lost = [] if table in whole else [row for row in strays if _fits(row, columns, widths)]
                for row in placed.get(table, []) + lost:
                    _insert(connection, table, columns, row)
        return connection

    known = pages.application_id == schema.application_id and 1 <= pages.user_version <= schema.version
    # Without the header, the version is the one that most rows fit.
    tries = [gather(version) for version in ([pages.user_version] if known else range(1, schema.version + 1))]
    best = max(tries, key=lambda connection: connection.total_changes)
    for connection in tries:
        if connection is not best:
            connection.close()
    schema.migrate(best)
    return best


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
