"""A screen's requests to the coach's worker."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from game.ai.coach.findings import JOBS, Finding, Query
from game.ai.coach.solving import Solving
from game.ai.coach.trial import Trial
from game.ai.contract import COMPILING, Question
from game.ai.worker import WorkerError
from game.scenes.play.computer import NoAnswer, warming_text
from game.scenes.shell.shell import Shell
from game.ui.i18n import N_, _

Job = Literal["warm_up", "study", "judge", "resist", "refute", "find_missed"]


class Coach:
    """One job at a time: a new one replaces the last."""

    def __init__(self, shell: Shell) -> None:
        self._shell, self._worker = shell, shell.workers.get(JOBS)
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
        if self.job is None or self._query is None:
            return
        job, query, before = self.job, self._query, self.activity("")
        try:
            reply = self._worker.poll()
            if reply and job != "warm_up" and not _fits(reply.value, query):
                raise WorkerError(f"The coach answered {reply.value!r} to {query!r}.")
        except WorkerError as error:
            self.job, self.failed, reply = None, True, None
            if job != "warm_up":
                retry = partial(self.ask, job, query, self._answered)
                self._shell.open(NoAnswer(self._shell, N_("The coach could not answer"), error, retry))
        if reply:
            self.job = None
            if self._answered:
                self._answered(reply.value)
        if reply or before != self.activity(""):
            self._shell.ui.redraw()

    def activity(self, usual: str) -> str:
        if self.failed:
            return _("The coach could not answer")
        return warming_text(self._worker.progress) if self._worker.status == COMPILING else usual


def _fits(answer: object, query: Query) -> bool:
    """Whether an answer's moves are all on free cells. Missed wins are checked as they become puzzles."""
    if not isinstance(answer, Finding):
        return isinstance(answer, dict)
    cells = answer.line or ((answer.best,) if answer.best else ())
    return len(set(cells) & set(query.options.grid.cells()) - query.stones.keys()) == len(cells)
