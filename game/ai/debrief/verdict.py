"""Each shot beside the best one that was on offer, so that luck and skill come apart."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from game.ai.debrief.heat_map import HeatMap
from game.rules.sea_battle import Fired, SeaBattleView

_AS_GOOD, _GOOD, _FAIR = 0.95, 0.8, 0.5
"""Shares of the best chance."""
_UNLIKELY, _LIKELY = 0.25, 0.6
_SAME_SKILL = 0.03
_SAME_LUCK = 1.0
"""In hits."""
_KEY_TURNS = 3

Grade = Literal["best", "good", "fair", "weak", "wasted"]
Decider = Literal["aim", "luck", "both", "neither", "nobody won"]
Highlight = Literal["weakest", "luckiest", "unluckiest", "best aimed", "last"]


class Turn(NamedTuple):
    """A shot or a salvo."""

    seat: int
    before: SeaBattleView
    """What the shooter knew."""
    shots: tuple[Fired, ...]


class Aim(NamedTuple):
    """One turn, judged by what the shooter knew before it."""

    heat: HeatMap
    chances: tuple[float, ...]
    """Of each of its shots."""
    best: float
    """The hits that the best cells bring on average."""
    hits: int

    @classmethod
    def of(cls, turn: Turn, chances: tuple[float, ...]) -> "Aim":
        heat, offset = HeatMap.of(turn.before, turn.seat, chances), turn.before.options.grid.offset
        return cls(
            heat,
            tuple(chances[offset(shot.cell)] for shot in turn.shots),
            sum(chances[offset(cell)] for cell in heat.best),
            sum(shot.result != "miss" for shot in turn.shots),
        )

    @property
    def expected(self) -> float:
        """The hits that it brings on average: for one shot, its chance."""
        return sum(self.chances)

    @property
    def luck(self) -> float:
        return self.hits - self.expected

    @property
    def quality(self) -> float:
        return min(1, self.expected / self.best) if self.best else 1

    @property
    def grade(self) -> Grade:
        if self.quality >= _FAIR:
            return "best" if self.quality >= _AS_GOOD else "good" if self.quality >= _GOOD else "fair"
        return "weak" if self.expected else "wasted"

    @property
    def surprised(self) -> bool:
        if len(self.chances) > 1:
            return abs(self.luck) > _SAME_LUCK
        return self.expected < _UNLIKELY if self.hits else self.expected > _LIKELY


class Summary(NamedTuple):
    hits: int
    expected: float
    skill: float
    """The mean of each turn's chances as a share of the best. What the shots then hit plays no part."""
    spread: float
    """The standard deviation of luck."""

    @classmethod
    def of(cls, aims: Sequence[Aim]) -> "Summary":
        return cls(
            sum(aim.hits for aim in aims),
            sum(aim.expected for aim in aims),
            sum(aim.quality for aim in aims) / max(1, len(aims)),
            math.sqrt(sum(chance * (1 - chance) for aim in aims for chance in aim.chances)),
        )

    @property
    def luck(self) -> float:
        return self.hits - self.expected

    @property
    def had_usual_luck(self) -> bool:
        return abs(self.luck) < max(self.spread, _SAME_LUCK) / 2


class Verdict(NamedTuple):
    aim: int | None
    """The seat that aimed better; None if they were about even."""
    luck: int | None
    winner: int | None

    @classmethod
    def of(cls, first: Summary, second: Summary, winner: int | None) -> "Verdict":
        leads = (first.skill - second.skill) / _SAME_SKILL, (first.luck - second.luck) / _SAME_LUCK
        aim, luck = (None if abs(lead) < 1 else int(lead < 0) for lead in leads)
        return cls(aim, luck, winner)

    @property
    def decider(self) -> Decider:
        """What the winner had more of."""
        if self.winner is None:
            return "nobody won"
        if self.aim == self.winner:
            return "both" if self.luck == self.winner else "aim"
        return "luck" if self.luck == self.winner else "neither"


def key_turns(aims: Mapping[int, Aim]) -> dict[int, Highlight]:
    """Up to three of these turns that tell the most, in the order of play."""
    candidates: list[tuple[Highlight, dict[int, float]]] = [
        ("weakest", {n: aim.best - aim.expected for n, aim in aims.items() if aim.quality < _GOOD}),
        ("luckiest", {n: aim.luck for n, aim in aims.items() if aim.luck > _UNLIKELY}),
        ("unluckiest", {n: -aim.luck for n, aim in aims.items() if -aim.luck > _UNLIKELY}),
        ("best aimed", {n: aim.quality for n, aim in aims.items() if aim.grade == "best"}),
        ("last", {max(aims): 1} if aims else {}),
    ]
    chosen: dict[int, Highlight] = {}
    for highlight, weights in candidates:
        if len(chosen) < _KEY_TURNS and (left := [n for n in weights if n not in chosen]):
            chosen[max(left, key=weights.__getitem__)] = highlight
    return dict(sorted(chosen.items()))
