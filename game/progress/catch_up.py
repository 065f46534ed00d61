"""Counts what was stored without being counted, such as release 1's games, a little at a time."""

import time
from collections.abc import Iterator
from contextlib import suppress

from game.core.errors import Refusal
from game.core.record import Record
from game.progress.events import Earned, Finished, result_id
from game.progress.tracker import Progress
from game.rules.catalogue import Replay
from game.rules.in_a_row import ROW_RULES
from game.storage.library_schema import EXAMINED
from game.storage.store import Store

_ROWS_AT_ONCE = 200
_SLICE_SECONDS = 0.003


class CatchUp:
    def __init__(self, store: Store, progress: Progress) -> None:
        self._store, self._progress = store, progress
        self._work: dict[str, Iterator[None]] = {}
        self._done: set[str] = set()

    @property
    def done(self) -> bool:
        """For the present player."""
        return self._progress.player.id in self._done

    def run(self, seconds: float) -> None:
        if self.done:
            return
        player, deadline = self._progress.player.id, time.perf_counter() + seconds
        for _ in self._work.setdefault(player, self._steps(player)):
            if time.perf_counter() > deadline:
                return
        self._done.add(player)

    def _steps(self, player: str) -> Iterator[None]:
        library, medals = self._store.library, list[str]()
        while library.ledger.read_history(player, _ROWS_AT_ONCE):
            yield
        for step in self._uncounted(player):
            if step:
                earnings = self._progress.count(*step)
                medals += [medal for earned in earnings if earned.player == player for medal in earned.medals]
            yield
        medals += self._progress.restore()
        library.flush()
        if medals:
            self._progress.news.append(Earned(player, medals=tuple(medals)))

    def _uncounted(self, player: str) -> Iterator[tuple[Finished, float] | None]:
        """Each event with its time, and None wherever the work may pause."""
        library = self._store.library
        ledger, counted = library.ledger, self._progress.history().results
        for puzzle, how in list(self._store.puzzles.progress.solved.items()):
            if (event := Finished.puzzle("gomoku", puzzle, how == "helped")).id not in counted:
                yield event, time.time()
        while games := library.shelf.finished_after(ledger.value(player, EXAMINED), _ROWS_AT_ONCE):
            for serial, game_id, when in games:
                record = library.shelf.peek(game_id, or_deleted=True)
                if record and result_id(record) not in counted and not _was_imported(record):
                    with suppress(Refusal):
                        replay = Replay(record)
                        while not replay.advance(_SLICE_SECONDS):
                            yield None
                        yield Finished.of(record, replay.match), when
                ledger.award(player, EXAMINED, serial)
                yield None


def _was_imported(record: Record) -> bool:
    """Release 1 left no mark on a game from another program's file, but gave it no seed."""
    return record.game in ROW_RULES and not record.seed
