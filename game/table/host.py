"""The authority over one game, on this machine or in a server's room."""

from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.match import ENDINGS, TIMEOUT
from game.core.record import Move, Record, Timing
from game.core.rules import TIME_UP, WAIT
from game.rules.catalogue import AnyMatch, replay, rules_for
from game.table.clock import Clock
from game.table.race import RaceClock
from game.table.table import Cause, Clocks, Request, Snapshot


class Host:
    def __init__(self, record: Record, revision: int = 0, match: AnyMatch | None = None) -> None:
        """`match` is the record's, if the caller has it."""
        self.match = match or replay(record)
        self.revision = revision
        self._record = record
        self._advised: list[Move] = []
        """The game as the last hint would have it go on."""
        self.players, self.take_back_limit = record.players, record.take_back_limit
        self.clock: Clock | None = None
        self.race: RaceClock | None = None
        timing = record.clock
        if limit := self.match.rules.time_limit:
            saved = timing.left_ms[0] / 1000 if timing and timing.left_ms else None
            self.race = RaceClock(self.match, limit, saved)
        elif timing:
            left = [ms / 1000 for ms in timing.left_ms] if timing.left_ms else [timing.seconds] * 2
            self.clock = Clock(left, timing.increment)

    @property
    def record(self) -> Record:
        moves, undone = tuple(self.match.moves), tuple(self.match.undone)
        stopped_at = len(moves) if self.match.stopped else UNSET
        return replace(self._record, moves=moves, undone=undone, stopped_at=stopped_at)

    @property
    def series(self) -> tuple[int, ...]:
        wins = list(self._record.series or (0,) * self.match.rules.seats)
        if (outcome := self.match.outcome) and outcome.winner is not None:
            wins[outcome.winner] += 1
        return tuple(wins)

    @property
    def draws(self) -> int:
        outcome = self.match.outcome
        drawn = outcome is not None and outcome.winner is None and self.match.rules.seats > 1
        return (self._record.draws or 0) + drawn

    @property
    def placing(self) -> bool:
        """Whether first moves that both make at once, such as fleets, are still due. No seat's clock runs."""
        match = self.match
        if self.race or match.outcome:
            return False
        return len(match.moves) < 2 and len(match.rules.to_act(match.state_at(0))) > 1

    @property
    def timed_seat(self) -> int | None:
        acting = self.match.to_act
        return acting[0] if len(acting) == 1 and not self.placing else None

    def run_clock(self, seat: int | None, now: float) -> None:
        """Count down this seat's time or nobody's, and note in the record what is left."""
        if self.clock and (timing := self._record.clock):
            self.clock.run(seat, now)
            first, second = (round(left * 1000) for left in self.clock.left(now))
            self._record = replace(self._record, clock=replace(timing, left_ms=(first, second)))

    def run_race(self, running: bool, now: float) -> None:
        """The same for a race, whose seats share their time."""
        if self.race and (limit := self.match.rules.time_limit):
            self.race.run(running, now)
            left = round(self.race.left(now) * 1000)
            self._record = replace(self._record, clock=Timing(limit, 0, (left, left)))

    def clocks(self, now: float) -> Clocks | None:
        if race := self.race:
            return Clocks((race.left(now),) * 2, None, now, paused=not race.running, waits=race.waits(now))
        return Clocks(self.clock.left(now), self.clock.running, now) if self.clock else None

    def play(self, seat: int, text: str) -> None:
        if text in ENDINGS or (self.race and text in (WAIT, TIME_UP)):
            raise Refusal("malformed_move", text)
        self.match.play(Move(seat, text))
        if self.clock:
            self.clock.moved(seat)
        last = len(self.match.moves) - 1
        hinted = [index for index in self._record.hinted or () if index < last]
        hinted += [last] if self.match.moves == self._advised else []
        self._changed(taken_back=0, hinted=tuple(hinted) or UNSET)

    def force(self, move: Move) -> None:
        """Make the move that is overdue in a race."""
        self.match.play(move)
        self._changed()

    def end(self, seat: int, ending: str) -> None:
        """Record a resignation, or another of `ENDINGS`. A lone player loses to nobody, and only stops."""
        if self.match.rules.seats == 1:
            self.match.stop()
        else:
            self.match.play(Move(seat, ending))
        self._changed(taken_back=0)

    def why_no_undo(self, seats: tuple[int, ...]) -> str | None:
        limit = self._record.take_back_limit
        if not self.match.rules.takes_back or limit == 0:
            return "undo_off"
        if not any(move.seat in seats for move in self.match.moves):
            return "nothing_to_undo"
        if self.clock and self.match.moves[-1].text == TIMEOUT:
            return "time_is_up"
        if limit is not None and self._record.taken_back >= limit:
            return "undo_limit"
        return None

    def undo(self, seats: tuple[int, ...]) -> None:
        """Go back to before the last move by one of these seats; or take up a game that was stopped."""
        if self.match.stopped:
            self.match.stopped = False
            self._changed()
            return
        if code := self.why_no_undo(seats):
            raise Refusal(code)
        while self.match.undo().seat not in seats:
            pass
        self._changed(taken_back=self._record.taken_back + 1, used_undo=True)

    def redo(self, seats: tuple[int, ...]) -> None:
        """Bring back what one undo took away."""
        self.match.redo()
        while self.match.undone and self.match.undone[0].seat not in seats:
            self.match.redo()
        self._changed(taken_back=max(0, self._record.taken_back - 1))

    def set_level(self, seat: int, level: str) -> None:
        self.players = tuple(replace(p, level=level) if n == seat else p for n, p in enumerate(self.players))
        self._changed(players=self.players)

    def note_hint(self) -> None:
        self._record = replace(self._record, used_hint=True)

    def note_advice(self, move: Move) -> None:
        """If this move is made next, the record will say that it was a hint's."""
        self._advised = [*self.match.moves, move]

    def rematch(self, seed: int, swap: bool) -> Record:
        """The next game of the series, with the players on each other's seats if `swap`."""
        order = -1 if swap else 1
        old = self._record
        return Record(
            game=old.game,
            rules_version=rules_for(old.game).version_for(self.match.options),
            options=old.options,
            seed=seed,
            players=old.players[::order],
            take_back_limit=old.take_back_limit,
            series=self.series[::order],
            clock=replace(old.clock, left_ms=None) if old.clock else UNSET,
            draws=self.draws or UNSET,
        )

    def snapshot(
        self,
        cause: Cause,
        seat: int | None,
        mine: tuple[int, ...] = (),
        allowed: tuple[Request, ...] = (),
        offered: tuple[Request, ...] = (),
    ) -> Snapshot[Any]:
        return Snapshot(
            game=self._record.game,
            revision=self.revision,
            cause=cause,
            view=self.match.view(seat),
            seat=seat,
            mine=mine,
            to_act=self.match.to_act,
            outcome=self.match.outcome,
            players=self._record.players,
            series=self.series,
            draws=self.draws,
            allowed=allowed,
            offered=offered,
        )

    def _changed(self, **fields: object) -> None:
        self._record = replace(self._record, **fields)
        self.revision += 1
