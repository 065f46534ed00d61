"""What a teammate makes of the people in its team: what they ask for, and when the ball is theirs."""

import math
from typing import NamedTuple

from game.ai.cast import rival_named
from game.ai.teammate.survey import distance
from game.core.grid import Cell
from game.rules.lines_together import Agent, News, TogetherView
from game.rules.lines_together.lattice import cell_of

_IDLE_SECONDS = 30
"""After this long without a sign of a person, no ball is moved, so that nobody comes back to a lost game."""
_HOLD_SECONDS = 20
"""How long a ball that a person has picked stays theirs."""
_AFTER_A_PERSON, _AFTER_A_COMPUTER = 3, 6
"""The seconds after a ball has landed in which the next move is left to the people."""


class Wish(NamedTuple):
    """A person's mark."""

    seat: int
    place: Cell
    assignee: int
    """The seat of the computer that was nearest to it."""


def is_person(agent: Agent) -> bool:
    return rival_named(agent.name) is None


def computers(view: TogetherView) -> list[Agent]:
    return [agent for agent in view.agents if agent.present and agent.life != "out" and not is_person(agent)]


def nearest(agents: list[Agent], place: Cell) -> int | None:
    """Every teammate works out the same seat, so they need not agree aloud."""
    best = min(agents, key=lambda agent: distance(agent.cell, cell_of(place)), default=None)
    return best.seat if best else None


class Manners:
    def __init__(self) -> None:
        self.wish: Wish | None = None
        self.picker: int | None = None
        """Who has made the last pick."""
        self.people: list[Agent] = []
        """Those who are still in the game."""
        self._active_at = self._picked_at = self._leave_until = -math.inf

    def see(self, before: TogetherView, view: TogetherView, fresh: list[News], now: float) -> None:
        self.people = [one for one in view.agents if is_person(one) and one.present and one.life != "out"]
        for was, agent in zip(before.agents, view.agents, strict=False):
            if is_person(agent) and agent != was:
                self._active_at = now
                if agent.mark and agent.mark != was.mark:
                    self._assign(view, agent.seat, agent.mark)
        for news in fresh:
            by_person = is_person(view.agents[news.seat])
            if by_person and news.kind in ("picked", "called", "blocked"):
                self._active_at = self._picked_at = now
            if news.kind == "picked":
                self.picker = news.seat
            elif news.kind == "landed":
                self._leave_until = now + (_AFTER_A_PERSON if by_person else _AFTER_A_COMPUTER)
        if (wish := self.wish) and view.agents[wish.seat].mark != wish.place:
            self.wish = None
        elif wish and all(agent.seat != wish.assignee for agent in computers(view)):
            self._assign(view, wish.seat, wish.place)

    def have_gone_idle(self, now: float) -> bool:
        return bool(self.people) and -math.inf < self._active_at < now - _IDLE_SECONDS

    def holder(self, view: TogetherView, now: float) -> int | None:
        """The person who has picked a ball, and is taken to be busy with it."""
        holding = (one.seat for one in self.people if one.ball or (view.active and one.seat == self.picker))
        return next(holding, None) if now < self._picked_at + _HOLD_SECONDS else None

    def allow_a_move(self, view: TogetherView, now: float) -> bool:
        """Of the computers' own choice."""
        is_their_turn = now < self._leave_until or self.holder(view, now) is not None
        return not self.people or (now < self._active_at + _IDLE_SECONDS and not is_their_turn)

    def _assign(self, view: TogetherView, seat: int, place: Cell) -> None:
        assignee = nearest(computers(view), place)
        self.wish = None if assignee is None else Wish(seat, place, assignee)
