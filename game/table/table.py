"""All that a scene knows of a game in progress, local or remote."""

import math
import time
from collections.abc import Callable
from enum import StrEnum
from typing import Any, Generic, Literal, Protocol

from msgspec import Struct

from game.core.record import Player, Record
from game.core.rules import Outcome, ViewT


class Request(StrEnum):
    UNDO = "undo"
    REDO = "redo"
    HINT = "hint"
    RESIGN = "resign"
    REMATCH = "rematch"
    DRAW = "draw"
    ACCEPT = "accept"
    """Agree to the other player's `Offer`."""
    DECLINE = "decline"
    CLAIM = "claim"
    """Take the win from a player who has been away for too long."""


class Offer(Struct, frozen=True):
    """A draw, a take-back (`UNDO`) or a rematch that waits for the other player's consent."""

    request: Request
    seat: int
    """Who asks."""


class Clocks(Struct, frozen=True):
    left: tuple[float, ...]
    """Each seat's seconds at the moment `at`, which is by `time.monotonic`."""
    running: int | None
    at: float
    placing: float | None = None
    """While both place their fleets, the seconds left for that. The seats' clocks stand meanwhile."""
    paused: bool = False
    waits: tuple[float, ...] | None = None
    """In a race, the seconds until the host moves for each seat. Both clocks then run, and show the same."""

    def seconds(self, seat: int) -> float:
        """What the seat's clock shows now."""
        return self._counted_down(self.left[seat]) if self.waits or seat == self.running else self.left[seat]

    def wait_seconds(self, seat: int) -> float:
        return self._counted_down(self.waits[seat]) if self.waits else math.inf

    @property
    def placing_seconds(self) -> float | None:
        return None if self.placing is None else self._counted_down(self.placing)

    def stopped(self) -> "Clocks":
        """As they show now, for good."""
        left = tuple(map(self.seconds, range(len(self.left))))
        waits = self.waits and tuple(map(self._counted_down, self.waits))
        return Clocks(left, None, self.at, self.placing_seconds, paused=True, waits=waits)

    def _counted_down(self, seconds: float) -> float:
        return seconds if self.paused else max(0.0, seconds - (time.monotonic() - self.at))


class Away(Struct, frozen=True):
    """A player whose connection has dropped."""

    seat: int
    until: float
    """When the win may be claimed, by `time.monotonic`."""

    @property
    def seconds(self) -> float:
        return max(0.0, self.until - time.monotonic())


Cause = Literal["start", "move", "undo", "redo", "handover", "refresh"]
"""Why a snapshot was sent. Only after "move" are the view's events new, and worth animating."""


class Snapshot(Struct, Generic[ViewT], frozen=True, kw_only=True):
    game: str
    revision: int
    """Rises with every change, undo included."""
    cause: Cause
    view: ViewT
    seat: int | None
    """Whose view this is; None for a watcher's."""
    mine: tuple[int, ...]
    """The seats that are played from this screen."""
    to_act: tuple[int, ...]
    outcome: Outcome | None
    players: tuple[Player, ...]
    series: tuple[int, ...]
    """Each seat's wins over the rematches, this game included."""
    draws: int = 0
    allowed: tuple[Request, ...]
    """The requests that can be granted now."""
    offered: tuple[Request, ...]
    """The requests that this table knows at all; the others get no button."""
    clocks: Clocks | None = None
    offer: Offer | None = None
    away: tuple[Away, ...] = ()

    @property
    def my_turn(self) -> bool:
        return self.seat in self.to_act and self.seat in self.mine


class Refused(Struct, frozen=True):
    code: str
    detail: str = ""


class Advice(Struct, frozen=True):
    """The answer to a hint request, in the form that the game's computer player gives."""

    value: Any


class Delay(Struct, frozen=True):
    """Why the computer's answer is late; a code from `game.ai.contract`."""

    code: str
    share: float = 0
    """How much of a compilation is done."""


class Failure(Struct, frozen=True):
    """The computer cannot answer. After a move fails, the game waits for one of these calls, or an undo."""

    error: Exception
    """A `Refusal` if the fault is an outside engine's."""
    retry: Callable[[], None] | None = None
    """None after a hint, which can simply be requested again."""
    easier: Callable[[], None] | None = None
    """Hands the game to a weaker level, if there is one."""


Update = Snapshot[Any] | Refused | Advice | Delay | Failure | Clocks
"""`Clocks` come alone when they stop or start with no change in the game."""


class Table(Protocol):
    @property
    def waiting(self) -> bool:
        """Whether an update may come without the player doing anything."""

    def submit(self, move: str) -> None: ...

    def request(self, request: Request) -> None: ...

    def poll(self) -> Update | None:
        """The next update, in order. The first is always a snapshot."""

    def record(self) -> Record | None:
        """The game so far, if this screen may have it."""

    def close(self) -> None: ...
