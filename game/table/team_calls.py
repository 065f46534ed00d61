"""Keeps a call from moving a ball that its caller did not mean.

This is the host's courtesy and no rule: a refused command is not recorded, so records replay without it.
"""

from game.core.errors import Refusal
from game.rules.lines_together import PLACES, TICKS_A_SECOND, Ball
from game.rules.lines_together.commands import REACH
from game.rules.lines_together.world import World, ball_at

_RECENT_TICKS = 5 * TICKS_A_SECOND
"""Longer than a walk across the board."""
_SECOND_PRESS_TICKS = 15
"""A call this soon after the refusal was made before the player could read it."""


class CallGuard:
    """Just after a pick has replaced the active ball, each other agent's first call is refused."""

    def __init__(self) -> None:
        self._ball: Ball | None = None
        self._picker = self._picked_at = 0
        self._warned_at: dict[int, int] = {}

    def follow(self, before: World, after: World, seat: int) -> None:
        if before.active and after.active != before.active:
            self._ball, self._picker, self._picked_at = after.active, seat, after.tick
            self._warned_at = {}

    def check(self, world: World, seat: int, command: str) -> None:
        verb, _, place = command.partition(" ")
        is_recent = self._ball and world.active == self._ball and world.tick < self._picked_at + _RECENT_TICKS
        if not is_recent or verb != REACH or seat == self._picker or world.roll:
            return
        is_call = not ball_at(world, PLACES.parse(place))
        if is_call and world.tick < self._warned_at.setdefault(seat, world.tick) + _SECOND_PRESS_TICKS:
            raise Refusal("ball_changed")
