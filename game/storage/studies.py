"""Each player's studies in the library. What the disk cannot take yet waits here, and reads see it."""

import sqlite3
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from game.core.errors import Refusal
from game.storage.files import BAD_DATA, storable
from game.storage.outbox import BIN_SECONDS, new_id


class StudyEntry(Struct, frozen=True):
    id: str
    player: str
    game: str
    name: str
    moves: int
    updated: Annotated[float, Meta(ge=0, lt=2**34)]
    """When its tree last changed."""
    deleted: float | None
    bookmark: bytes
    """Where it was left."""


_HEAD = StudyEntry.__struct_fields__


class Studies:
    def __init__(
        self,
        read: Callable[[str, Sequence[object]], list[Any]],
        player: Callable[[], str],
        flush: Callable[[], None],
    ) -> None:
        self._read, self._player, self._flush = read, player, flush
        self._trees: dict[str, tuple[StudyEntry, bytes]] = {}
        self._fields: dict[str, dict[str, Any]] = {}
        """Changes that leave the tree alone."""
        self._last: dict[str, tuple[StudyEntry, bytes]] = {}
        self._seen: dict[str, float] = {}
        """Each study's `updated`, as this window last found it on disk."""
        self._forks: dict[str, str] = {}
        self._forks_in_flight: dict[str, str] = {}

    @property
    def unsaved(self) -> bool:
        return bool(self._trees or self._fields)

    def entries(self, deleted: bool = False) -> list[StudyEntry]:
        """The present player's, the last changed first. The deleted ones can be brought back for 30 days."""
        found, player, since = {}, self._player(), time.time() - BIN_SECONDS
        for row in self._read(f"SELECT {', '.join(_HEAD)} FROM studies WHERE player = ?", (player,)):
            with suppress(*BAD_DATA):
                found[row[0]] = msgspec.convert(dict(zip(_HEAD, row, strict=True)), StudyEntry)
        found |= {key: entry for key, (entry, _) in self._trees.items() if entry.player == player}
        wanted = (
            entry
            for entry in map(self._edited, found.values())
            if ((entry.deleted or 0) >= since if deleted else entry.deleted is None)
        )
        return sorted(wanted, key=lambda entry: -entry.updated)

    def load(self, study_id: str) -> str:
        """Its tree, as it was saved. Raises `Refusal`."""
        try:
            if study_id in self._trees:
                data = self._trees[study_id][1]
            else:
                query = "SELECT updated, tree FROM studies WHERE id = ?"
                [(self._seen[study_id], data)] = self._read(query, (study_id,))
                self._forks.pop(study_id, None)
            return zlib.decompress(data).decode()
        except (*BAD_DATA, zlib.error) as error:
            raise Refusal("file_damaged") from error

    def save(
        self, study_id: str | None, game: str, name: str, moves: int, bookmark: bytes, tree: str
    ) -> StudyEntry:
        """Its id is the one to use from now on: a new one if another window has changed this study."""
        study_id = self._current_id(study_id) if study_id else new_id()
        entry = StudyEntry(study_id, self._player(), game, storable(name), moves, time.time(), None, bookmark)
        self._trees[study_id] = entry, zlib.compress(tree.encode(errors="replace"), 1)
        self._fields.pop(study_id, None)
        self._flush()
        return replace(entry, id=self._current_id(study_id))

    def bookmark(self, study_id: str, bookmark: bytes) -> None:
        self._edit(self._current_id(study_id), bookmark=bookmark)

    def rename(self, study_id: str, name: str) -> None:
        self._edit(study_id, name=storable(name.strip()))

    def discard(self, study_id: str) -> None:
        self._edit(study_id, deleted=time.time())

    def restore(self, study_id: str) -> None:
        self._edit(study_id, deleted=None)

    def send(self, connection: sqlite3.Connection) -> None:
        """Write what waits, inside the caller's transaction. Call `sent` once that is committed."""
        forks = self._forks_in_flight = {}
        for study_id, (entry, data) in self._trees.items():
            stored = connection.execute("SELECT updated FROM studies WHERE id = ?", (study_id,)).fetchone()
            if stored and stored[0] != self._seen.get(study_id):
                forks[study_id] = new_id()
            head = msgspec.structs.astuple(replace(entry, id=forks.get(study_id, study_id)))
            connection.execute("REPLACE INTO studies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (*head, data))
        for study_id, fields in self._fields.items():
            for name, value in fields.items():
                query = f"UPDATE studies SET {name} = ? WHERE id = ?"
                connection.execute(query, (value, forks.get(study_id, study_id)))
        if self.unsaved:
            connection.execute("DELETE FROM studies WHERE deleted < ?", (time.time() - BIN_SECONDS,))

    def sent(self) -> None:
        self._forks |= self._forks_in_flight
        for old_id, (entry, data) in self._trees.items():
            study_id = self._current_id(old_id)
            self._seen[study_id] = entry.updated
            self._last = {study_id: (replace(entry, id=study_id), data)}
        self._last = {key: (self._edited(entry), data) for key, (entry, data) in self._last.items()}
        self._trees, self._fields = {}, {}

    def resend(self) -> None:
        """The file is damaged, but the study that was saved last need not be."""
        self._trees = self._last | self._trees

    def _current_id(self, study_id: str) -> str:
        while study_id in self._forks:
            study_id = self._forks[study_id]
        return study_id

    def _edit(self, study_id: str, **fields: object) -> None:
        self._fields.setdefault(study_id, {}).update(fields)
        self._flush()

    def _edited(self, entry: StudyEntry) -> StudyEntry:
        return replace(entry, **self._fields.get(entry.id, {}))
