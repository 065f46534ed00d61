"""Every game that each player has played, and the top tens that they share."""

import sqlite3
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from game.core.errors import Refusal
from game.core.record import Record
from game.core.rules import DAILY
from game.rules.catalogue import AnyMatch, replay
from game.storage.database import Database
from game.storage.files import BAD_DATA, from_json, storable, to_json
from game.storage.ledger import Ledger
from game.storage.library_schema import FIRST_PLAYER
from game.storage.outbox import Outbox, new_id
from game.storage.parts import Splitter, join
from game.storage.problems import Problems
from game.storage.shelf import Entry, Shelf
from game.storage.studies import Studies

__all__ = ["Daily", "Entry", "Library", "Score", "Tally"]

_CHALLENGE = "challenge"
_ONLY_KEPT = 2
"""As `finished`. Results, bests and progress read only the games in which that is 1."""


class Daily(NamedTuple):
    """One try at the board of a day."""

    id: str
    day: date
    score: int
    finished: bool


class Tally(NamedTuple):
    """Counts of finished games. The last two are of one local person against a computer."""

    played: int
    won: int
    against_computer: int


class Score(NamedTuple):
    game_id: str
    name: str
    points: int
    when: float
    """Seconds since the epoch."""
    used_undo: bool
    used_hint: bool


