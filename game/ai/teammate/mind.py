"""A computer's agent, from its own views alone.

It scouts until it trusts its memory, and then marks the goal of its best move. One move is marked at a time:
its owner goes to pick the ball, the teammate nearest to the mark goes to call it, and the others scout on.
A person's mark comes before all that.
"""

import math

from game.ai.cast import Rival
from game.ai.cast.phrases import Phrase
from game.ai.teammate.manners import Manners, Wish, computers, nearest
from game.ai.teammate.planner import Plan, PlanRequest
from game.ai.teammate.survey import Survey
from game.core.grid import Cell
from game.core.rng import SEED_LIMIT, Rng
from game.rules.lines_together import BOARD, PLACES, Agent, TogetherView
from game.rules.lines_together.commands import MARK, REACH
from game.rules.lines_together.lattice import beside, route, sides, step_aside

BEAT_TICKS = 3
"""From one command to the next: a little slower than a person can walk."""
_ENOUGH_DOUBT, _ENOUGH_FOR_PEOPLE = 1.6, 0.25
"""It looks around for longer before it advises a person."""
_RETRY_SECONDS = 1
_WAIT_SECONDS = 1.5
"""How long a person stands in the ball's way before being asked to move."""
_FINDS = {3: ("three", 25), 4: ("four", 8), BOARD.length: ("line", 0)}
"""By the length of a row: what is said of it, if the teammate has been silent for so many seconds."""


