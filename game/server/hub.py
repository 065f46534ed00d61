"""Who is on the server and where, and the way of each message to its room."""

import hashlib
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import NamedTuple

import msgspec

from game.core.errors import Refusal
from game.core.rng import SEED_LIMIT, Rng, fresh_seed
from game.net import messages as wire
from game.net.dialect import dialect_of, welcome
from game.net.text import NAME_LENGTH, clean
from game.rules.catalogue import RULES
from game.server.archive import Archive
from game.server.chat import Chat
from game.server.courier import Courier
from game.server.duel import Duel
from game.server.limits import Allowance, Limits
from game.server.lobby import Lobby
from game.server.log import Log
from game.server.peer import Peer
from game.server.room import Room, User
from game.server.saves import Saves
from game.server.team import Team

KINDS: dict[str, type[Room]] = {
    game: Team if rules.real_time else Duel
    for game, rules in RULES.items()
    if rules.seats == 2 or rules.real_time
}
"""The kind of room for each game that a server can host."""


class _Allowances(NamedTuple):
    chat: Allowance
    new_rooms: Allowance
    inquiries: Allowance


def _key(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Hub(Courier):
    def __init__(self, limits: Limits, log: Log, seed: int | None, saves: Saves) -> None:
        super().__init__(saves)
        self.limits, self.log = limits, log
        self._chance = None if seed is None else Rng(seed)
        self.users: dict[str, User] = {}
        """By case-folded name: those online, and those whose seats are held."""
        self._by_key: dict[str, User] = {}
        self._online: dict[User, _Allowances] = {}
        self._lobby = Lobby(self.rooms, self._online, self.send)
        self.chat = Chat(self.users, self._online, self._lobby, limits.chat_to_everyone, self.send)
        self.archive = Archive(saves)

    def restore(self) -> None:
        for number, game, data in self._saves.load():
            try:
                self.rooms[number] = KINDS[game].restore(number, data, self)
            except (*wire.UNREADABLE, KeyError, Refusal):
                self.log("room_damaged", room=number)
            else:
                for player in self.rooms[number].players:
                    self.users[player.name.casefold()] = self._by_key[player.key] = player
        if self.rooms:
            self.log("restored", count=len(self.rooms))

    def close(self) -> None:
        """Save the clocks as they stand. Nothing changes after this."""
        for room in self.rooms.values():
            room.wake_in(None)
            self.save(room)
        self.flush()
        self._closed = True
        self._saves.close()

    def new_seed(self) -> int:
        """A finished game shows its seed, which must tell nothing of the next unless --seed asks for that."""
        return self._chance.below(SEED_LIMIT) if self._chance else fresh_seed()

    def tick(self) -> None:
        self._lobby.refresh()
        for room in [r for r in self.rooms.values() if r.deserted_for > self.limits.abandoned_seconds]:
            self.close_room(room)

    # Coming and going.

    def knows(self, token: str) -> bool:
        return _key(token) in self._by_key

    def arrive(self, peer: Peer, hello: wire.Hello) -> User:
        """Raises `Refusal` for an empty name, and for a return to a game that this client cannot read."""
        peer.dialect = dialect_of(hello)
        token, key = hello.token, _key(hello.token)
        if (user := self._by_key.get(key)) is None:
            token = secrets.token_hex(16)
            user = User(self._free_name(hello.name), _key(token))
            self.users[user.name.casefold()] = self._by_key[user.key] = user
        elif user.room and not user.room.suits(peer):
            raise Refusal("other_version", str(wire.VERSION))
        elif user.peer:
            user.peer.dismiss("replaced")
        user.peer = peer
        rates = (self.limits.chat, self.limits.new_rooms, self.limits.inquiries)
        self._online.setdefault(user, _Allowances(*map(Allowance, rates)))
        self.send(user, welcome(peer.dialect, user.name, token))
        if hello.token and (result := self._results.get(key) or self._saves.result(key)):
            with suppress(*wire.UNREADABLE):
                record = msgspec.json.decode(result, type=wire.Result).record
                if peer.dialect.plays(record.game, record.rules_version):
                    self.send(user, result)
        if user.room is None:
            self.log("joined", name=user.name, address=peer.host)
            watched = self.rooms.get(hello.watching)
            if watched and watched.suits(peer) and len(watched.watchers) < self.limits.watchers:
                self._lobby.depart(user)
                watched.admit(user, watch=True)
            else:
                self._to_lobby(user)
        elif user.seated:
            self.log("returned", name=user.name, room=user.room.number)
            user.room.presence_changed(user)
        else:
            user.room.announce()
            user.room.show(user)
        return user

    def drop(self, user: User, peer: Peer) -> None:
        if user.peer is not peer or self._closed:
            return
        self._disconnect(user)
        if user.room and user.seated:
            self.log("dropped", name=user.name, room=user.room.number)
            user.room.presence_changed(user)
        else:
            self.log("left", name=user.name)
            self.evict(user)

    def evict(self, user: User) -> None:
        self._leave_room(user)
        self._to_lobby(user)

    def kick(self, user: User) -> None:
        self._leave_room(user)
        self.flush()
        if user.peer:
            user.peer.dismiss("kicked")
        self._disconnect(user)
        self._to_lobby(user)

    def close_room(self, room: Room) -> None:
        """A running game ends without a result."""
        members, room.players, room.watchers = room.members, [], []
        room.wake_in(None)
        del self.rooms[room.number]
        self.save(room)
        self.log("room_closed", room=room.number)
        for user in members:
            user.room = None
            self._to_lobby(user)
            self.send(user, wire.Error("room_closed", str(room.number)))

    def _disconnect(self, user: User) -> None:
        user.peer, user.away_since = None, time.monotonic()
        self._online.pop(user, None)
        self._lobby.forget(user)

    def _to_lobby(self, user: User) -> None:
        """Somebody with neither a seat nor a connection is forgotten."""
        if user.peer:
            self.send(user, wire.Where())
            self._lobby.arrive(user)
        else:
            self.users.pop(user.name.casefold(), None)
            self._by_key.pop(user.key, None)

    def _leave_room(self, user: User) -> None:
        if room := user.room:
            room.release(user)
            if not room.players:
                self.close_room(room)

    def _free_name(self, wanted: str) -> str:
        name = base = clean(wanted, NAME_LENGTH)
        if not name:
            raise Refusal("bad_name")
        numbers = map(str, count(2))
        while name.casefold() in self.users:
            number = next(numbers)
            name = base[: NAME_LENGTH - len(number)] + number
        return name

    # Messages.

    def handle(self, user: User, message: wire.FromClient) -> None:
        try:
            match message:
                case wire.Hello():
                    raise Refusal("already_greeted")
                case wire.Browse():
                    self._lobby.browse(user, message)
                case wire.Create():
                    self._enter(user, self._free_number(), False, partial(self._new_room, message.setup))
                case wire.Enter():
                    self._enter(user, message.room, message.watch, partial(self._new_room, message.setup))
                case wire.Resume():
                    self._enter(user, self._free_number(), False, partial(Team.resume, message.id, self))
                case wire.Inquire():
                    if not self._online[user].inquiries.spend():
                        raise Refusal("too_fast")
                    self.flush()
                    self.send(user, self.archive.listing(user.name))
                case wire.Leave():
                    self.evict(user)
                case wire.Chat():
                    self.chat.say(user, message, self._online[user].chat)
                case _ if user.room:
                    user.room.handle(user, message)
                case _:
                    raise Refusal("not_seated")
        except Refusal as refusal:
            self.refuse(user, refusal, type(message).__name__.lower())

    def _free_number(self) -> int:
        return next(number for number in count(1) if number not in self.rooms)

    def _new_room(self, setup: wire.Setup, number: int) -> Room:
        if setup.game not in KINDS:
            raise Refusal("unknown_game", setup.game[:40])
        return KINDS[setup.game](number, setup, self)

    def _enter(self, user: User, number: int, watch: bool, make: Callable[[int], Room]) -> None:
        room = self.rooms.get(number)
        if user.room and user.seated and user.room.stage == "playing":
            raise Refusal("in_game")
        if room and room is user.room and (user.seated or watch):
            raise Refusal("already_here", str(number))
        if room is None and watch:
            raise Refusal("no_such_room", str(number))
        if room:
            self._check_suits(user, room)
        if room is None:
            room = self._open_room(user, number, make)
        elif watch and len(room.watchers) >= self.limits.watchers:
            raise Refusal("too_many_watchers", str(number))
        elif not watch and len(room.players) >= room.capacity:
            raise Refusal("room_full", str(number))
        self._leave_room(user)
        self._lobby.depart(user)
        room.admit(user, watch)

    def _check_suits(self, user: User, room: Room) -> None:
        if user.peer and not room.suits(user.peer):
            if user.peer.dialect.version < 2:  # Such a window has no words for the code.
                self.send(user, wire.Said("server", None, f"Room {room.number} needs a newer Quadrille."))
            raise Refusal("needs_newer", str(room.number))

    def _open_room(self, user: User, number: int, make: Callable[[int], Room]) -> Room:
        if not self._online[user].new_rooms.spend():
            raise Refusal("too_fast")
        room = make(number)
        self._check_suits(user, room)
        if len(self.rooms) >= self.limits.rooms:
            stalest = max(self.rooms.values(), key=lambda room: room.deserted_for)
            if stalest.deserted_for <= self.limits.hold_seconds:
                raise Refusal("too_many_rooms", str(self.limits.rooms))
            self.close_room(stalest)
        self.rooms[number] = room
        self.log("room_opened", name=user.name, room=number, game=room.setup.game)
        return room
