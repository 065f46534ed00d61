"""Each shot beside the best one that was on offer, so that luck and skill come apart."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.ai.contract import Question
from game.ai.roster import COMPUTERS
from game.ai.worker import Worker, WorkerError, Workers
from game.core.grid import Cell
from game.rules.sea_battle import SEA_BATTLE, Fired, SeaBattleView

_SEED = 0
"""The same for every debrief, so that a game is always judged alike."""


class Aim(NamedTuple):
    """One shot, judged by what the shooter knew before it."""

    heat: tuple[float, ...]
    chance: float
    best: float
    best_cell: Cell
    hit: bool

    @classmethod
    def of(cls, before: SeaBattleView, shot: Fired, heat: tuple[float, ...]) -> "Aim":
        grid, best = before.options.grid, max(heat)
        y, x = divmod(heat.index(best), grid.width)
        return cls(heat, heat[grid.offset(shot.cell)], best, (x, y), shot.result != "miss")

    @property
    def quality(self) -> float:
        return self.chance / self.best if self.best else 1


class Summary(NamedTuple):
    hits: int
    expected: float
    """The hits that these shots bring on average."""
    skill: float
    """The mean of each shot's chance as a share of the best. What the shot then hit plays no part."""
    spread: float
    """The standard deviation of luck."""

    @classmethod
    def of(cls, aims: Sequence[Aim]) -> "Summary":
        return cls(
            sum(aim.hit for aim in aims),
            sum(aim.chance for aim in aims),
            sum(aim.quality for aim in aims) / max(1, len(aims)),
            math.sqrt(sum(aim.chance * (1 - aim.chance) for aim in aims)),
        )

    @property
    def luck(self) -> float:
        return self.hits - self.expected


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
        self._worker = self._worker or self._workers.get(COMPUTERS[SEA_BATTLE.game].module)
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
            self._worker.ask("hint", Question(self._shots[self._asked][0], "admiral", _SEED))
        return news

    def close(self) -> None:
        if self._worker and self._asked is not None:
            self._worker.cancel()
