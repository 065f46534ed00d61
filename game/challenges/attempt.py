"""One try at a challenge: a match that also ends when its goal is met or out of reach."""

from typing import Any, NamedTuple

from game.challenges.challenge import Challenge, Cost, Goal
from game.core.errors import Refusal
from game.core.match import Match
from game.core.record import Move, Record
from game.core.rules import Outcome
from game.rules.catalogue import rules_for
from game.rules.lines import LinesOptions
from game.rules.lines.pieces import STONE, can_move

MET, OVER_LIMIT, TOO_FEW_BALLS = "goal_met", "over_limit", "too_few_balls"
"""Reasons of an outcome, beside the rules' own."""


class Standing(NamedTuple):
    figure: int
    """What the limits are compared with."""
    done: int
    needed: int
    """Of the lines, stones or ships that the goal counts; else 0."""
    over: bool
    stars: int
    """Before help is counted. Until it is over: those that are in reach or, if more is better, reached."""


class Attempt(Match[Any, Any, Any]):
    def __init__(self, challenge: Challenge, record: Record) -> None:
        """The record must fit the challenge. Raises `Refusal` for a move that does not."""
        super().__init__(rules_for(challenge.game), challenge.options, record.seed)
        self.challenge, self._begun = challenge, None
        for move in challenge.start:
            self.play(move)
        self._begun = self.state
        for move in record.moves[len(challenge.start) :] + record.undone:
            self.play(move)
        for _move in record.undone:
            self.undo()

    @property
    def own_moves(self) -> list[str]:
        challenge = self.challenge
        return [text for seat, text in self.moves[len(challenge.start) :] if seat == challenge.seat]

    @property
    def pointer(self) -> str | None:
        """The guide's next move, for as long as the player follows it."""
        made, guide = self.own_moves, self.challenge.guide
        following = len(made) < len(guide) and tuple(made) == guide[: len(made)]
        return guide[len(made)] if following and self.challenge.seat in self.to_act else None

    @property
    def standing(self) -> Standing:
        challenge, natural = self.challenge, self.rules.outcome(self.state)
        figure, (done, needed) = self._figure(natural), self._count()
        stars = challenge.stars_for(figure)
        if challenge.more_is_better:
            held = challenge.goal is Goal.HOLD and figure >= challenge.limits[-1]
            return Standing(figure, done, needed, bool(natural) or held, stars)
        if done >= needed > 0 or (natural and natural.winner == challenge.seat):
            return Standing(figure, done, needed, True, stars)
        # The goal takes one more move at least, but need not take another miss.
        lost = natural or self._too_few_balls
        stars = 0 if lost else challenge.stars_for(figure + (challenge.cost is Cost.MOVES))
        return Standing(figure, done, needed, not stars, stars)

    @property
    def outcome(self) -> Outcome | None:
        if self._begun is None or not (standing := self.standing).over:
            return None
        if standing.stars:
            return Outcome(self.challenge.seat, MET)
        natural = self.rules.outcome(self.state)
        if natural and natural.winner != self.challenge.seat:
            return natural
        if self._too_few_balls:
            return Outcome(None, TOO_FEW_BALLS)
        return Outcome(1 - self.challenge.seat if self.rules.seats == 2 else None, OVER_LIMIT)

    def view(self, seat: int | None) -> Any:
        """A try that is cut short gives away no hidden ship."""
        return self.rules.view(self.state, seat, self.rules.outcome(self.state) is not None)

    def undo(self) -> Move:
        if len(self.moves) <= len(self.challenge.start):
            raise Refusal("nothing_to_undo")
        return super().undo()

    @property
    def _too_few_balls(self) -> bool:
        """To make another line, where no more will come."""
        options = self.options
        is_puzzle = isinstance(options, LinesOptions) and not options.arrivals
        return is_puzzle and sum(map(can_move, self.state.board)) < options.fewest

    def _figure(self, natural: Outcome | None) -> int:
        challenge, moves = self.challenge, len(self.own_moves)
        if challenge.goal is Goal.SCORE:
            return int(self.state.score)
        if challenge.goal is Goal.HOLD:
            if natural and natural.winner != 1 - challenge.seat:
                return challenge.limits[-1]
            # A move is survived once the answer to it has come, and has not won.
            return max(0, moves - (challenge.seat not in self.rules.to_act(self.state)))
        if challenge.cost is Cost.MISSES:
            before, now = self._enemy_fields()
            return sum(shot.result == "miss" for shot in now.shots[len(before.shots) :])
        return self.state.view.seconds if challenge.cost is Cost.SECONDS else moves

    def _count(self) -> tuple[int, int]:
        goal, target = self.challenge.goal, self.challenge.target
        if goal is Goal.LINES:
            return min(target, self.state.lines), target
        if goal is Goal.STONES:
            stones = self.state_at(0).board.count(STONE)
            return max(0, stones - self.state.board.count(STONE)), stones
        if goal is Goal.SINK:
            before, now = self._enemy_fields()
            return min(target, len(now.sunk) - len(before.sunk)), target
        return 0, 0

    def _enemy_fields(self) -> list[Any]:
        """At the start, and now."""
        return [state.fields[1 - self.challenge.seat] for state in (self._begun, self.state) if state]
