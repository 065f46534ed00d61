"""What the server keeps for Lines Together: each room's moves, the saved games, and the teams' scores."""

import time
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from game.core.errors import Refusal
from game.core.record import Move, Record
from game.net import messages as wire
from game.server.saves import Saves

MOST_SAVED_GAMES = 200


class Archive:
    """Its changes are written with the server's next commit."""

    def __init__(self, saves: Saves) -> None:
        self._saves = saves

    def note_moves(self, room: int, first: int, moves: Sequence[Move]) -> None:
        """Only the new moves are written, so that a tick costs the same however long the game is."""
        if first == 0:
            self._saves.later("DELETE FROM moves WHERE room = ?", room)
        self._saves.later("REPLACE INTO moves VALUES (?, ?, ?)", room, first, wire.encode(moves))

    def moves(self, room: int) -> tuple[Move, ...]:
        moves: list[Move] = []
        query = "SELECT first, CAST(moves AS BLOB) FROM moves WHERE room = ? ORDER BY first"
        for first, data in self._saves.read(query, room):
            if first != len(moves):
                raise Refusal("moves_missing")
            moves += msgspec.json.decode(data, type=list[Move])
        return tuple(moves)

    def keep(self, about: wire.SavedGame, record: Record) -> None:
        later = self._saves.later
        later("REPLACE INTO kept VALUES (NULL, ?, ?, ?)", about.id, wire.encode(about), wire.encode(record))
        oldest = "SELECT serial FROM kept ORDER BY serial DESC LIMIT -1 OFFSET ?"
        later(f"DELETE FROM kept WHERE serial IN ({oldest})", MOST_SAVED_GAMES)

    def discard(self, save_id: str) -> None:
        self._saves.later("DELETE FROM kept WHERE id = ?", save_id)

    def kept(self, save_id: str) -> tuple[wire.SavedGame, Record]:
        query = "SELECT CAST(about AS BLOB), CAST(record AS BLOB) FROM kept WHERE id = ?"
        for about, record in self._saves.read(query, save_id):
            with suppress(*wire.UNREADABLE):
                decode = msgspec.json.decode
                return decode(about, type=wire.SavedGame), decode(record, type=Record)
        raise Refusal("no_such_save")

    def add_score(self, variant: str, lineage: str, names: tuple[str, ...], points: int) -> None:
        """A game has one entry, its best, however often it is resumed."""
        if points <= 0:
            return
        entry, later = wire.TeamScore(lineage, names, points, int(time.time())), self._saves.later
        later("DELETE FROM teams WHERE id = ? AND points < ?", lineage, points)
        values = (lineage, variant, points, wire.encode(entry))
        later("INSERT OR IGNORE INTO teams VALUES (NULL, ?, ?, ?, ?)", *values)
        worst = "SELECT serial FROM teams WHERE variant = ? ORDER BY points DESC, serial LIMIT -1 OFFSET 10"
        later(f"DELETE FROM teams WHERE serial IN ({worst})", variant)

    def listing(self, name: str) -> wire.Teams:
        """The saved games of this player come first, and the newest of them before the rest."""
        saved: list[wire.SavedGame] = []
        for (data,) in self._saves.read("SELECT CAST(about AS BLOB) FROM kept ORDER BY serial DESC"):
            with suppress(*wire.UNREADABLE):
                saved.append(msgspec.json.decode(data, type=wire.SavedGame))
        saved.sort(key=lambda game: name not in game.names)
        scores: dict[str, list[wire.TeamScore]] = {}
        query = "SELECT variant, CAST(entry AS BLOB) FROM teams ORDER BY points DESC, serial"
        for variant, data in self._saves.read(query):
            with suppress(*wire.UNREADABLE):
                scores.setdefault(variant, []).append(msgspec.json.decode(data, type=wire.TeamScore))
        return wire.Teams(tuple(saved[: wire.SAVES_LISTED]), scores)
