"""Opening a room, and taking a seat in one."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import NoReturn

from game.core.errors import Refusal
from game.net import messages as wire
from game.server.crowding import room_to_close
from game.server.hub import Hub
from game.server.kinds import new_room
from game.server.pace import Steps
from game.server.part import Part
from game.server.room import Room, User
from game.server.team import Team


class Seating(Part):
    takes = wire.Create | wire.Enter | wire.Resume | wire.Quick | wire.Leave

    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def handle(
        self, user: User, message: wire.Create | wire.Enter | wire.Resume | wire.Quick | wire.Leave
    ) -> Steps[None] | None:
        if isinstance(message, wire.Leave):
            self._hub.evict(user)
        elif isinstance(message, wire.Enter) and (message.watch or message.room in self._hub.rooms):
            self._enter(user, message.room, message.watch)
        elif isinstance(message, wire.Quick):
            return self._quick(user, message.setup)
        else:
            return self._open(user, message)
        return None

    def _enter(self, user: User, number: int, watch: bool) -> None:
        check_free(user)
        if (room := self._hub.rooms.get(number)) is None:
            raise Refusal("no_such_room", str(number))
        if room is user.room and (user.seated or watch):
            raise Refusal("already_here", str(number))
        check_suits(user, room)
        if watch and len(room.watchers) >= self._hub.limits.watchers:
            raise Refusal("too_many_watchers", str(number))
        if not watch and len(room.players) >= room.capacity:
            raise Refusal("room_full", str(number))
        if not watch and not room.welcomes(user):
            _refuse(user, room, "not_invited", "is by invitation")
        self._hub.move(user, room, watch)

    def _quick(self, user: User, setup: wire.Setup) -> Steps[None]:
        """Start is pressed for a player who gets the game that was asked for."""
        hub = self._hub
        yield  # Checking options can take milliseconds.
        if user.seated:  # A second click must not give up the seat that the first one found.
            return
        hub.allowances.spend("new_rooms", user.origin, user.name)
        own = new_room(free_number(hub), setup, hub)
        check_suits(user, own)
        room = min(
            (room for room in hub.rooms.values() if _awaits(room, user)),
            key=lambda room: (room.setup != own.setup, room.setup.game != setup.game),
            default=own,
        )
        if room is own:
            open_room(hub, room, user)
        hub.move(user, room)
        if room.setup == own.setup:
            press_start(user)

    def _open(self, user: User, message: wire.Create | wire.Enter | wire.Resume) -> Steps[None]:
        """Yields to the loop, since replaying a save can take seconds, and checking options milliseconds."""
        hub = self._hub
        if isinstance(message, wire.Enter) and message.room in hub.rooms:  # Opened meanwhile.
            self._enter(user, message.room, False)
            return
        check_free(user)
        hub.allowances.spend("new_rooms", user.origin, user.name)
        make: Callable[[int], Room]
        if isinstance(message, wire.Resume):
            make = yield from Team.resume(message.id, hub)
            check_free(user)
        else:
            make = partial(new_room, setup=message.setup, services=hub)
        room = make(message.room if isinstance(message, wire.Enter) else free_number(hub))
        check_suits(user, room)
        open_room(hub, room, user)
        hub.move(user, room)


def _awaits(room: Room, user: User) -> bool:
    """Whether somebody is there who waits for any rival."""
    alone = room.stage == "waiting" and len(room.players) == 1 and room.players[0] is not user
    if not (alone and room.players[0].peer and room.invited is None and not room.fixed):
        return False
    return user.peer is not None and room.suits(user.peer)


def press_start(user: User) -> None:
    if user.room and user.room.stage == "waiting":
        user.room.handle(user, wire.Start())


def free_number(hub: Hub) -> int:
    return next(number for number in count(1) if number not in hub.rooms)


def open_room(hub: Hub, room: Room, opener: User) -> None:
    """List a new room, which somebody must enter at once. Raises `Refusal` if there are too many."""
    if spare := room_to_close(hub.rooms.values(), opener.origin, hub.limits):
        hub.close_room(spare)
    hub.rooms[room.number], room.origin = room, opener.origin
    hub.log("room_opened", name=opener.name, room=room.number, game=room.setup.game)


def own_room(user: User) -> Room:
    """The one whose game and seats this user may change. Raises `Refusal`."""
    if user.room is None or not user.seated:
        raise Refusal("not_seated")
    if user.room.fixed:
        raise Refusal("in_tournament")
    return user.room


def check_free(user: User) -> None:
    if user.playing:
        raise Refusal("in_game")


def check_suits(user: User, room: Room) -> None:
    if user.peer and not room.suits(user.peer):
        _refuse(user, room, "needs_newer", "needs a newer Quadrille")


def _refuse(user: User, room: Room, code: str, reason: str) -> NoReturn:
    if user.peer and user.peer.dialect.version < 2:  # Its window would only say "That is not allowed".
        room.services.send(user, wire.Said("server", None, f"Room {room.number} {reason}."))
    raise Refusal(code, str(room.number))
