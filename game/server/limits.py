"""How much a server allows. docs/developers/protocol.md states these figures."""

import time
from collections.abc import Hashable
from ipaddress import IPv6Network
from typing import Literal, NamedTuple, get_args

from game.core.errors import Refusal
from game.net.address import is_loopback
from game.net.messages import MOST_WATCHERS, PING_SECONDS, PONG_SECONDS


class Rate(NamedTuple):
    a_second: float
    burst: int


class Limits(NamedTuple):
    connections: int = 4000
    connections_an_address: int = 32
    new_connections: Rate = Rate(2, 64)
    """From one address, so that reconnecting cannot reset the other rates."""
    loopback_is_exempt: bool = True
    """Exempts loopback from the limits per address: behind a reverse proxy, everybody has that one."""
    rooms: int = 2000
    deserted_rooms: int = 64
    """For each address: how many of its rooms may stay open with no player connected."""
    saved_games: int = 2000
    saved_games_an_address: int = 200
    watchers: int = MOST_WATCHERS
    computers: int = 64
    """Seated at once, in the rooms where a person is connected."""
    frames: Rate = Rate(30, 200)
    chat: Rate = Rate(1, 8)
    chat_to_everyone: Rate = Rate(5, 20)
    """Of all players together, since each such line costs a write to every connection."""
    new_rooms: Rate = Rate(0.5, 5)
    saves: Rate = Rate(0.2, 3)
    inquiries: Rate = Rate(1, 10)
    invitations: Rate = Rate(1, 10)
    arrangements: Rate = Rate(0.5, 8)
    challenges: Rate = Rate(0.2, 8)
    unanswered_challenges: Rate = Rate(1 / 120, 3)
    """From one player to another. One that is accepted renews it."""
    waiting_challenges: int = 400
    comings: Rate = Rate(2, 40)
    """The lines that say who has come and gone, for all players together."""
    wrong_passwords: Rate = Rate(1 / 12, 5)
    malformed: int = 5
    backlog_bytes: int = 262_144
    hello_seconds: float = 5
    ping_seconds: float = PING_SECONDS
    pong_seconds: float = PONG_SECONDS
    hold_seconds: float = 120
    challenge_seconds: float = 90
    declined_seconds: float = 120
    """For so long, a player who has declined cannot be challenged again by the same one."""
    placing_seconds: float = 120
    break_seconds: float = 20
    """Between a tournament's rounds."""
    no_show_seconds: float = 90
    abandoned_seconds: float = 24 * 3600
    thinking_seconds: float = 12
    """A computer that has no move by then makes a quick one."""
    computer_pause_seconds: float = 0.6
    lobby_seconds: float = 0.5
    retry_seconds: float = 1
    """After a write has failed."""

    def exempts(self, host: str) -> bool:
        return self.loopback_is_exempt and is_loopback(host)


def origin_of(host: str) -> str:
    """What counts as one address. With IPv6, a machine can use all of its network's."""
    if ":" not in host or "." in host or is_loopback(host):
        return host
    return str(IPv6Network((host.partition("%")[0], 64), strict=False).network_address)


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


class Allowances:
    """One for each key, such as an address."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._allowances: dict[Hashable, Allowance] = {}

    def of(self, key: Hashable) -> Allowance:
        return self._allowances.setdefault(key, Allowance(self._rate))

    def forget(self, key: Hashable) -> None:
        self._allowances.pop(key, None)

    def prune(self) -> None:
        """Forget the keys that have their whole allowance again."""
        self._allowances = {key: one for key, one in self._allowances.items() if one.left < self._rate.burst}


Action = Literal["chat", "challenges", "arrangements", "new_rooms", "saves", "inquiries", "invitations"]


class PlayerAllowances:
    """By address and name, so that they outlast a connection.

    A new name is free, so an address has an allowance too, which is large enough for a club.
    """

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        rates: dict[Action, Rate] = {action: getattr(limits, action) for action in get_args(Action)}
        self._tables = {
            action: (Allowances(rate), Allowances(Rate(4 * rate.a_second, 8 * rate.burst)))
            for action, rate in rates.items()
        }

    def spend(self, action: Action, origin: str, name: str) -> None:
        """Raises `Refusal` if none is left."""
        by_player, by_address = self._tables[action]
        if not by_player.of((origin, name.casefold())).spend():
            raise Refusal("too_fast")
        if not (self._limits.exempts(origin) or by_address.of(origin).spend()):
            raise Refusal("too_fast")

    def prune(self) -> None:
        for by_player, by_address in self._tables.values():
            by_player.prune()
            by_address.prune()
