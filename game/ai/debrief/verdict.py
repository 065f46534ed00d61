"""Each shot beside the best one that was on offer, so that luck and skill come apart."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from game.core.grid import Cell
from game.rules.sea_battle import Fired, SeaBattleView

_AS_GOOD, _GOOD, _FAIR = 0.95, 0.8, 0.5
"""Shares of the best chance."""
_UNLIKELY, _LIKELY = 0.25, 0.6
_SAME_SKILL = 0.03
_SAME_LUCK = 1.0
"""In hits."""

Grade = Literal["best", "good", "fair", "weak", "wasted"]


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

    @property
    def grade(self) -> Grade:
        if self.quality >= _FAIR:
            return "best" if self.quality >= _AS_GOOD else "good" if self.quality >= _GOOD else "fair"
        return "weak" if self.chance else "wasted"

    @property
    def surprised(self) -> bool:
        return self.chance < _UNLIKELY if self.hit else self.chance > _LIKELY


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

    @property
    def had_usual_luck(self) -> bool:
        return abs(self.luck) < max(self.spread, _SAME_LUCK) / 2


def leaders(first: Summary, second: Summary) -> tuple[int | None, int | None]:
    """The seat with the better aim, and the one with more luck; None where they are about even."""
    aim, luck = (first.skill - second.skill) / _SAME_SKILL, (first.luck - second.luck) / _SAME_LUCK
    return (None if abs(aim) < 1 else int(aim < 0)), (None if abs(luck) < 1 else int(luck < 0))
