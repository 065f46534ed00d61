"""The window's storage, saving each move as a game on the screen does."""

import shutil
import tempfile
from contextlib import closing
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from typing import ClassVar

from game.core.record import Record
from game.rules.catalogue import RULES
from game.storage.store import Store
from game.table.host import Host
from tools.bench.faults.subject import STONES, Games, Subject
from tools.sample_games import assortment, in_a_row, keep, lines

_FILE = "library.sqlite3"
_VERSION_1 = Path(__file__).parents[3] / "tests" / "samples" / "library-1.sqlite3"


class WindowSubject(Subject):
    game_columns: ClassVar = {"games": "id", "parts": "id"}

    def prepare(self) -> None:
        """One library in four is still to be migrated."""
        data, games = _library(migrated=self.random.random() >= 0.25)
        (self.folder / _FILE).write_bytes(data)
        self.ledger.audit(games)

    def launch(self, full: bool = False) -> None:
        self._saving = True
        self._spawn(full, _main)

    def stored_games(self) -> Games:
        games: Games = self._hear()
        line = _texts(long_game())
        # Games that the long one's moves go on from. Each is about to fill a part.
        self._begun = [
            game for game, moves in games.items() if len(moves) > 200 and moves == line[: len(moves)]
        ]
        self._game = self.random.choice([None, *self._begun])
        self._count = len(games[self._game]) if self._game else 0
        return games

    def begin_move(self) -> None:
        text = long_game().moves[self._count].text if self._game in self._begun else STONES[self._count]
        self._pipe.send((self._game, text))

    def await_move(self) -> None:
        self._game, moves, warned = self._hear()
        self._count, self._saving = len(moves), self._saving and not warned
        self.ledger.played(self._game, moves, self._saving)


@cache
def long_game() -> Record:
    return lines(560)


@cache
def _library(migrated: bool) -> tuple[bytes, Games]:
    """A file, and the games in it."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(_VERSION_1, Path(folder, _FILE)))
        with closing(Store(path.parent)) as store:
            for record in (*assortment() * 2, lines(245), lines(495)) if migrated else ():
                keep(store.library, record)
            games = _games_in(store)
        return (path if migrated else _VERSION_1).read_bytes(), games


def _texts(record: Record) -> list[str]:
    return [move.text for move in record.moves]


def _games_in(store: Store) -> Games:
    shelf = store.library.shelf
    return {game: _texts(record) for game in shelf.ids(RULES) if (record := shelf.peek(game))}


def _main(pipe: Connection, folder: Path) -> None:
    with closing(Store(folder)) as store:
        pipe.send(_games_in(store))
        host = None
        for game, text in iter(pipe.recv, None):
            host = host or Host((game and store.library.load(game)) or in_a_row(""))
            host.play(host.match.to_act[0], text)
            saved_as = store.library.save(game, host.record, host.match)
            warned = any(problem.code == "cannot_save" for problem in store.take_problems())
            pipe.send((saved_as, _texts(host.record), warned))
