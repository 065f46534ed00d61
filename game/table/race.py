"""The time of a race: what is left of the game, and of the host's patience with each seat."""

from game.core.record import Move
from game.core.rules import TIME_UP, WAIT
from game.rules.catalogue import AnyMatch
from game.table.clock import Clock

LEAD_IN = 3
"""The seconds that are counted down before the time limit begins to run."""


class RaceClock:
    """The caller gives the time, in seconds, and calls `run` after each move."""

    def __init__(self, match: AnyMatch, limit: int, left: float | None) -> None:
        """`left` is None for a new game."""
        left = limit + LEAD_IN if left is None else min(left, limit + LEAD_IN)
        self._match, self._limit, self._clock = match, limit, Clock((left,), 0)
        self._moved_at = [min(left, limit)] * 2
        """What was left of the game at each seat's last move."""
        self._seen = len(match.moves)

    @property
    def running(self) -> bool:
        return self._clock.running is not None

    def left(self, now: float) -> float:
        return self._clock.left(now)[0]

    def counts_down(self, now: float) -> bool:
        """Nobody may move yet."""
        return self.left(now) > self._limit

    def waits(self, now: float) -> tuple[float, float]:
        """The seconds until the host moves for each seat."""
        match, left = self._match, self.left(now)
        first, second = (
            max(0.0, left - moved_at + match.rules.patience(match.state, seat))
            for seat, moved_at in enumerate(self._moved_at)
        )
        return first, second

    def run(self, running: bool, now: float) -> None:
        self._clock.run(0 if running and not self._match.outcome else None, now)
        for move in self._match.moves[self._seen :]:
            self._moved_at[move.seat] = min(self.left(now), self._limit)
        self._seen = len(self._match.moves)

    def overdue(self, now: float) -> Move | None:
        """The move that the host must now make."""
        if not self.running:
            return None
        if self.left(now) <= 0:
            return Move(0, TIME_UP)
        return next((Move(seat, WAIT) for seat, wait in enumerate(self.waits(now)) if wait <= 0), None)
