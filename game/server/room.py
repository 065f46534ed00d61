"""What every kind of room has: a number, players, watchers, and a way to be saved."""

import asyncio
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Protocol, Self

from game.ai.cast import Rival, seat_name
from game.core.errors import Refusal
from game.core.rules import Outcome
from game.net import messages as wire
from game.net.text import name_key
from game.rules.catalogue import rules_for, version_for
from game.server.archive import Archive
from game.server.limits import Limits, PlayerAllowances
from game.server.log import Log
from game.server.peer import Peer

_RIVALS = {f"computer {rival}": rival for rival in Rival}
"""By the key that stands in place of a token's hash, so that no client can take a computer's seat."""


@dataclass(eq=False, slots=True)
class User:
    name: str
    key: str
    """A hash of the token, so that the server's file gives nobody a seat."""
    peer: Peer | None = None
    room: "Room | None" = None
    away_since: float = 0.0
    origin: str = ""
    """The address of the last connection."""
    expected: bool = False
    """Whether the name is kept without a connection or a seat, as for a tournament."""

    @classmethod
    def of_rival(cls, rival: Rival) -> Self:
        """`game.server.cast` plays for it in whatever room it is seated."""
        return cls(seat_name(rival), f"computer {rival}")

    @property
    def rival(self) -> Rival | None:
        """None for a person."""
        return _RIVALS.get(self.key)

    @property
    def away(self) -> bool:
        return self.peer is None and self.rival is None

    @property
    def seated(self) -> bool:
        return self.room is not None and self in self.room.players

    @property
    def playing(self) -> bool:
        return self.room is not None and self.seated and self.room.stage == "playing"


class Services(Protocol):
    """What a room needs of the server. Nothing is sent before the saves asked for with it are on disk."""

    limits: Limits
    log: Log
    archive: Archive
    allowances: PlayerAllowances

    def now(self) -> float:
        """For clocks, ticks and holds: a time in seconds that leaves out the server's stalls."""

    def new_seed(self) -> int: ...

    def send(self, user: User, message: wire.Message | bytes) -> None: ...

    def refuse(self, user: User, refusal: Refusal, about: str) -> None: ...

    def save(self, room: "Room | None") -> None:
        """None saves only the changes to the archive."""

    def commit(self) -> bool:
        """Save now. Returns whether the disk took it."""

    def keep_result(self, user: User, message: bytes) -> None:
        """Store a result, to be sent again whenever this player reconnects."""

    def game_over(self, room: "Room", outcome: Outcome) -> None:
        """Tell the server's parts, once for each game between two."""

    def evict(self, user: User) -> None:
        """Take a seat away."""


class Room(ABC):
    """A kind of room subclasses this. `game.server.kinds.KINDS` says which kind a game gets.

    Its constructor and methods raise `Refusal` for what is not allowed. A room that ticks calls
    `wake_in` from `wake`.
    """

    def __init__(self, number: int, setup: wire.Setup, services: Services) -> None:
        self.number, self.setup, self.services = number, setup, services
        self.rules_version = version_for(setup.game, setup.options)
        self.capacity = rules_for(setup.game).seats
        self.origin = ""
        """The address that opened it."""
        self.fixed = False
        """Whether it is a tournament's: it has one game, and no take-backs."""
        self.invited: set[str] | None = None
        """Who may sit down, by `name_key`; None for anybody."""
        self.players: list[User] = []
        self.watchers: list[User] = []
        self._timer: asyncio.TimerHandle | None = None

    @classmethod
    @abstractmethod
    def restore(cls, number: int, data: bytes, services: Services) -> Self:
        """From what `dump` gave, with every player away."""

    @abstractmethod
    def dump(self) -> bytes: ...

    @property
    @abstractmethod
    def stage(self) -> wire.Stage: ...

    @abstractmethod
    def info(self) -> wire.RoomInfo: ...

    @abstractmethod
    def show(self, user: User) -> None:
        """Send the whole game, as this member may know it."""

    @abstractmethod
    def handle(self, user: User, message: wire.FromClient) -> None:
        """A member's message that is not about the lobby or chat."""

    @abstractmethod
    def before_leaving(self, player: User) -> None:
        """A player is about to give up the seat."""

    @abstractmethod
    def presence_changed(self, player: User) -> None:
        """A player has sat down, dropped or come back. Must `announce`, then show the game."""

    @abstractmethod
    def wake(self) -> None:
        """The time given to `wake_in` has come."""

    @property
    def members(self) -> list[User]:
        return self.players + self.watchers

    @property
    def people(self) -> list[User]:
        """The players who are not computers."""
        return [player for player in self.players if not player.rival]

    @property
    def deserted_for(self) -> float | None:
        """Seconds since any person was here in a seat; None while one is."""
        for player in self.players:  # Not `any`, which is slower: each tick asks every room.
            if player.peer:
                return None
        if not (people := self.people):
            return None
        return self.services.now() - max(player.away_since for player in people)

    @property
    def abandoned(self) -> bool:
        return (seconds := self.deserted_for) is not None and seconds > self.services.limits.abandoned_seconds

    @property
    def at_stake(self) -> int:
        """How much play would be cut short by closing the room, in moves."""
        return int(self.stage == "playing")

    def save_whole(self) -> None:
        """The file may have lost any part of the room."""
        self.services.save(self)

    def before_closing(self) -> None:  # noqa: B027
        """The room is about to close, perhaps with players whose seats are held."""

    def welcomes(self, user: User) -> bool:
        return self.invited is None or name_key(user.name) in self.invited

    def suits(self, peer: Peer) -> bool:
        """Whether this client can read the room's game. One that cannot is never let in."""
        return peer.dialect.plays(self.setup.game, self.rules_version)

    def admit(self, user: User, watch: bool) -> None:
        (self.watchers if watch else self.players).append(user)
        user.room = self
        if watch:
            self.announce()
            self.show(user)
        else:
            self.services.save(self)
            self.presence_changed(user)

    def release(self, user: User) -> None:
        if user in self.players:
            self.before_leaving(user)
            self.players.remove(user)
            self.services.save(self)
        else:
            self.watchers.remove(user)
        user.room = None
        self.announce()

    def announce(self) -> None:
        """Tell the members who is here."""
        info, names = self.info(), tuple(watcher.name for watcher in self.watchers)
        for user in self.members:
            self.services.send(user, wire.Where(info, user in self.players, names))

    def wake_in(self, seconds: float | None) -> None:
        """Replaces the last such call. None means never."""
        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else asyncio.get_running_loop().call_later(seconds, self.wake)

    def _info(
        self, players: tuple[wire.Member, ...], progress: int, outcome: Outcome | None = None
    ) -> wire.RoomInfo:
        return wire.RoomInfo(
            number=self.number,
            setup=self.setup,
            stage=self.stage,
            players=players,
            capacity=self.capacity,
            watchers=len(self.watchers),
            progress=progress,
            rules_version=self.rules_version,
            private=self.invited is not None,
            fixed=self.fixed,
            outcome=outcome,
        )
