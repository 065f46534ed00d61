"""The heat map before each shot of a battle, from the worker."""

from collections.abc import Sequence

from game.ai.contract import Question
from game.ai.debrief.verdict import Aim
from game.ai.worker import Worker, WorkerError, Workers
from game.rules.sea_battle import SEA_BATTLE, Fired, SeaBattleView


class Survey:
    """Asks the worker for the heat map before each shot, one at a time."""

    def __init__(self, workers: Workers, shots: Sequence[tuple[SeaBattleView, Fired]]) -> None:
        """Each shot comes with its shooter's view before it."""
        self._workers, self._shots = workers, shots
        self._worker: Worker | None = None
        self._asked: int | None = None
        self.aims: dict[int, Aim] = {}
        self.failed = False

    @property
    def done(self) -> bool:
        return len(self.aims) == len(self._shots)

    def update(self, wanted: int) -> bool:
        """Works on from the wanted shot. Returns whether there is news."""
        if self.done or self.failed:
            return False
        self._worker = self._worker or self._workers.get(SEA_BATTLE.computer.module)
        news = False
        if self._asked is not None:
            try:
                reply = self._worker.poll()
            except WorkerError:
                self.failed = True
                return True
            if reply is None:
                return False
            self.aims[self._asked] = Aim.of(*self._shots[self._asked], reply.value)
            news = True
        order = (*range(wanted, len(self._shots)), *range(wanted))
        self._asked = next((index for index in order if index not in self.aims), None)
        if self._asked is not None:
            self._worker.ask("hint", Question(self._shots[self._asked][0], "admiral", 0))
        return news

    def close(self) -> None:
        if self._worker and self._asked is not None:
            self._worker.cancel()
