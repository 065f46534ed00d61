"""A screen's requests to the coach's worker."""

import hashlib
from collections.abc import Callable, Mapping
from typing import Any, Literal

from game.ai.coach.findings import JOBS, Finding, Query
from game.ai.coach.review import missed_puzzles
from game.ai.coach.solving import Solving
from game.ai.coach.trial import Trial
from game.ai.contract import COMPILING, Question
from game.ai.worker import Workers
from game.core.record import Record
from game.rules.in_a_row import RowView
from game.storage.puzzle_book import PuzzleBook
from game.ui.context import Ui
from game.ui.i18n import _

Job = Literal["warm_up", "study", "judge", "resist", "find_missed"]


class Coach:
    """One job at a time: a new one replaces the last."""

    def __init__(self, ui: Ui, workers: Workers) -> None:
        self._ui, self._worker = ui, workers.get(JOBS)
        self._answered: Callable[[Any], None] | None = None
        self._query: Query | None = None
        self.job: Job | None = None
        self.failed = False
        """Whether the last job failed, so that nothing should be asked until the player wishes it."""

    def ask(self, job: Job, query: Query, answered: Callable[[Any], None] | None = None) -> None:
        self.job, self._query, self._answered, self.failed = job, query, answered, False
        self._worker.ask(job, Question(query, "", 0))

    def follow(self, job: Job, waiting: Solving | Trial | None) -> None:
        """Asks once what a puzzle or a trial is waiting to know, and stops when it no longer is."""
        if waiting and waiting.query:
            if waiting.query is not self._query:
                self.ask(job, waiting.query, waiting.answer)
        elif self.job == job:
            self.cancel()

    def cancel(self) -> None:
        self._worker.cancel()
        self.job = None

    def update(self) -> None:
        if self.job is None:
            return
        job, status = self.job, self._worker.status
        self.job, self.failed = None, True  # Stays so if the worker raises, so that it is reported once.
        reply = self._worker.poll()
        self.job, self.failed = None if reply else job, False
        if status != self._worker.status:
            self._ui.redraw()
        if reply and self._answered:
            self._answered(reply.value)
            self._ui.redraw()

    def activity(self, usual: str) -> str:
        return _("Warming up, the first time only…") if self._worker.status == COMPILING else usual


def fingerprint(record: Record) -> str:
    return hashlib.sha256(repr((record.game, record.seed, record.moves)).encode()).hexdigest()[:12]


def keep_missed(book: PuzzleBook, record: Record, view: RowView, missed: Mapping[int, Finding]) -> int:
    """Adds a game's missed wins to the player's puzzles, and returns how many are new."""
    return book.add_missed(missed_puzzles(record.game, view, missed), fingerprint(record))
