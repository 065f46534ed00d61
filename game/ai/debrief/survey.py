"""The heat map before each turn of a battle, from the worker."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from game.ai.contract import Question
from game.ai.debrief.verdict import Aim, Turn
from game.ai.worker import Worker, WorkerError, Workers
from game.core.match import ENDINGS
from game.core.record import Record
from game.rules.catalogue import replay
from game.rules.sea_battle import SEA_BATTLE


def turns_of(record: Record) -> tuple[Turn, ...]:
    match, turns = replay(replace(record, moves=(), undone=())), []
    for move in record.moves:
        before = match.view(move.seat)
        match.play(move)
        if before.turn is not None and move.text not in ENDINGS:
            turns.append(Turn(move.seat, before, match.view(None).events))
    return tuple(turns)


class Survey:
    """Asks for one map at a time: first a quick estimate of each, for the verdict, then the exact ones."""

    def __init__(self, workers: Workers, turns: tuple[Turn, ...]) -> None:
        self._workers, self.turns = workers, turns
        self._worker: Worker | None = None
        self._asked: tuple[dict[int, Aim], int] | None = None
        """Where the answer is to go."""
        self.estimates: dict[int, Aim] = {}
        self.aims: dict[int, Aim] = {}
        """By the hint's own figures. Only these are shown cell by cell."""
        self.failed = False

    @property
    def estimated(self) -> bool:
        return len(self.estimates) == len(self.turns)

    @property
    def done(self) -> bool:
        return self.estimated and len(self.aims) == len(self.turns)

    def best_known(self, index: int) -> Aim | None:
        return self.aims.get(index) or self.estimates.get(index)

    def update(self, urgent: Sequence[int] = ()) -> bool:
        """The exact maps of the `urgent` turns come before all else. Returns whether there is news."""
        if self.done or self.failed:
            return False
        self._worker = self._worker or self._workers.get(SEA_BATTLE.computer.module)
        if self._asked:
            try:
                reply = self._worker.poll()
            except WorkerError:
                self.failed = True
                return True
            if reply is None:
                return False
            if not reply.value:
                self.failed = True
                return True
            answers, index = self._asked
            answers[index] = Aim.of(self.turns[index], reply.value)
        news, every = self._asked is not None, range(len(self.turns))
        jobs = ((self.aims, urgent), (self.estimates, every), (self.aims, every))
        self._asked = next(((answers, n) for answers, turns in jobs for n in turns if n not in answers), None)
        if self._asked:
            answers, index = self._asked
            task = "hint" if answers is self.aims else "estimate"
            self._worker.ask(task, Question(self.turns[index].before, "admiral", 0))
        return news

    def pause(self) -> None:
        """Give up the worker. The next `update` goes on, also after a failure."""
        if self._worker and self._asked is not None:
            self._worker.cancel()
        self._worker, self._asked, self.failed = None, None, False


@lru_cache(maxsize=1)
def survey_of(workers: Workers, turns: tuple[Turn, ...]) -> Survey:
    """The latest is kept, so that the debrief takes over what was begun while the result was on show."""
    return Survey(workers, turns)
