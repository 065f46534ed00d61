"""Challenges, and invitations to a room. They are not stored, and lapse when they cannot be taken up."""

from collections.abc import Iterator
from typing import NamedTuple

from game.core.errors import Refusal
from game.net import messages as wire
from game.net.text import NAME_LENGTH, name_key
from game.server.arranging import Arranging
from game.server.hub import Hub
from game.server.kinds import new_room
from game.server.limits import Allowances
from game.server.pace import Steps
from game.server.part import Part
from game.server.room import Room, User
from game.server.seating import check_free, check_suits, free_number, open_room, own_room, press_start

_Pair = tuple[str, str, str]


class _Pending(NamedTuple):
    sender: User
    receiver: User
    setup: wire.Setup
    room: Room | None
    """None for a challenge, whose room opens when it is accepted."""
    until: float

    def seen_by(self, user: User) -> wire.Invitation:
        other = self.receiver if user is self.sender else self.sender
        return wire.Invitation(other.name, self.setup, self.room.number if self.room else wire.LOBBY)


def _pair(sender: User, receiver: User) -> _Pair:
    """By address and names, so that reconnecting does not help one who pesters."""
    return sender.origin, name_key(sender.name), name_key(receiver.name)


class Challenges(Part):
    takes = wire.Challenge | wire.Withdraw | wire.Reply

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._pending: list[_Pending] = []
        self._unanswered = Allowances(hub.limits.unanswered_challenges)
        self._declined: dict[_Pair, float] = {}
        """Until when."""

    def handle(self, user: User, message: wire.Challenge | wire.Withdraw | wire.Reply) -> Steps[None]:
        """In steps, since checking options can take milliseconds."""
        yield
        self._drop_lapsed()
        other = self._hub.users.get(name_key(message.to))
        if isinstance(message, wire.Challenge):
            if other is None or other is user or other.peer is None:
                raise Refusal("no_such_player", message.to[:NAME_LENGTH])
            self._challenge(user, other, message.setup)
        elif isinstance(message, wire.Withdraw):
            if pending := self._find(user, other):
                self._remove(pending)
                if pending.room:
                    Arranging.of(self._hub).invite(pending.room, pending.receiver, False)
        elif (pending := self._find(other, user)) is None:
            together = other is not None and user.room is not None and other.room is user.room
            if message.accept and not together:  # A second click is no fault.
                raise Refusal("no_challenge", message.to[:NAME_LENGTH])
        elif message.accept:
            self._accept(pending)
        else:
            self._remove(pending)
            self._declined[_pair(pending.sender, user)] = self._hub.now() + self._hub.limits.declined_seconds
            self._hub.send(pending.sender, wire.Error("challenge_declined", user.name, "challenge"))

    def arrived(self, user: User) -> None:
        if any(self._of(user)):  # A connection that has replaced another.
            self._tell(user)

    def departed(self, user: User) -> None:
        for pending in list(self._of(user)):
            self._remove(pending)

    def tick(self) -> None:
        self._drop_lapsed()
        self._unanswered.prune()
        self._declined = {pair: until for pair, until in self._declined.items() if until > self._hub.now()}

    def _challenge(self, user: User, other: User, setup: wire.Setup | None) -> None:
        hub = self._hub
        hub.allowances.spend("challenges", user.origin, user.name)
        if setup:
            check_free(user)
            room = new_room(free_number(hub), setup, hub)  # Not opened yet: it only checks the setup.
            check_suits(user, room)
        elif len((room := own_room(user)).players) >= room.capacity:
            raise Refusal("no_free_seat")
        self._check_welcome(user, other, room)
        self._declined.pop(_pair(other, user), None)
        assert other.peer is not None
        if other.peer.dialect.version < 2:  # Its window knows no challenges, but it can enter a room.
            if setup:
                self._open(room, user)
                press_start(user)
                setup = None
            text = f"{user.name} invites you to {room.setup.game} in room {room.number}. Join it to accept."
            hub.send(other, wire.Said("server", None, text))
        if not setup:
            Arranging.of(hub).invite(room, other, True)
        until = hub.now() + hub.limits.challenge_seconds
        self._pending.append(_Pending(user, other, room.setup, None if setup else room, until))
        self._tell(user, other)

    def _check_welcome(self, user: User, other: User, room: Room) -> None:
        """Raises `Refusal` unless the other can be asked, and is not being pestered."""
        if other.playing or (other.room is room and other.seated):
            raise Refusal("player_busy", other.name)
        if other.peer and not room.suits(other.peer):
            raise Refusal("player_needs_newer", other.name)
        if self._find(user, other):
            raise Refusal("already_challenged", other.name)
        if _pair(user, other) in self._declined:
            raise Refusal("recently_declined", other.name)
        sent = sum(pending.sender is user for pending in self._pending)
        received = sum(pending.receiver is other for pending in self._pending)
        full = len(self._pending) >= self._hub.limits.waiting_challenges
        full |= max(sent, received) >= wire.MOST_CHALLENGES
        if full or not self._unanswered.of(_pair(user, other)).spend():
            raise Refusal("too_many_challenges", other.name)

    def _accept(self, pending: _Pending) -> None:
        hub, sender, receiver = self._hub, pending.sender, pending.receiver
        self._remove(pending)
        room = pending.room or new_room(free_number(hub), pending.setup, hub)
        for user in (sender, receiver):
            check_suits(user, room)  # Either may have come back with another window.
        if pending.room is None:
            self._open(room, sender)
        Arranging.of(hub).invite(room, receiver, True)
        hub.move(receiver, room)
        press_start(receiver)
        if pending.room is None:
            press_start(sender)
        self._unanswered.forget(_pair(sender, receiver))
        self._drop_lapsed()

    def _open(self, room: Room, sender: User) -> None:
        open_room(self._hub, room, sender)
        self._hub.move(sender, room)
        Arranging.of(self._hub).set_private(room, True)

    def _drop_lapsed(self) -> None:
        for pending in list(self._pending):
            sender, receiver, _setup, room, until = pending
            if room is None:
                stands = not sender.playing
            else:
                stands = sender in room.players and receiver not in room.players
                stands &= len(room.players) < room.capacity
            if not stands or receiver.playing:
                self._remove(pending)
            elif until <= self._hub.now():
                self._remove(pending)
                self._hub.send(sender, wire.Error("challenge_lapsed", receiver.name, "challenge"))

    def _find(self, sender: User | None, receiver: User | None) -> _Pending | None:
        return next((one for one in self._pending if one.sender is sender and one.receiver is receiver), None)

    def _of(self, user: User) -> Iterator[_Pending]:
        return (pending for pending in self._pending if user in (pending.sender, pending.receiver))

    def _remove(self, pending: _Pending) -> None:
        self._pending.remove(pending)
        self._tell(pending.sender, pending.receiver)

    def _tell(self, *users: User) -> None:
        for user in users:
            received = tuple(one.seen_by(user) for one in self._pending if one.receiver is user)
            sent = tuple(one.seen_by(user) for one in self._pending if one.sender is user)
            self._hub.send(user, wire.Challenges(received, sent))
