"""The study board's requests to its worker. What is known is always of the position on the board."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct

from game.ai.contract import COMPILING, Question
from game.ai.gomoku.report import Line, Report
from game.ai.outside.player import reports
from game.ai.study.analyst import JOBS, OWN_ENGINE, Analyst, Enquiry
from game.ai.worker import WorkerError
from game.core.errors import Refusal
from game.rules.in_a_row import RowPosition
from game.scenes.play.computer import NoAnswer, warming_text
from game.scenes.shell.shell import Shell
from game.ui.i18n import N_

_SHOWN_SECONDS = 0.25
"""The first depths come faster than they can be read."""


def analysts(shell: Shell) -> list[Analyst]:
    engines = shell.settings.engines
    return [OWN_ENGINE, *(Analyst(one.name, partial(reports, one)) for one in engines)]


class Jobs:
    """One job at a time: a new one replaces the last."""

    def __init__(self, shell: Shell) -> None:
        self._shell, self.worker = shell, shell.workers.beside(JOBS)
        self._asked: tuple[str, Struct, Callable[[Any], None]] | None = None
        self.failed = False

    @property
    def busy(self) -> bool:
        return self._asked is not None

    @property
    def warming(self) -> str:
        """What to say while the worker waits for a compilation."""
        return warming_text(self.worker.progress) if self.busy and self.worker.status == COMPILING else ""

    def ask(self, job: str, question: Struct, answered: Callable[[Any], None]) -> None:
        self._asked, self.failed = (job, question, answered), False
        self.worker.ask(job, Question(question, "", 0))

    def cancel(self) -> None:
        self._asked, self.failed = None, False
        self.worker.cancel()

    def update(self) -> None:
        if (asked := self._asked) is None:
            return
        warming = self.warming
        try:
            reply = self.worker.poll()
        except WorkerError as error:
            self._asked, self.failed, reply = None, True, None
            title = N_("The computer could not analyse this")
            self._shell.open(NoAnswer(self._shell, title, error, lambda: self.ask(*asked)))
        if reply:
            self._asked = None
            asked[2](reply.value)
        if reply or warming != self.warming:
            self._shell.ui.redraw()


class Analysis:
    """The best moves, for as long as it follows one position."""

    def __init__(self, shell: Shell, jobs: Jobs) -> None:
        self._shell, self._jobs = shell, jobs
        self.report: Report | None = None
        self.refusal: Refusal | None = None
        """Why the analyst gave up."""
        self.paused = False
        self._asked: tuple[RowPosition, str, int] | None = None
        self._shown_at = 0.0

    @property
    def analyst(self) -> Analyst:
        chosen = (one for one in analysts(self._shell) if one.name == self._shell.settings.analyst)
        return next(chosen, OWN_ENGINE)

    @property
    def count(self) -> int:
        return self._shell.settings.best_moves

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.report.lines[: self.count] if self.report else ()

    @property
    def thinking(self) -> bool:
        return self._asked is not None and self._jobs.busy

    def toggle(self) -> None:
        """A pause keeps what has been found."""
        self.paused = not self.paused
        if self.paused:
            self._take_news()
            self._jobs.cancel()
        else:
            self._ask()

    def follow(self, position: RowPosition | None) -> None:
        """Called before anything is shown. None leaves the worker free."""
        asked = (position, self._shell.settings.analyst, self.count) if position else None
        if asked == self._asked:
            return
        if self._asked:
            self._jobs.cancel()
        self._asked, self.report, self.refusal = asked, None, None
        self._jobs.worker.news = None
        self._shell.ui.redraw()
        if not self.paused:
            self._ask()

    def update(self) -> None:
        if not (self.report and self._jobs.busy) or self._shell.ui.time > self._shown_at + _SHOWN_SECONDS:
            self._take_news()

    def _ask(self) -> None:
        if self._asked:
            self.refusal = None
            self._jobs.ask("analyse", Enquiry(self._asked[0], self.analyst, self.count), self._ended)

    def _ended(self, refusal: Refusal | None) -> None:
        self.refusal = refusal

    def _take_news(self) -> None:
        news: Report | None = self._jobs.worker.news if self._asked else None
        # After a pause the search starts over, and shows once it is as deep as it was.
        if news and news is not self.report and not (self.report and news.depth < self.report.depth):
            self.report, self._shown_at = news, self._shell.ui.time
            self._shell.ui.redraw()
