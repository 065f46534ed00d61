"""Trying other moves in one position of a review, and deciding whether each works."""

from collections.abc import Callable
from typing import Literal

from game.ai.coach.findings import Finding, Query
from game.ai.coach.review import HOPELESS, Review, ending
from game.core.colour import Stone
from game.core.grid import Cell
from game.rules.in_a_row import InARow, play

Verdict = Literal[
    "wins", "loses", "lasts_longest", "lost_anyway", "misses_win", "draws", "worse", "fights_on", "holds"
]

_AS_GOOD = 0.1
"""A try whose estimated chance is this near the best move's is as good."""


def judge(before: Finding, after: Finding, is_best: bool) -> Verdict:
    """`before` is for the side that tried the move, and `after` for its opponent."""
    chance = 1 - after.chance
    if after.lost:
        return "wins"
    if before.loss:
        return "lasts_longest" if is_best or after.win >= before.loss else "lost_anyway"
    if after.win:
        return "loses"
    if before.win:
        return "misses_win"
    if after.over:
        return "draws"
    if chance < before.chance - _AS_GOOD and not is_best:
        return "worse"
    return "fights_on" if chance < HOPELESS else "holds"


class Trial:
    def __init__(self, rules: InARow, review: Review, number: int, judged: Callable[[bool], None]) -> None:
        """In the position after so many moves. `judged` is told whether each try works."""
        self._rules, self._review, self.number, self._judged = rules, review, number, judged
        self._state = rules.state_of(review.game.before(number))
        self.start = self.view = rules.view(self._state, None, False)
        self.before = review.findings[number]
        self.after: Finding | None = None
        self.query: Query | None = None
        """For the coach's `judge`, until its finding is given to `answer`."""

    @property
    def tried(self) -> Cell | None:
        return None if self.view is self.start else self.view.moves[-1]

    @property
    def verdict(self) -> Verdict | None:
        return judge(self.before, self.after, self.tried == self.before.best) if self.after else None

    @property
    def works(self) -> bool:
        return self.verdict in ("wins", "draws", "lasts_longest", "fights_on", "holds")

    @property
    def can_play_on(self) -> bool:
        """Whether a game could go on from the try."""
        return self.works and not ending(self.view)

    def play(self, cell: Cell) -> None:
        """Replaces the last try. Raises `Refusal`."""
        self.view = self._rules.view(play(self._state, Stone(cell, self.start.turn)), None, False)
        before, following = self.before, self._review.findings.get(self.number + 1)
        if last := ending(self.view):
            self.answer(last)
        elif cell == before.best and (before.line or (following and following.win)):
            # The analysis has put this move to the prover, so its finding only needs turning round.
            loss = max(0, before.win - 1)
            self.answer(Finding(1 - before.chance, win=before.loss, loss=loss, line=before.line[1:]))
        elif following and cell == self._review.moves[self.number]:
            self.answer(following)
        else:
            self.after, self.query = None, Query.about(self.view)

    def show_best(self) -> None:
        if self.before.best:
            self.play(self.before.best)

    def answer(self, after: Finding) -> None:
        self.after, self.query = after, None
        self._judged(self.works)
