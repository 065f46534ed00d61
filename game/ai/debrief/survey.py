"""The heat map before each turn of a battle, from the worker."""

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
    """Asks for one map at a time."""

    def __init__(self, workers: Workers, turns: tuple[Turn, ...]) -> None:
        self._workers, self.turns = workers, turns
        self._worker: Worker | None = None
        self._asked: int | None = None
        self.aims: dict[int, Aim] = {}
        self.failed = False

    @property
    def done(self) -> bool:
        return len(self.aims) == len(self.turns)

    def update(self, wanted: int = 0) -> bool:
        """Works on from the wanted turn. Returns whether there is news."""
        if self.done or self.failed:
            return False
        self._worker = self._worker or self._workers.get(SEA_BATTLE.computer.module)
        news = False
        if self._asked is not None:
            try:
                reply = self._worker.poll()
                if reply and not reply.value:
                    raise WorkerError("The computer gave no map.")
            except WorkerError:
                self.failed = True
                return True
            if reply is None:
                return False
            self.aims[self._asked] = Aim.of(self.turns[self._asked], reply.value)
            news = True
        order = (*range(wanted, len(self.turns)), *range(wanted))
        self._asked = next((index for index in order if index not in self.aims), None)
        if self._asked is not None:
            self._worker.ask("hint", Question(self.turns[self._asked].before, "admiral", 0))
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
