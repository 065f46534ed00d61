"""Saves running clocks, so that a killed server gives back a few seconds and not a whole long think."""

from collections import deque

from game.server.duel import Duel
from game.server.hub import Hub
from game.server.part import Part

_ROUND_SECONDS = 2
_ROOMS_A_TICK = 20
"""On a busy server a round takes longer, rather than hold up the moves."""


class ClockKeeper(Part):
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._due: deque[Duel] = deque()
        self._next_round = 0.0

    def tick(self) -> None:
        hub = self._hub
        if not self._due and hub.now() >= self._next_round:
            self._next_round = hub.now() + _ROUND_SECONDS
            duels = (room for room in hub.rooms.values() if isinstance(room, Duel))
            self._due.extend(room for room in duels if room.game and room.game.time_runs)
        for _ in range(min(len(self._due), _ROOMS_A_TICK)):
            hub.save(self._due.popleft())
