"""What the players may change about their room: its game and clock, and who may sit down."""

from game.core.errors import Refusal
from game.net import messages as wire
from game.net.text import name_key
from game.server.hub import Hub
from game.server.kinds import new_room
from game.server.pace import Steps
from game.server.part import Part
from game.server.room import Room, User
from game.server.seating import check_suits, own_room

_NOTE = "invited"


class Arranging(Part):
    takes = wire.Arrange

    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    @staticmethod
    def of(hub: Hub) -> "Arranging":
        return next(part for part in hub.parts if isinstance(part, Arranging))

    def handle(self, user: User, message: wire.Arrange) -> Steps[None]:
        """In steps, since checking options can take milliseconds."""
        yield
        room = own_room(user)
        self._hub.allowances.spend("arrangements", user.origin, user.name)
        if message.setup:
            room = self._change_game(user, room, message.setup)
        if message.private is not None:
            self.set_private(room, message.private)

    def set_private(self, room: Room, private: bool) -> None:
        if private != (room.invited is not None):
            room.invited = {name_key(player.name) for player in room.players} if private else None
            self._save()
            room.announce()

    def invite(self, room: Room, user: User, welcome: bool) -> None:
        """Give a person the right to sit down in a room by invitation, or take it back."""
        if room.invited is not None:
            (room.invited.add if welcome else room.invited.discard)(name_key(user.name))
            self._save()

    def restore(self) -> None:
        for number, names in (self._hub.notes.get(_NOTE, dict[int, set[str]]) or {}).items():
            if room := self._hub.rooms.get(number):
                room.invited = names

    def room_closed(self, room: Room) -> None:
        if room.invited is not None:
            self._save()

    def _save(self) -> None:
        rooms = self._hub.rooms.values()
        self._hub.notes.put(_NOTE, {room.number: room.invited for room in rooms if room.invited is not None})

    def _change_game(self, user: User, old: Room, setup: wire.Setup) -> Room:
        """The other game may need another kind of room, so a new one takes the number and the members."""
        hub = self._hub
        if old.stage == "playing":
            raise Refusal("in_game")
        room = new_room(old.number, setup, hub)
        if not room.capacity == old.capacity == 2:
            raise Refusal("not_for_two")
        if room.setup == old.setup:
            return old
        check_suits(user, room)
        for player in old.players:
            if player.away:
                raise Refusal("player_away", player.name)
            if player.peer and not room.suits(player.peer):
                raise Refusal("player_needs_newer", player.name)
        for watcher in [watcher for watcher in old.watchers if watcher.peer and not room.suits(watcher.peer)]:
            hub.evict(watcher)
            hub.refuse(watcher, Refusal("needs_newer", str(room.number)), "enter")
        old.wake_in(None)
        room.origin, room.invited = old.origin, old.invited
        room.players, room.watchers, old.players, old.watchers = old.players, old.watchers, [], []
        for member in room.members:
            member.room = room
        hub.rooms[room.number] = room
        hub.save(room)
        hub.log("room_changed", name=user.name, room=room.number, game=room.setup.game)
        room.announce()
        return room
