"""The study board's analysis. What is known is always of the position on the board."""

from functools import partial

from game.ai.gomoku.report import Line, Report
from game.ai.outside.player import reports
from game.ai.study.analyst import OWN_ENGINE, AnalysisRequest, Analyst
from game.core.errors import Refusal
from game.rules.in_a_row import RowPosition
from game.scenes.games.in_a_row.jobs import Jobs
from game.scenes.shell.shell import Shell

_SHOWN_SECONDS = 0.25
"""The first depths come faster than they can be read."""


def analysts(shell: Shell) -> list[Analyst]:
    engines = shell.settings.engines
    return [OWN_ENGINE, *(Analyst(one.name, partial(reports, one)) for one in engines)]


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
        return bool(self._asked and self._jobs.job)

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
        if not (self.report and self._jobs.job) or self._shell.ui.time > self._shown_at + _SHOWN_SECONDS:
            self._take_news()

    def _ask(self) -> None:
        if self._asked:
            self.refusal = None
            self._jobs.ask("analyse", AnalysisRequest(self._asked[0], self.analyst, self.count), self._ended)

    def _ended(self, refusal: Refusal | None) -> None:
        self.refusal = refusal

    def _take_news(self) -> None:
        news: Report | None = self._jobs.worker.news if self._asked else None
        # After a pause the search starts over, and shows once it is as deep as it was.
        if news and news is not self.report and not (self.report and news.depth < self.report.depth):
            self.report, self._shown_at = news, self._shell.ui.time
            self._shell.ui.redraw()
