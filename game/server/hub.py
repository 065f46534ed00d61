"""Tracks who is on the server and in which room, and routes each message."""

import asyncio
import secrets
import time
from contextlib import suppress

import msgspec

from game.core.errors import Refusal
from game.core.rng import SEED_LIMIT, Rng, fresh_seed
from game.core.rules import Outcome
from game.net import messages as wire
from game.net.dialect import dialect_of, welcome
from game.net.text import name_key
from game.server.archive import Archive
from game.server.chat import Chat
from game.server.courier import Courier
from game.server.kinds import KINDS
from game.server.limits import Limits, PlayerAllowances, origin_of
from game.server.lobby import Lobby
from game.server.log import Log
from game.server.names import free_name, key_of
from game.server.notes import Notes
from game.server.pace import GameTime, Steps, Turns
from game.server.part import Part
from game.server.peer import Peer
from game.server.removed import Removed
from game.server.room import Room, User
from game.server.saves import Saves

KEEP_SECONDS = 30 * 24 * 3600
_NOTICEABLE_SECONDS = 1
"""After a standstill of this length, the clocks that the windows show need correcting."""


class Hub(Courier):
    def __init__(self, limits: Limits, log: Log, seed: int | None, saves: Saves) -> None:
        super().__init__(saves)
        self.limits, self.log = limits, log
        self._chance = None if seed is None else Rng(seed)
        self.users: dict[str, User] = {}
        """By case-folded name: those online, and those whose seats are held."""
        self._by_key: dict[str, User] = {}
        self.allowances = PlayerAllowances(limits)
        self._lobby = Lobby(self.rooms, self._online, self.send)
        self.chat = Chat(
            self.users, self._online, self._lobby, self.allowances, limits.chat_to_everyone, self.send
        )
        self.archive = Archive(saves, limits)
        self.notes = Notes(saves, self._flush_soon)
        self.removed = Removed(self.notes)
        self._time, self._turns = GameTime(), Turns()
        self.parts: list[Part] = []
        self._takers: dict[type, Part | None] = {}
        self._corrected = 0.0
        self._refreshing: asyncio.Task[None] | None = None

    def restore(self) -> None:
        """Raises `CannotStart`."""
        self._saves.load()
        self._saves.on_salvage = self._after_salvage
        self.archive.load()
        self.notes.load()
        self.removed.load()
        for number, saved, game, data, origin in self._saves.rows("rooms"):
            expired = isinstance(saved, float) and saved < time.time() - KEEP_SECONDS
            try:
                room = self.rooms[number] = KINDS[game].restore(number, data, self)
            except (*wire.UNREADABLE, KeyError, TypeError, Refusal):
                self.log("room_damaged", room=number)
                if expired:
                    self._put_room(number)
                else:
                    self._saves.leave_unread(number)
                continue
            room.origin = str(origin)
            if expired:
                self.close_room(room)
        for room in self.rooms.values():
            for player in room.people:
                self.users[name_key(player.name)] = self._by_key[player.key] = player
        for part in self.parts:
            part.restore()
        if self.rooms:
            self.log("restored", count=len(self.rooms))
        for name in self.removed.names:
            self.log("kept_out", name=name)
        self.commit()
        self._time.beat()

    def _after_salvage(self) -> None:
        self.archive.after_salvage()
        self.notes.after_salvage()
        for room in self.rooms.values():
            room.save_whole()
            self._put_room(room.number)

    def close(self) -> None:
        """Save the clocks as they stand. Nothing changes after this."""
        for part in self.parts:
            part.close()
        for room in self.rooms.values():
            room.wake_in(None)
            self.save(room)
        self.commit()
        for peer in list(self._outgoing):
            self.flush(peer)
        self._closed = True
        self._saves.close()

    def now(self) -> float:
        return self._time.now()

    def new_seed(self) -> int:
        """Unpredictable unless --seed is given, since a finished game's record shows its seed."""
        return self._chance.below(SEED_LIMIT) if self._chance else fresh_seed()

    def game_over(self, room: Room, outcome: Outcome) -> None:
        for part in self.parts:
            part.game_over(room, outcome)

    def tick(self) -> None:
        if self._closed:
            return
        for room in [room for room in self.rooms.values() if room.abandoned]:
            self.close_room(room)
        for part in self.parts:
            part.tick()
        self.allowances.prune()
        self.commit()  # A write that has failed is tried again, though nobody moves.
        if self._refreshing is None or self._refreshing.done():
            self._refreshing = asyncio.create_task(self._turns.run(self._refresh(), lambda: not self._closed))

    def _refresh(self) -> Steps[None]:
        yield from self._lobby.refresh()
        if self._time.lost - self._corrected > _NOTICEABLE_SECONDS:
            self._corrected = self._time.lost
            for user in list(self._online):
                if user.room and user.room.setup.clock and user.room.stage == "playing":
                    user.room.show(user)
                yield

    # Coming and going.

    @property
    def online(self) -> int:
        return len(self._online)

    def knows(self, token: str) -> bool:
        return key_of(token) in self._by_key

    def expect(self, name: str, key: str) -> User:
        """Keep a name for the holder of a token, connected or not, until `stop_expecting`."""
        user = self._by_key.get(key) or User(name, key, away_since=self.now())
        self.users[name_key(user.name)] = self._by_key[key] = user
        user.expected = True
        return user

    def stop_expecting(self, user: User) -> None:
        if user.expected:
            user.expected = False
            if not (user.peer or user.room):
                self._to_lobby(user)

    def arrive(self, peer: Peer, hello: wire.Hello) -> User:
        """Raises `Refusal` for an empty name, a removed player, and a seat that this client cannot read."""
        peer.dialect = dialect_of(hello)
        token, key = hello.token, key_of(hello.token)
        if (user := self._by_key.get(key)) is None:
            token = secrets.token_hex(16)
            user = User(free_name(hello.name, self.users), key_of(token))
            if self.removed.keeps_out(user.name, key, origin_of(peer.host)):
                raise Refusal("kicked")
            self.users[name_key(user.name)] = self._by_key[user.key] = user
        elif user.room and not user.room.suits(peer):
            raise Refusal("other_version", str(wire.VERSION))
        elif user.peer:
            user.peer.dismiss("replaced")
        user.peer, user.origin = peer, origin_of(peer.host)
        self._online[user] = None
        peer.write(peer.dialect.encode(welcome(peer.dialect, user.name, token)))  # Ahead of the queue.
        for part in self.parts:
            part.welcomed(user)
        if hello.token and (row := self._saves.get("results", key)) and isinstance(result := row[1], bytes):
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
        self._warn_if_not_saving(user)
        for part in self.parts:
            part.arrived(user)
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

    def move(self, user: User, room: Room, watch: bool = False) -> None:
        """Take the user from wherever they are into a room, which must have a place and suit their client."""
        self._leave_room(user)
        self._lobby.depart(user)
        room.admit(user, watch)
        self._warn_if_not_saving(user)  # A version 1 window empties a room's chat on entering.

    def evict(self, user: User) -> None:
        self._leave_room(user)
        self._to_lobby(user)

    def kick(self, user: User) -> None:
        others = (other.origin for other in self.users.values() if other is not user)
        self.removed.add(
            user.name, user.key, user.origin, self.limits.exempts(user.origin) or user.origin in others
        )
        self.stop_expecting(user)
        self._leave_room(user)
        if user.peer:
            self.flush(user.peer)
            user.peer.dismiss("kicked")
        self._disconnect(user)
        self._to_lobby(user)

    def close_room(self, room: Room) -> None:
        """A running game ends without a result."""
        room.before_closing()
        members, room.players, room.watchers = room.members, [], []
        room.wake_in(None)
        del self.rooms[room.number]
        self.save(room)
        self.log("room_closed", room=room.number)
        for user in members:
            user.room = None
            self._to_lobby(user)
            self.send(user, wire.Error("room_closed", str(room.number)))
        for part in self.parts:
            part.room_closed(room)

    def _disconnect(self, user: User) -> None:
        user.peer, user.away_since = None, self.now()
        self._online.pop(user, None)
        self._lobby.forget(user)
        for part in self.parts:
            part.departed(user)

    def _to_lobby(self, user: User) -> None:
        """Send the user to the lobby, or forget one who has no connection."""
        if user.peer:
            self.send(user, wire.Where())
            self._lobby.arrive(user)
        elif not user.expected:
            self.users.pop(name_key(user.name), None)
            self._by_key.pop(user.key, None)

    def _leave_room(self, user: User) -> None:
        if room := user.room:
            room.release(user)
            if not (room.players if room.fixed else room.people):
                self.close_room(room)

    # Messages.

    async def handle(self, user: User, message: wire.FromClient) -> None:
        """Awaits only a part's long work, which delays this client's next messages and no others."""
        try:
            if (steps := self._route(user, message)) and (peer := user.peer):
                await self._turns.run(steps, lambda: peer.is_open and not self._closed)
        except Refusal as refusal:
            self.refuse(user, refusal, type(message).__name__.lower())

    def _route(self, user: User, message: wire.FromClient) -> Steps[None] | None:
        if (kind := type(message)) not in self._takers:
            self._takers[kind] = next((part for part in self.parts if isinstance(message, part.takes)), None)
        if part := self._takers[kind]:
            return part.handle(user, message)
        match message:
            case wire.Hello():
                raise Refusal("already_greeted")
            case wire.Browse():
                self._lobby.browse(user, message)
            case wire.Inquire():
                self.allowances.spend("inquiries", user.origin, user.name)
                self.send(user, self.archive.listing(user.name))
            case wire.Chat():
                self.chat.say(user, message)
            case _ if user.room:
                user.room.handle(user, message)
            case _:
                raise Refusal("not_seated")
        return None
