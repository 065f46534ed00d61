"""One game between two in a room: its position, clock and offers. It knows seats, and no people."""

import secrets
from typing import Literal

from msgspec import UNSET, Raw, structs

from game.core.errors import Refusal
from game.core.match import ENDINGS
from game.core.record import Move, Record
from game.core.rng import Rng
from game.net import messages as wire
from game.table.clock import Clock
from game.table.host import Host
from game.table.table import Offer, Request

Cause = Literal["start", "move", "undo", "refresh"]
REQUESTS = (Request.UNDO, Request.RESIGN, Request.REMATCH, Request.DRAW, Request.CLAIM)


class DuelGame:
    def __init__(
        self, record: Record, setup: wire.Setup, revision: int, sitting: int, placing: float
    ) -> None:
        self.host, self.id = Host(record), secrets.token_hex(8)
        self.revision, self.sitting = revision, sitting
        self.clock = Clock((setup.clock.seconds,) * 2, setup.clock.increment) if setup.clock else None
        self._placing = Clock((placing,), 0) if self.clock else None
        self._paused = False
        self.offer: Offer | None = None
        self._options = setup.options
        self._views: dict[int | None, Raw] = {}
        """The present position's views by seat. Where nothing is secret, one serves all."""
        self._turn_began = [revision, revision]
        """The oldest revision at which each seat may have chosen its next move."""
        self._offered_at = 0
        self._declined: set[Offer] = set()

    @property
    def progress(self) -> int:
        match, moves = self.host.match, self.host.match.moves
        return match.rules.progress(match.state, len(moves) - (moves[-1].text in ENDINGS)) if moves else 0

    @property
    def placing(self) -> Clock | None:
        """The time that both share for first moves made at once, such as fleets. Their own clocks wait."""
        return self._placing if self._placing and self.host.placing else None

    @property
    def time_runs(self) -> bool:
        if self.host.race:
            return self.host.race.running
        return (clock := self.placing or self.clock) is not None and clock.running is not None

    def run_clocks(self, paused: bool, now: float) -> None:
        self._paused = paused
        self.host.run_race(not paused, now)
        if self.placing:
            self.placing.run(None if paused else 0, now)
        elif self.clock:
            self.clock.run(None if paused else self.host.timed_seat, now)

    def time_left(self, now: float) -> float | None:
        """On whichever clock is running."""
        if race := self.host.race:
            return min(race.left(now), *race.waits(now)) if race.running else None
        clock = self.placing or self.clock
        return None if clock is None or clock.running is None else clock.left(now)[clock.running]

    def play_at_random(self, seat: int, seed: int) -> None:
        match = self.host.match
        self.play(seat, wire.Play(match.rules.random_move(match.view(seat), seat, Rng(seed)), self.revision))

    def play(self, seat: int, message: wire.Play) -> None:
        acting = self.host.match.to_act
        if seat in acting and not self._turn_began[seat] <= message.revision <= self.revision:
            raise Refusal("stale_move")
        if self.host.race and self._paused and acting:
            raise Refusal("paused")
        self.host.play(seat, message.move)
        if self.clock:
            self.clock.moved(seat)
        # When both are to act, one player's move does not make the other's stale.
        undisturbed = 1 - seat if 1 - seat in acting else None
        self._changed(undisturbed, self.offer if self.offer == Offer(Request.DRAW, seat) else None)

    def force(self, move: Move) -> None:
        self.host.force(move)
        self._changed()

    def end(self, seat: int, ending: str) -> None:
        self.host.end(seat, ending)
        self._changed()

    def undo(self, seat: int) -> None:
        self.host.undo((seat,))
        self._changed()

    def propose(self, offer: Offer) -> None:
        self.offer, self._offered_at = offer, self.revision

    def answered(self, seat: int, message: wire.Answer) -> Offer:
        """The offer that this answers, which is dropped if declined. Raises `Refusal` if there is none."""
        offer = Offer(message.request, 1 - seat)
        if offer != self.offer or message.revision < self._offered_at:
            raise Refusal("no_offer")
        if not message.accept:
            self.offer = None
            if offer.request is not Request.REMATCH:
                self._declined.add(offer)
        return offer

    def why_not(self, seat: int, request: Request, rival_overdue: bool) -> str | None:
        over = self.host.match.outcome is not None
        if request not in REQUESTS or (self.host.race and request is Request.DRAW):
            return "not_offered"
        if over != (request is Request.REMATCH):
            return "game_over" if over else "game_not_over"
        if request is Request.RESIGN:
            return None
        if request is Request.CLAIM:
            return None if rival_overdue else "too_early"
        if request is Request.UNDO and (code := self.host.why_no_undo((seat,))):
            return code
        if self.offer:
            both_want_it = self.offer == Offer(request, 1 - seat) and request is not Request.UNDO
            return None if both_want_it else "offer_pending"
        return "already_declined" if Offer(request, seat) in self._declined else None

    def state(self, cause: Cause, now: float, away: tuple[wire.Absence, ...]) -> wire.State:
        """As a watcher gets it, but without the view, which may not be needed."""
        host, clock = self.host, None
        if self.clock:
            first, second = (round(left * 1000) for left in self.clock.left(now))
            placing = round(self.placing.left(now)[0] * 1000) if self.placing else UNSET
            clock = wire.ClockState((first, second), self.clock.running, placing, self._paused)
        elif race := host.race:
            left, first, second = (round(seconds * 1000) for seconds in (race.left(now), *race.waits(now)))
            clock = wire.ClockState((left, left), None, UNSET, not race.running, (first, second))
        outcome, series = host.match.outcome, host.series
        return wire.State(
            sitting=self.sitting,
            revision=self.revision,
            cause=cause,
            seat=None,
            view=Raw(),
            to_act=host.match.to_act,
            outcome=outcome,
            players=(host.players[0].name, host.players[1].name),
            series=(series[0], series[1]),
            allowed=(),
            clock=clock,
            offer=self.offer,
            away=away,
            game_id=self.id if outcome else None,
            draws=host.draws or UNSET,
        )

    def view(self, seat: int | None) -> Raw:
        match = self.host.match
        seat = seat if match.rules.secret else None
        if seat not in self._views:
            # The setup's options omit added ones at their defaults, which an older client would refuse.
            self._views[seat] = Raw(wire.encode(structs.replace(match.view(seat), options=self._options)))
        return self._views[seat]

    def _changed(self, undisturbed: int | None = None, offer: Offer | None = None) -> None:
        self.revision += 1
        self._views.clear()
        # In a race a player moves on without waiting to hear of the move before.
        for seat in () if self.host.race else (0, 1):
            if seat != undisturbed:
                self._turn_began[seat] = self.revision
        self.offer = None if self.host.match.outcome else offer
        self._declined.clear()
