"""A screen's requests to the coach's worker."""

from game.ai.coach.findings import JOBS, Finding
from game.ai.coach.solving import Solving
from game.ai.coach.trial import Trial
from game.scenes.games.in_a_row.jobs import Jobs
from game.scenes.shell.shell import Shell
from game.ui.i18n import N_, _


class Coach(Jobs):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, shell.workers.get(JOBS), N_("The coach could not answer"))

    def follow(self, job: str, waiting: Solving | Trial | None) -> None:
        """Asks once what a puzzle or a trial is waiting to know, and stops when it no longer is."""
        if waiting and waiting.query:
            if waiting.query is not self.query:
                self.ask(job, waiting.query, waiting.answer)
        elif self.job == job:
            self.cancel()

    def activity(self, usual: str) -> str:
        return _("The coach could not answer") if self.failed else self.warming or usual

    def _fits(self, answer: object) -> bool:
        """Whether its moves are all on free cells. Missed wins are checked as they become puzzles."""
        if not isinstance(answer, Finding):
            return isinstance(answer, dict)
        cells = answer.line or ((answer.best,) if answer.best else ())
        return len(set(cells) & set(self.query.options.grid.cells()) - self.query.stones.keys()) == len(cells)
