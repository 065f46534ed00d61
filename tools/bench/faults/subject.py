"""A program that is put through faults, and the account of what it has promised to keep."""

import multiprocessing
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from random import Random
from typing import Any, ClassVar

from tools.bench.faults.disk import fill_disk

PATIENCE = 30
STONES = [f"{column}{row}" for row in range(1, 16, 2) for column in "acegikmo"]
"""Moves of Gomoku. None is next to another, so nobody wins."""
Games = Mapping[str, Sequence[object]]
"""Each game's moves."""


class Ledger:
    """A move is acknowledged if the program shows it without having said that it cannot save."""

    def __init__(self) -> None:
        self.counts = Counter(acknowledged_moves_lost=0, readable_games_lost=0)
        self._promised: dict[str, Sequence[object]] = {}
        self._waiting: dict[str, Sequence[object]] = {}
        self._excused: set[str] = set()

    def played(self, game: str, moves: Sequence[object], saving: bool) -> None:
        self._waiting[game] = moves
        if saving:
            self.counts["acknowledged_moves"] += 1
            self.all_saved()

    def all_saved(self) -> None:
        """A game that is saved anew is owed again, whatever had become of its rows."""
        self._excused -= self._waiting.keys()
        self._promised |= self._waiting
        self._waiting = {}

    def excuse(self, games: set[str]) -> None:
        """These had a row on a zeroed page, so nothing could read them."""
        self._excused |= games

    def audit(self, found: Games) -> None:
        for game, moves in self._promised.items():
            kept = sum(old == new for old, new in zip(moves, found.get(game, ()), strict=False))
            if game not in self._excused:
                self.counts["games_checked"] += 1
                self.counts["readable_games_lost"] += game not in found
                self.counts["acknowledged_moves_lost"] += len(moves) - kept
            elif kept < len(moves):
                self.counts["games_on_a_zeroed_page"] += 1
        self._promised, self._waiting = dict(found), {}


class Subject(ABC):
    game_columns: ClassVar[dict[str, str]]
    """For each table that holds games, the column that says which."""

    def __init__(self, folder: Path, random: Random) -> None:
        self.folder, self.random, self.ledger = folder, random, Ledger()
        self._process: BaseProcess | None = None

    @property
    def path(self) -> Path:
        [path] = (file for file in self.folder.glob("*.sqlite3") if len(file.suffixes) == 1)
        return path

    @property
    def pid(self) -> int:
        assert self._process
        return self._process.pid or 0

    @abstractmethod
    def prepare(self) -> None:
        """Leave a file with games in it."""

    @abstractmethod
    def launch(self, full: bool = False) -> None: ...

    @abstractmethod
    def stored_games(self) -> Games:
        """Wait until it has started, and ask it."""

    @abstractmethod
    def begin_move(self) -> None: ...

    @abstractmethod
    def await_move(self) -> None: ...

    def start(self, full: bool = False) -> None:
        self.launch(full)
        self.ledger.audit(self.stored_games())

    def play(self, moves: int) -> None:
        for _ in range(moves):
            self.begin_move()
            self.await_move()

    def stop(self) -> None:
        """In good order, and with room on the disk: whatever was waiting must be saved now."""
        assert self._process
        self._pipe.send(None)
        self._process.join(PATIENCE)
        if self._process.exitcode != 0:
            raise RuntimeError(f"the program ended with {self._process.exitcode}")
        self.ledger.all_saved()
        self.kill()

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._pipe.close()
        self._process = None

    def close(self) -> None:
        self.kill()

    def _spawn(self, full: bool, main: Callable[..., None], *arguments: object) -> None:
        # Forked from a process that has done the imports, a start takes milliseconds.
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tools.bench.faults.warm"])
        self._pipe, far = context.Pipe()
        self._process = context.Process(target=_begin, args=(full, main, far, self.folder, *arguments))
        self._process.start()
        far.close()

    def _hear(self) -> Any:
        if not self._pipe.poll(PATIENCE):
            raise TimeoutError("the program does not answer")
        return self._pipe.recv()


def _begin(full: bool, main: Callable[..., None], pipe: Connection, *arguments: object) -> None:
    if full:
        fill_disk(0, 0)
    main(pipe, *arguments)
