"""How much a server allows. docs/protocol.md states these figures."""

import time
from typing import NamedTuple

from game.net.messages import MOST_WATCHERS, PING_SECONDS, PONG_SECONDS


class Rate(NamedTuple):
    a_second: float
    burst: int


class Limits(NamedTuple):
    connections: int = 4000
    connections_an_address: int = 32
    new_connections: Rate = Rate(2, 64)
    """From one address, so that coming back afresh is no way round the other rates."""
    loopback_is_exempt: bool = True
    """From the limits for one address: behind a reverse proxy, everybody comes from there."""
    rooms: int = 2000
    watchers: int = MOST_WATCHERS
    frames: Rate = Rate(30, 200)
    chat: Rate = Rate(1, 8)
    chat_to_everyone: Rate = Rate(5, 20)
    """Of all players together, since each such line costs a write to every connection."""
    new_rooms: Rate = Rate(0.5, 5)
    saves: Rate = Rate(0.2, 3)
    """In one room."""
    inquiries: Rate = Rate(1, 10)
    wrong_passwords: Rate = Rate(1 / 12, 5)
    malformed: int = 5
    backlog_bytes: int = 262_144
    hello_seconds: float = 5
    ping_seconds: float = PING_SECONDS
    pong_seconds: float = PONG_SECONDS
    hold_seconds: float = 120
    abandoned_seconds: float = 24 * 3600
    lobby_seconds: float = 0.5


class Allowance:
    """A token bucket."""

    __slots__ = ("_at", "_left", "_rate")

    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._at = rate, float(rate.burst), time.monotonic()

    @property
    def left(self) -> float:
        now = time.monotonic()
        self._left = min(self._rate.burst, self._left + (now - self._at) * self._rate.a_second)
        self._at = now
        return self._left

    def spend(self) -> bool:
        if enough := self.left >= 1:
            self._left -= 1
        return enough


class AllowanceByAddress:
    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._allowances: dict[str, Allowance] = {}

    def of(self, host: str) -> Allowance:
        return self._allowances.setdefault(host, Allowance(self._rate))

    def prune(self) -> None:
        """Forget the addresses that have their whole allowance again."""
        self._allowances = {
            host: one for host, one in self._allowances.items() if one.left < self._rate.burst
        }
