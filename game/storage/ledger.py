"""The players and what each has earned: the part of the library that no deleted game takes with it.

It is kept in memory, so reading is free. Results and awards only grow, so two windows cannot disagree.
Changes wait here until the library's next flush takes them, in one transaction with the game.
"""

import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, astuple, replace

from game.storage.files import BAD_DATA, from_json, to_json
from game.storage.history import History, Result
from game.storage.library_schema import EXAMINED, FIRST_PLAYER

_RESULT = ", ".join(Result.__struct_fields__)
_Row = TypeVar("_Row")


class Profile(Struct, frozen=True):
    """One of the people who play on this machine."""

    id: Annotated[str, Meta(pattern=r"^[0-9a-z]+\Z")]
    name: str = ""
    portrait: str = ""
    created: float = 0
    chosen: float = 0
    """When a window last switched to this player."""
    removed: bool = False


class Award(NamedTuple):
    value: int
    when: Annotated[float, Meta(ge=0, lt=2**34)]


class Ledger:
    def __init__(self, read: Callable[[str, Sequence[object]], list[Any]]) -> None:
        self._read = read
        self.profiles: dict[str, Profile] = {}
        self._awards: dict[str, dict[str, Award]] = defaultdict(dict)
        self._histories: dict[str, History] = defaultdict(History)
        self._new_fields: dict[str, dict[str, object]] = {}
        self._new_awards: set[tuple[str, str]] = set()
        self._new_results: dict[tuple[str, str], None] = {}

    @property
    def unsaved(self) -> bool:
        return bool(self._new_fields or self._new_awards or self._new_results)

    def refresh(self) -> None:
        """Take in the players and awards that the file has, which another window may have added to."""
        for profile in _sound(self._read("SELECT * FROM players", ()), _profile):
            self.profiles[profile.id] = replace(profile, **self._new_fields.get(profile.id, {}))
        for player, key, award in _sound(self._read("SELECT * FROM awards", ()), _award):
            if key not in self._awards[player] or award.value > self._awards[player][key].value:
                self._awards[player][key] = award

    def edit(self, player: str, **fields: object) -> Profile:
        """Adds the player, if new. Only these fields are written, so another window's changes stay."""
        self.profiles[player] = replace(self.profiles.get(player, Profile(player)), **fields)
        self._new_fields.setdefault(player, {}).update(fields)
        return self.profiles[player]

    def awards(self, player: str) -> dict[str, Award]:
        return self._awards[player]

    def value(self, player: str, key: str) -> int:
        return award.value if (award := self._awards[player].get(key)) else 0

    def award(self, player: str, key: str, value: int = 1, when: float | None = None) -> bool:
        """Raise the player's figure under this key. Returns whether it rose."""
        if rises := value > self.value(player, key):
            self._awards[player][key] = Award(value, when or time.time())
            self._new_awards.add((player, key))
        return rises

    def history(self, player: str) -> History:
        self.read_history(player)
        return self._histories[player]

    def read_history(self, player: str, most: int = -1) -> bool:
        """Take in so many more of the file's results. Returns whether there were any."""
        history = self._histories[player]
        query = (
            f"SELECT {_RESULT}, serial FROM finishes WHERE serial > ? AND +player = ? ORDER BY serial LIMIT ?"
        )
        rows = self._read(query, (history.read_to, player, most))
        for result in _sound(rows, _result):
            history.add(result)
        if rows:
            history.read_to = rows[-1][-1]
        return bool(rows)

    def add(self, result: Result) -> None:
        if self._histories[result.player].add(result):
            self._new_results[result.player, result.id] = None

    def send(self, connection: sqlite3.Connection) -> None:
        """Write what waits, inside the caller's transaction. Call `sent` once that is committed."""
        for player, fields in self._new_fields.items():
            connection.execute(
                "INSERT OR IGNORE INTO players VALUES (?, ?, ?, ?, ?, ?)", astuple(self.profiles[player])
            )
            for name, value in fields.items():
                connection.execute(f"UPDATE players SET {name} = ? WHERE id = ?", (value, player))
        connection.executemany(
            """INSERT INTO awards VALUES (?1, ?2, ?3, ?4) ON CONFLICT (player, key)
            DO UPDATE SET value = ?3, achieved = ?4 WHERE ?3 > value""",
            [(player, key, *self._awards[player][key]) for player, key in self._new_awards],
        )
        for player, result_id in self._new_results:
            result = self._histories[player].results[result_id]
            query = f"SELECT {_RESULT} FROM finishes WHERE player = ? AND id = ?"
            for stored in _sound(connection.execute(query, (player, result_id)).fetchall(), _result):
                result = stored.merged(result)
            connection.execute(
                f"REPLACE INTO finishes ({_RESULT}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (*astuple(result)[:-1], to_json(result.feats)),
            )

    def sent(self) -> None:
        self._new_fields, self._new_awards, self._new_results = {}, set(), {}

    def resend(self) -> None:
        """The file is damaged, but what is in memory need not be lost with it."""
        self._new_fields = {player: asdict(profile) for player, profile in self.profiles.items()}
        for awards in self._awards.values():
            awards.pop(EXAMINED, None)
        self._new_awards = {(player, key) for player, awards in self._awards.items() for key in awards}
        for player, history in self._histories.items():
            self._new_results |= {(player, result_id): None for result_id in history.results}
            history.read_to = 0


def mend_ledger(connection: sqlite3.Connection) -> None:
    """After a salvage, lost results are counted again, and a player whose row is lost returns unnamed."""
    connection.execute("DELETE FROM awards WHERE key = ?", (EXAMINED,))
    query = "SELECT owners FROM games UNION SELECT player FROM awards UNION SELECT player FROM finishes"
    for player in {player for (ids,) in connection.execute(query) for player in str(ids).split()}:
        if player != FIRST_PLAYER:
            connection.execute("INSERT OR IGNORE INTO players VALUES (?, '', '', 1, 0, 0)", (player,))


def _sound(rows: Iterable[Any], convert: Callable[[Any], _Row]) -> Iterator[_Row]:
    for row in rows:
        with suppress(*BAD_DATA):
            yield convert(row)


def _profile(row: Any) -> Profile:
    return msgspec.convert(dict(zip(Profile.__struct_fields__, row, strict=False)), Profile, strict=False)


def _award(row: Any) -> tuple[str, str, Award]:
    return msgspec.convert((row[0], row[1], row[2:]), tuple[str, str, Award])


def _result(row: Any) -> Result:
    fields = dict(zip(Result.__struct_fields__, row, strict=False))
    return msgspec.convert(fields | {"feats": from_json(fields["feats"])}, Result, strict=False)
