"""Seats for the cast. A computer is a `User` without a connection, which plays wherever it is seated."""

import asyncio
import os
from functools import cached_property

from game.ai.cast import Rival, seat_name
from game.core.errors import Refusal
from game.net import messages as wire
from game.server.computer import Computer, Pools
from game.server.duel import Duel
from game.server.duel_computer import DuelComputer
from game.server.hub import Hub
from game.server.part import Part
from game.server.pool import Pool
from game.server.room import Room, User
from game.server.seating import own_room
from game.server.team import Team
from game.server.team_computer import TeamComputer

COMPUTERS: dict[type[Room], type[Computer]] = {Duel: DuelComputer, Team: TeamComputer}
"""What plays a seat in each kind of room, and in its subclasses."""
_REST_SECONDS = 30
"""So long after the last computer has left, the workers end."""


class Cast(Part):
    takes = wire.Invite | wire.Dismiss

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._seated: dict[User, Computer] = {}
        self._needed_at: float | None = None
        self._closed = False
        hub.to_computer = self._deliver_soon

    @cached_property
    def pools(self) -> Pools:
        """Two searches at least, so that one hung worker stops no other game."""
        return Pools(Pool(min(4, max(2, (os.cpu_count() or 1) - 2))), Pool(1))

    def handle(self, user: User, message: wire.Invite | wire.Dismiss) -> None:
        room = own_room(user)
        computer = next((player for player in room.players if player.rival is message.rival), None)
        if isinstance(message, wire.Invite):
            if not computer:  # A second click is no fault.
                self._invite(user, message.rival, room)
        elif computer and computer.playing and room.capacity == 2:
            raise Refusal("in_game")
        elif computer:
            self._hub.evict(computer)

    def restore(self) -> None:
        for room in self._hub.rooms.values():
            if len(room.people) < len(room.players):
                room.announce()
                for player in room.players:
                    room.show(player)

    def tick(self) -> None:
        for user in [user for user, computer in self._seated.items() if user.room is not computer.room]:
            self._seated.pop(user).close()
        if self._seated:
            self._needed_at = self._hub.now()
        elif self._needed_at is not None and self._hub.now() > self._needed_at + _REST_SECONDS:
            for pool in self.pools:
                pool.rest()

    def close(self) -> None:
        self._closed = True
        for computer in self._seated.values():
            computer.close()
        for pool in () if self._needed_at is None else self.pools:
            pool.close()

    def _invite(self, host: User, rival: Rival, room: Room) -> None:
        if len(room.players) >= room.capacity:
            raise Refusal("no_free_seat")
        _kind(rival, room).check(rival, room)
        self.tick()
        # A computer whose people have dropped has nothing to think about, and must not keep others out.
        if sum(one.room.deserted_for is None for one in self._seated.values()) >= self._hub.limits.computers:
            raise Refusal("too_many_computers")
        self._hub.allowances.spend("invitations", host.origin, host.name)
        self._hub.move(User.of_rival(rival), room)

    def _deliver_soon(self, user: User, message: wire.Message | bytes) -> None:
        """Later, so that a room is never answered in the middle of a change."""
        asyncio.get_running_loop().call_soon(self._deliver, user, user.room, message)

    def _deliver(self, user: User, room: Room | None, message: wire.Message | bytes) -> None:
        if self._closed or room is None or user.room is not room or user.rival is None:
            return
        if isinstance(message, wire.Where):
            try:
                _kind(user.rival, room).check(user.rival, room)
            except Refusal:  # The room has changed to a game that it does not play.
                self._hub.evict(user)
                return
        if (computer := self._seated.get(user)) is None or computer.room is not room:
            if computer:
                computer.close()
            computer = self._seated[user] = _kind(user.rival, room)(user.rival, user, room, self.pools)
            self._needed_at = self._hub.now()
        computer.react(wire.from_server.decode(message) if isinstance(message, bytes) else message)


def _kind(rival: Rival, room: Room) -> type[Computer]:
    for kind, computer in COMPUTERS.items():
        if isinstance(room, kind):
            return computer
    raise Refusal("no_such_rival", seat_name(rival))
