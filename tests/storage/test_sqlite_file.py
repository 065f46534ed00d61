"""Migrations and salvage, which the library and the server share."""

import sqlite3
from contextlib import closing

import pytest

from game.storage.schema import Newer, Schema
from game.storage.sqlite_file import is_damage, open_file, salvage, verify

PAGE = 4096
FIRST = (
    "CREATE TABLE notes (serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, at REAL, body BLOB NOT NULL)",
    "CREATE TABLE parts (note INTEGER, n INTEGER, body BLOB NOT NULL, PRIMARY KEY (note, n)) WITHOUT ROWID",
)
SECOND = ("ALTER TABLE notes ADD COLUMN stars INTEGER NOT NULL DEFAULT 3",)
OLD, NEW = Schema(7, FIRST), Schema(7, FIRST, SECOND)


def fill(connection, numbers):
    with connection:
        connection.execute("BEGIN")
        for n in numbers:
            body = b"%d," % n * (3000 if n % 50 == 7 else 60)
            connection.execute(
                "INSERT INTO notes (id, at, body) VALUES (?, ?, ?)", (f"заметка {n}", n / 2, body)
            )
            connection.execute("INSERT INTO parts VALUES (?, ?, ?)", (-n, n << 33, body[:1500]))


def contents(connection):
    return {row for table in ("notes", "parts") for row in connection.execute(f"SELECT * FROM {table}")}


def stored(path, schema):
    with closing(open_file(path, schema)) as connection:
        verify(connection)
        return contents(connection)


@pytest.fixture
def path(folder):
    with closing(open_file(folder / "notes.sqlite3", OLD)) as connection:
        fill(connection, range(100))
    return folder / "notes.sqlite3"


def test_migrations_run_in_order_and_the_old_file_is_kept(path):
    before = stored(path, OLD)
    path.chmod(0o600)
    third = [lambda connection: connection.execute("UPDATE notes SET stars = stars + 1")]
    after = stored(path, Schema(7, FIRST, SECOND, third))
    assert after == {(*row, 4) if len(row) == 4 else row for row in before}
    copy = path.with_name("notes.version-1.sqlite3")
    assert stored(copy, OLD) == before
    assert copy.stat().st_mode == path.stat().st_mode
    with pytest.raises(Newer):
        open_file(path, NEW)


def test_a_migration_that_fails_changes_nothing_and_is_no_damage(path):
    before = stored(path, OLD)
    with pytest.raises(sqlite3.OperationalError) as failure:
        open_file(path, Schema(7, FIRST, ("DELETE FROM notes", "SELECT misspelt FROM notes")))
    assert not is_damage(failure.value)
    assert stored(path, OLD) == before


def test_a_kill_in_a_migration_leaves_the_old_version(path, spawn):
    before = stored(path, OLD)
    script = f"""
from game.storage.schema import Schema
from game.storage.sqlite_file import open_file
spill = "PRAGMA cache_size = 1", "UPDATE notes SET body = zeroblob(9000)"
second = (*{SECOND}, *spill, lambda _: os.kill(os.getpid(), 9))
open_file(folder / "notes.sqlite3", Schema(7, {FIRST}, second))
"""
    assert spawn(script).wait(60) == -9
    assert path.with_name("notes.sqlite3-wal").stat().st_size > 100 * PAGE
    assert stored(path, OLD) == before
    assert len(stored(path, NEW)) == len(before)


def test_a_lock_and_a_full_disk_are_no_damage(path):
    with closing(open_file(path, OLD)) as one, closing(open_file(path, OLD)) as other:
        one.execute("BEGIN IMMEDIATE")
        with pytest.raises(sqlite3.OperationalError, match="locked") as lock:
            fill(other, [100])
        one.execute("ROLLBACK")
        one.execute("PRAGMA max_page_count = 1")
        with pytest.raises(sqlite3.OperationalError, match="full") as full:
            fill(one, range(100, 200))
    assert not is_damage(lock.value)
    assert not is_damage(full.value)


def test_whichever_page_is_zeroed_only_the_rows_on_it_are_lost(path):
    with closing(open_file(path, NEW)) as connection:
        fill(connection, range(100, 120))
        connection.execute("UPDATE notes SET stars = 5 WHERE serial % 9 = 0")
        before = contents(connection)
    data = path.read_bytes()
    losses = []
    for start in range(0, len(data), PAGE):
        page = data[start : start + PAGE]
        path.write_bytes(damaged := data[:start] + bytes(PAGE) + data[start + PAGE :])
        result = salvage(path, NEW)
        after = stored(path, NEW)
        assert after <= before
        assert sum(result.rows.values()) == len(after)
        assert result.kept.read_bytes() == damaged
        result.kept.unlink()
        bodies = [row[3] if len(row) == 5 else row[2] for row in before - after]
        assert all(body[:12] in page for body in bodies), start // PAGE + 1
        losses.append(len(bodies))
    # The header, the root of the notes, and their index.
    assert losses[:3] == [0, 0, 0]
    assert max(losses) > 0


def test_salvage_reads_the_log_and_brings_back_nothing_deleted(path, folder):
    with closing(open_file(path, OLD)) as connection:
        connection.execute("PRAGMA secure_delete = OFF")
        connection.execute("DELETE FROM notes WHERE serial BETWEEN 20 AND 80")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.execute("UPDATE notes SET at = -1 WHERE serial = 3")
        before = contents(connection)
        data, log = path.read_bytes(), path.with_name("notes.sqlite3-wal").read_bytes()
    path.write_bytes(data[:PAGE] + bytes(PAGE) + data[2 * PAGE :])
    path.with_name("notes.sqlite3-wal").write_bytes(log)
    assert salvage(path, OLD).rows == {"notes": 39, "parts": 100}
    assert stored(path, OLD) == before


@pytest.mark.parametrize("content", [b"", b"noise" * 3000])
def test_an_empty_or_foreign_file_is_damage_with_nothing_to_save(path, content):
    path.write_bytes(content)
    with pytest.raises(sqlite3.DatabaseError) as failure:
        open_file(path, NEW)
    assert is_damage(failure.value)
    assert salvage(path, NEW).rows == {"notes": 0, "parts": 0}
    assert stored(path, NEW) == set()


def test_a_kill_in_a_salvage_loses_nothing(path, spawn):
    before = stored(path, OLD)
    script = f"""
from game.storage.schema import Schema
from game.storage.sqlite_file import salvage
salvage(folder / "notes.sqlite3", Schema(7, {FIRST}), close=lambda: os.kill(os.getpid(), 9))
"""
    assert spawn(script).wait(60) == -9
    assert not path.exists()
    assert stored(path, OLD) == before


def test_without_room_a_salvage_moves_nothing(path, spawn, folder):
    script = f"""
import sqlite3
from game.storage.schema import Schema
from game.storage.sqlite_file import is_damage, salvage
limit_files(9000)
try:
    salvage(folder / "notes.sqlite3", Schema(7, {FIRST}))
except sqlite3.Error as error:
    print(is_damage(error))
"""
    assert spawn(script).stdout.read() == "False\n"
    assert list(folder.iterdir()) == [path]
