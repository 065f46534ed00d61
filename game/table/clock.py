"""A game clock with increment. The caller gives the time, in seconds."""

from collections.abc import Sequence


def time_for_move(left: float, increment: float) -> float:
    """What a computer player may spend of its clock."""
    return min(left / 30 + increment / 2, left / 8)


class Clock:
    def __init__(self, left: Sequence[float], increment: float) -> None:
        self._left = list(left)
        self.increment = increment
        self._since = 0.0
        self.running: int | None = None

    def left(self, now: float) -> tuple[float, ...]:
        return tuple(
            max(0.0, left - (now - self._since)) if seat == self.running else left
            for seat, left in enumerate(self._left)
        )

    def run(self, seat: int | None, now: float) -> None:
        """Count down this seat's time from now on, or nobody's."""
        self._left, self.running, self._since = list(self.left(now)), seat, now

    def moved(self, seat: int) -> None:
        """Only a move made on the clock earns the increment."""
        if seat == self.running:
            self._left[seat] += self.increment

    def flagged(self, now: float) -> int | None:
        """The seat whose time has run out."""
        return self.running if self.running is not None and self.left(now)[self.running] <= 0 else None
