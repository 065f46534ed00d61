"""A screen's requests to a worker."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.ai.contract import COMPILING, Question
from game.ai.worker import Worker, WorkerError
from game.scenes.play.computer import NoAnswer, warming_text
from game.scenes.shell.shell import Shell


class Jobs:
    """One job at a time: a new one replaces the last."""

    def __init__(self, shell: Shell, worker: Worker, failure_title: str) -> None:
        """The title is marked with `N_`."""
        self._shell, self.worker, self._failure_title = shell, worker, failure_title
        self.job: str | None = None
        self.query: Any = None
        self._answered: Callable[[Any], None] | None = None
        self.failed = False
        """Whether the last job failed, so that nothing should be asked until the player wishes it."""

    @property
    def warming(self) -> str:
        """What to say while the worker waits for a compilation."""
        return warming_text(self.worker.progress) if self.job and self.worker.status == COMPILING else ""

    def ask(self, job: str, query: object, answered: Callable[[Any], None] | None = None) -> None:
        """A job whose answer nobody waits for, such as a warm-up, fails unseen."""
        self.job, self.query, self._answered, self.failed = job, query, answered, False
        self.worker.ask(job, Question(query, "", 0))

    def cancel(self) -> None:
        self.job, self.failed = None, False
        self.worker.cancel()

    def update(self) -> None:
        if (job := self.job) is None:
            return
        warming, answered = self.warming, self._answered
        try:
            reply = self.worker.poll()
            if reply and answered and not self._fits(reply.value):
                raise WorkerError(f"The worker answered {reply.value!r} to {self.query!r}.")
        except WorkerError as error:
            self.job, self.failed, reply = None, True, None
            if answered:
                retry = partial(self.ask, job, self.query, answered)
                self._shell.open(NoAnswer(self._shell, self._failure_title, error, retry))
        if reply:
            self.job = None
            if answered:
                answered(reply.value)
        if self.job is None or reply or warming != self.warming:
            self._shell.ui.redraw()

    def _fits(self, answer: object) -> bool:
        return True
