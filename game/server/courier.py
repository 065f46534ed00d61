"""Saving and sending in the right order: all that one turn of the loop changes shares one commit."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable

from game.core.errors import Refusal
from game.net import messages as wire
from game.net.text import CHAT_LENGTH, clean
from game.server.move_log import MoveLog
from game.server.peer import Peer
from game.server.room import Room, User
from game.server.saves import Saves

_SENDING_SECONDS = 0.015
"""The limit for one turn of the loop. A chat line to thousands of players takes several."""
_CROWD, _GATHERING_SECONDS = 200, 0.005
"""With so many online, changes gather for this long: one commit then serves several rooms."""


class Courier:
    def __init__(self, saves: Saves) -> None:
        self.rooms: dict[int, Room] = {}
        self._online: dict[User, None] = {}
        """In the order of arrival."""
        self.to_computer: Callable[[User, wire.Message | bytes], None] = lambda user, message: None
        self._saves = saves
        self._unsaved: set[int] = set()
        self._outgoing: OrderedDict[Peer, list[bytes]] = OrderedDict()
        self._flush_due = self._closed = False
        self._saving = True
        """What the players were last told about saving."""

    def send(self, user: User, message: wire.Message | bytes) -> None:
        """Bytes are not adapted to the client's protocol version: the caller must have done that."""
        if peer := user.peer:
            data = message if isinstance(message, bytes) else peer.dialect.encode(message)
            if data:
                self._outgoing.setdefault(peer, []).append(data)
                self._flush_soon()
        elif user.rival:
            self.to_computer(user, message)

    def refuse(self, user: User, refusal: Refusal, about: str) -> None:
        self.send(user, wire.Error(refusal.code, clean(refusal.detail, CHAT_LENGTH), about))

    def save(self, room: Room | None) -> None:
        if room:
            self._unsaved.add(room.number)
        self._flush_soon()

    def keep_result(self, user: User, message: bytes) -> None:
        if not user.rival:
            self._saves.put("results", user.key, message)
            self._flush_soon()

    def commit(self) -> bool:
        if self._closed:
            return False
        unsaved, self._unsaved = self._unsaved, set()
        for number in unsaved:
            self._put_room(number)
        self._saves.write()
        if self._saving == self._saves.failing:
            self._saving = not self._saving
            news = wire.Saving(self._saving)
            for peer in filter(None, (user.peer for user in self._online)):
                # First in the queue, so that the warning comes before the unsaved moves.
                self._outgoing.setdefault(peer, []).insert(0, peer.dialect.encode(news))
            self._flush_soon()
        return self._saving

    def flush(self, peer: Peer) -> None:
        """Send all that waits for a connection that is about to be closed."""
        self.commit()
        for data in self._outgoing.pop(peer, ()):
            peer.write(data)

    def _warn_if_not_saving(self, user: User) -> None:
        if not self._saving:
            self.send(user, wire.Saving(False))

    def _put_room(self, number: int) -> None:
        if room := self.rooms.get(number):
            self._saves.put("rooms", number, time.time(), room.setup.game, room.dump(), room.origin)
        else:
            self._saves.delete("rooms", number)
            self._saves.put_moves(number, MoveLog(), 0)

    def _flush_soon(self, gather: bool = True) -> None:
        if not self._flush_due:
            self._flush_due = True
            if gather and len(self._online) > _CROWD:
                asyncio.get_running_loop().call_later(_GATHERING_SECONDS, self._flush_some)
            else:
                asyncio.get_running_loop().call_soon(self._flush_some)

    def _flush_some(self) -> None:
        """Commit, and only then tell: whatever a client has heard of is on disk, or it has been warned."""
        self._flush_due = False
        if self._closed:
            return
        self.commit()
        deadline = time.perf_counter() + _SENDING_SECONDS
        while self._outgoing:
            peer, messages = self._outgoing.popitem(last=False)
            for data in messages:
                peer.write(data)
            if time.perf_counter() > deadline:
                self._flush_soon(gather=False)
                break