class Teammate:
    """Give it each view with `see`. On each beat, answer its `plan_request`, if any, and let it `act`.

    Times are in seconds, by any clock.
    """

    def __init__(self, rival: Rival, seat: int, view: TogetherView, seed: int, now: float) -> None:
        self.seat, self._view, self._chance = seat, view, Rng(seed)
        self.phrases: list[Phrase] = []
        """For the caller to take away."""
        self._attention = 0.5 + 0.5 * list(Rival).index(rival) / (len(Rival) - 1)
        self._survey, self._manners = Survey(), Manners()
        self._plan: Plan | None = None
        self._wish: Wish | None = None
        """The one that its plan is for."""
        self._greeted: Wish | None = None
        self._is_asking = False
        self._was_blocked = False
        """Whether a call has found no path since the last landing, so that its memory is in doubt."""
        self._is_outdated = False
        """Whether new balls have come, or it has seen the whole board, since its plan was made."""
        self._ask_at = self._spoke_at = -math.inf
        self._held_up_at: float | None = None
        self._last_phrase: Phrase | None = None
        self.see(view, now)
        self._manners.see(view, view, list(view.news) if view.active else [], now)  # Whose ball it is.
        if self._manners.people and [agent.seat for agent in computers(view)][:1] == [seat]:
            self.phrases.append(Phrase("hello"))

    @property
    def _agent(self) -> Agent:
        return self._view.agents[self.seat]

    def see(self, view: TogetherView, now: float) -> None:
        before, self._view = self._view, view
        had_doubt, fresh = self._survey.doubt, self._survey.see(view)
        self._manners.see(before, view, fresh, now)
        kinds = {news.kind for news in fresh}
        self._was_blocked = "landed" not in kinds and (self._was_blocked or "blocked" in kinds)
        if "landed" in kinds or (had_doubt and not self._survey.doubt and not self._wish):
            self._is_outdated, self._is_asking = True, False
        if kinds & {"called", "blocked"} or self._manners.wish != self._wish or not self._plan_holds():
            self._plan, self._is_asking, self._held_up_at, self._wish = None, False, None, self._manners.wish

    def plan_request(self, now: float) -> PlanRequest | None:
        """What it wants planned. The answer goes to `take`."""
        view, survey = self._view, self._survey
        if (self._plan and not self._is_outdated) or self._is_asking or now < self._ask_at:
            return None
        start = goal = None
        if wish := self._wish:
            if wish.assignee != self.seat or not survey.is_fresh(wish.place):
                return None
            start, goal = self._ends_of(wish, now)
        elif self._leader() and not self._plan:
            return None
        if self._manners.people:
            if view.roll or (survey.doubt > _ENOUGH_FOR_PEOPLE and (self._was_blocked or not wish)):
                return None
        elif survey.doubt > _ENOUGH_DOUBT and not self._plan:
            return None
        self._is_asking = True
        people = tuple(agent.cell for agent in self._manners.people)
        attention = 1 if wish else self._attention
        return PlanRequest(
            survey.expected(view), attention, self._chance.below(SEED_LIMIT), people, start, goal
        )

    def take(self, plan: Plan | None, now: float) -> None:
        """An answer that comes after the board has changed is dropped."""
        if not self._is_asking:
            return
        if plan and self._wish and not self._is_good_enough(plan, self._wish, now):
            self.ask_again(now)
            return
        self._plan, self._is_asking, self._is_outdated = plan, False, False
        if plan is None:
            self.ask_again(now)
            if (wish := self._wish) and not self._survey.doubt:
                name, is_ball = PLACES.name(wish.place), self._survey.memory.colour(wish.place)
                self._say(Phrase("no_way", start=name) if is_ball else Phrase("no_ball", goal=name), now)
        elif self._wish:
            self._say(_about(plan, "fetching"), now)

    def ask_again(self, now: float) -> None:
        """In place of `take`, if the request has got no answer."""
        self._is_asking, self._ask_at = False, now + _RETRY_SECONDS

    def act(self, now: float) -> str | None:
        """Its next command, once the last one has been carried out."""
        view, agent, plan = self._view, self._agent, self._plan
        if not agent.walks:
            return None
        if view.roll and agent.cell in view.roll.lit:
            return step_aside(agent.cell)
        wanted = plan.goal if plan and (self._wish is None or self._wish.place != plan.goal) else None
        if wanted != agent.mark and (place := wanted or agent.mark):  # Marking it again takes a mark away.
            return f"{MARK} {PLACES.name(place)}"
        if plan:
            return self._carry_out(plan, now)
        if (wish := self._wish) and wish.assignee == self.seat:
            if not self._is_asking and self._survey.doubt and not view.roll and self._greeted is not wish:
                self._greeted = wish
                self._say(Phrase("looking", goal=PLACES.name(wish.place)), now)
            return self._scout() if self._survey.is_fresh(wish.place) else self._walk(sides(wish.place))
        if (leader := self._leader()) and leader.mark and self._is_to_call_for(leader, leader.mark):
            if view.active and not view.roll and self._manners.picker == leader.seat:
                return self._call(leader.mark, now)
            if self._manners.allow_a_move(view, now):
                return self._walk(sides(leader.mark))
        return self._scout()

    def _is_good_enough(self, plan: Plan, wish: Wish, now: float) -> bool:
        """A person should not wait for it to see the whole board, unless it has found nothing of use."""
        doubt, is_chosen = self._survey.doubt, all(self._ends_of(wish, now))
        return is_chosen or plan.length >= min(_FINDS) or doubt <= (1 if plan.length else _ENOUGH_FOR_PEOPLE)

    def _scout(self) -> str | None:
        post = self._survey.next_post(self._agent.cell)
        return self._walk([post]) if post else step_aside(self._agent.cell)

    def _plan_holds(self) -> bool:
        if (plan := self._plan) is None:
            return True
        colour, leader = self._survey.memory.colour, self._leader()
        is_second = not self._wish and leader and (leader.seat < self.seat or not self._agent.mark)
        is_possible = colour(plan.ball.cell) == plan.ball.colour and not colour(plan.goal)
        return bool(is_possible or self._view.roll) and not is_second

    def _leader(self) -> Agent | None:
        """The other computer whose move is marked."""
        done = (None, self._view.roll and self._view.roll.goal)
        others = (one for one in computers(self._view) if one.seat != self.seat)
        return next((one for one in others if one.mark not in done), None)

    def _ends_of(self, wish: Wish, now: float) -> tuple[Cell | None, Cell | None]:
        """A marked ball goes to its best place. A marked place gets the person's ball, or else the best."""
        if self._survey.memory.colour(wish.place):
            return wish.place, None
        holder = self._manners.holder(self._view, now)
        ball = None if holder is None else self._view.ball_of(holder)
        return ball.cell if ball else None, wish.place

    def _is_to_call_for(self, leader: Agent, goal: Cell) -> bool:
        helpers = [agent for agent in computers(self._view) if agent is not leader]
        return not self._view.options.ball_each and nearest(helpers, goal) == self.seat

    def _carry_out(self, plan: Plan, now: float) -> str | None:
        view, manners = self._view, self._manners
        if view.roll or self._is_outdated:
            return self._scout() if manners.people else self._walk(sides(plan.ball.cell))
        if not self._wish and (find := _FINDS.get(min(plan.length, BOARD.length))):
            self._say(_about(plan, find[0]), now, silence=find[1])
        holder = manners.holder(view, now)
        if view.ball_of(self.seat) == plan.ball and (self._wish or holder is None):
            return self._call(plan.goal, now)
        is_for_a_mark = self._wish and self._wish.place == plan.goal
        if is_for_a_mark and holder is not None and view.ball_of(holder) != plan.ball:
            self._plan = None  # The person has picked the ball that is to come.
            return None
        if not self._wish and not manners.allow_a_move(view, now):
            if manners.have_gone_idle(now):
                self._say(Phrase("waiting"), now)
            return self._scout()
        return self._reach(plan.ball.cell)

    def _call(self, goal: Cell, now: float) -> str | None:
        ball = self._view.ball_of(self.seat)
        if self._agent.cell not in sides(goal):
            return self._walk(sides(goal))
        if ball is None or self._survey.memory.colour(goal):
            return None
        people = (agent.cell for agent in self._manners.people if agent.walks)
        if not any(self._survey.may_cross(ball.cell, goal, cell) for cell in people):
            self._held_up_at = None
            return self._reach(goal)
        if self._held_up_at is None:
            self._held_up_at = now
        elif self._plan and now > self._held_up_at + _WAIT_SECONDS:
            self._say(Phrase("stand_clear", goal=PLACES.name(goal)), now)
        return None

    def _reach(self, place: Cell) -> str | None:
        is_beside = self._agent.cell in sides(place)
        return f"{REACH} {PLACES.name(place)}" if is_beside else self._walk(sides(place))

    def _walk(self, cells: list[Cell]) -> str | None:
        """It waits at a lit path."""
        cell, roll = self._agent.cell, self._view.roll
        step = next(iter(route(cell, cells)), None)
        return None if step is None or (roll and beside(cell, step) in roll.lit) else step

    def _say(self, phrase: Phrase, now: float, silence: float = 0) -> None:
        if phrase != self._last_phrase and now >= self._spoke_at + silence:
            self._last_phrase, self._spoke_at = phrase, now
            self.phrases.append(phrase)


def _about(plan: Plan, code: str) -> Phrase:
    return Phrase(code, plan.ball.colour, PLACES.name(plan.ball.cell), PLACES.name(plan.goal))