class Library:
    def __init__(self, path: Path, problems: Problems) -> None:
        self._problems = problems
        self._outbox = Outbox()
        self._splitter = Splitter()
        self.player = FIRST_PLAYER
        """Whose games are read and saved."""
        self.ledger = Ledger(self._read)
        self.studies = Studies(self._read, lambda: self.player, self.flush)
        self._database = Database(path, problems, self._show, self._resend)
        self.shelf = Shelf(self._database, self._outbox, self.flush)

    def save(
        self,
        game_id: str | None,
        record: Record,
        match: AnyMatch,
        shared_with: Iterable[str] = (),
        challenge: str = "",
        played_here: bool = True,
    ) -> str:
        """Returns the id to use from now on: a new one if another window has changed this game.

        A try at a challenge is filed under no game, so that only `last_try` finds it.
        A finished game that was not `played_here` is listed, but counts for nothing.
        """
        game_id = self._outbox.current_id(game_id) if game_id else new_id()
        outcome, players = match.outcome, record.players
        remote = any(player.remote for player in players)
        people = [seat for seat, player in enumerate(players) if player.level is None]
        levels = [player.level for player in players if player.level is not None]
        practice = not played_here or record.given or match.rules.is_practice(match.options)
        level = levels[0] if len(people) == len(levels) == 1 and not remote and not practice else None
        head, parts = self._splitter.split(record)
        row = {
            "id": game_id,
            "game": _CHALLENGE if challenge else record.game,
            "variant": challenge or match.rules.variant(match.options),
            "score": match.rules.score(match.state),
            "moves": match.rules.count_moves(match.options, match.moves),
            "finished": 0 if outcome is None else 1 if played_here else _ONLY_KEPT,
            "winner": outcome.winner if outcome else None,
            "reason": outcome.reason if outcome else None,
            "players": to_json(msgspec.to_builtins(players)),
            "remote": remote,
            "level": level,
            "won": level is not None and outcome is not None and outcome.winner in people,
            "updated": time.time(),
            "record": head,
            "used_undo": record.used_undo,
            "used_hint": record.used_hint,
            "owners": " ".join(sorted({self.player, *shared_with})),
        }
        self._outbox.put(row, parts)
        self.flush()
        return self._outbox.current_id(game_id)

    def load(self, game_id: str) -> Record | None:
        stored = self.shelf.stored(game_id)
        if record := self._open(game_id, stored):
            self._outbox.loaded(game_id, stored[0])
        return record

    def unfinished(self, game: str, variant: str | None = None) -> Entry | None:
        """The game of this kind that was played last, unless it is over. Daily boards are kept apart."""
        query = f"""SELECT id, game, variant, score, moves, players, updated, finished, serial
            FROM all_games WHERE game = ? AND NOT remote AND instr(variant, ?) != 1
            AND variant = ifnull(?, variant) AND finished != {_ONLY_KEPT} ORDER BY serial DESC LIMIT 1"""
        for *head, players, updated, finished, _ in self._database.read(query, (game, DAILY, variant)):
            try:
                return (
                    None if finished else msgspec.convert([*head, None, from_json(players), updated], Entry)
                )
            except BAD_DATA:
                self._damaged(head[0])
        return None

    def last_try(self, challenge: str) -> str | None:
        """The id of the present player's last game of a challenge, finished or not."""
        query = "SELECT id, serial FROM all_games WHERE game = ? AND variant = ? ORDER BY serial DESC LIMIT 1"
        rows = self._database.read(query, (_CHALLENGE, challenge))
        return str(rows[0][0]) if rows else None

    def dailies(self, game: str) -> list[Daily]:
        """The one that was played last comes first."""
        query = f"""SELECT id, substr(variant, length(?2) + 1), score, finished, serial FROM all_games
            WHERE game = ?1 AND instr(variant, ?2) = 1 AND finished != {_ONLY_KEPT} ORDER BY serial DESC"""
        games = []
        for *row, _ in self._database.read(query, (game, DAILY)):
            with suppress(*BAD_DATA):
                games.append(msgspec.convert(row, Daily, strict=False))
        return games

    def finished(self, game: str, limit: int) -> list[Record]:
        """Newest first."""
        query = "SELECT id, serial FROM listing WHERE game = ? AND finished = 1 ORDER BY 2 DESC LIMIT ?"
        rows = self._database.read(query, (game, limit))
        return [record for game_id, _ in rows if (record := self._open(game_id, self.shelf.stored(game_id)))]

    def tally(self, game: str) -> Tally:
        query = "SELECT count(*), total(won), count(level) FROM results WHERE game = ?"
        return Tally(*map(int, self._database.read(query, (game,))[0]))

    def best_win(self, game: str) -> int | None:
        """The lowest score with which the player has beaten a computer."""
        query = "SELECT min(score) FROM results WHERE game = ? AND won"
        [(best,)] = self._database.read(query, (game,))
        return best if isinstance(best, int) else None

    def last_played(self) -> str | None:
        query = "SELECT game, serial FROM all_games WHERE game != ? ORDER BY serial DESC LIMIT 1"
        rows = self._database.read(query, (_CHALLENGE,))
        return str(rows[0][0]) if rows else None

    def add_score(
        self, game_id: str, game: str, variant: str, name: str, points: int, used_undo: bool, used_hint: bool
    ) -> int | None:
        """Enter a game, or raise its entry. Returns the entry's rank from 1, if it is among the ten."""
        if points <= 0:
            return None
        game_id = self._outbox.current_id(game_id)
        if not self._database.read(
            "SELECT 1 FROM all_scores WHERE id = ? AND points >= ?", (game_id, points)
        ):
            self._outbox.scores.pop(game_id, None)
            self._outbox.scores[game_id] = {
                "id": game_id,
                "game": game,
                "variant": variant,
                "name": storable(name),
                "points": points,
                "achieved": time.time(),
                "used_undo": used_undo,
                "used_hint": used_hint,
            }
            self.flush()
        ids = [score.game_id for score in self.top_ten(game, variant)]
        game_id = self._outbox.current_id(game_id)
        return ids.index(game_id) + 1 if game_id in ids else None

    def rename_score(self, game_id: str, name: str) -> None:
        game_id = self._outbox.current_id(game_id)
        columns = ("serial", "id", "game", "variant", "points", "achieved", "used_undo", "used_hint")
        for row in self._database.read(
            f"SELECT {', '.join(columns)} FROM all_scores WHERE id = ?", (game_id,)
        ):
            entry = self._outbox.scores.setdefault(game_id, dict(zip(columns, row, strict=True)))
            entry["name"] = storable(name)
        self.flush()

    def top_ten(self, game: str, variant: str) -> list[Score]:
        return self._top(game, variant, 10)

    def best(self, game: str, variant: str | None = None) -> Score | None:
        """The first of a top ten, or of all the game's top tens."""
        return next(iter(self._top(game, variant, 1)), None)

    def top_tens(self, game: str) -> list[str]:
        """The variants that have one."""
        rows = self._database.read("SELECT DISTINCT variant FROM all_scores WHERE game = ?", (game,))
        return [variant for (variant,) in rows if isinstance(variant, str)]

    def best_score(self, game: str, variant: str | None = None) -> int:
        return best.points if (best := self.best(game, variant)) else 0

    @property
    def unsaved(self) -> bool:
        """Whether moves, scores, studies or progress would be lost if the window closed now."""
        self.flush()
        return bool(self._outbox.games or self._outbox.scores or self.ledger.unsaved or self.studies.unsaved)

    def flush(self) -> None:
        """Write whatever is still only in memory, if the disk will take it."""
        if (self._outbox or self.ledger.unsaved or self.studies.unsaved) and self._database.write(self._send):
            self._outbox.sent()
            self.ledger.sent()
            self.studies.sent()

    def close(self) -> None:
        self.flush()
        self._database.close()

    def _read(self, query: str, values: Sequence[object]) -> list[Any]:
        return self._database.read(query, values)

    def _show(self, connection: sqlite3.Connection) -> None:
        self._outbox.show(connection, self.player)

    def _send(self, connection: sqlite3.Connection) -> None:
        self._outbox.send(connection)
        self.ledger.send(connection)
        self.studies.send(connection)

    def _resend(self) -> None:
        self._outbox.resend_last()
        self.ledger.resend()
        self.studies.resend()

    def _top(self, game: str, variant: str | None, count: int) -> list[Score]:
        query = """SELECT id, name, points, achieved, used_undo, used_hint FROM all_scores
            WHERE game = ? AND variant = ifnull(?, variant) ORDER BY points DESC, serial LIMIT ?"""
        scores = []
        for row in self._database.read(query, (game, variant, count)):
            with suppress(*BAD_DATA):
                scores.append(msgspec.convert(row, Score, strict=False))
        return scores

    def _open(self, game_id: str, stored: list[bytes]) -> Record | None:
        if not stored:
            return None
        try:
            record = join(stored[0], stored[1:])
            replay(record)
        except (*BAD_DATA, Refusal):
            self._damaged(game_id)
            return None
        return record

    def _damaged(self, game_id: str) -> None:
        self._problems.add("game_damaged", self._database.path, str(game_id))
        self._outbox.unreadable.add(game_id)
        self.flush()
