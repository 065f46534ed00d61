"""Saving and sending in the right order: all that one turn of the loop changes shares one commit."""

import asyncio

from game.core.errors import Refusal
from game.net import messages as wire
from game.net.text import CHAT_LENGTH, clean
from game.server.peer import Peer
from game.server.room import Room, User
from game.server.saves import Saves


class Courier:
    def __init__(self, saves: Saves) -> None:
        self.rooms: dict[int, Room] = {}
        self._saves = saves
        self._unsaved: set[int] = set()
        self._results: dict[str, bytes] = {}
        self._outgoing: list[tuple[Peer, bytes]] = []
        self._flush_due = self._closed = False

    def send(self, user: User, message: wire.Message | bytes) -> None:
        """Bytes go as they are, so they must be such as this client can read."""
        if peer := user.peer:
            self._outgoing.append(
                (peer, message if isinstance(message, bytes) else peer.dialect.encode(message))
            )
            self._flush_soon()

    def refuse(self, user: User, refusal: Refusal, about: str) -> None:
        self.send(user, wire.Error(refusal.code, clean(refusal.detail, CHAT_LENGTH), about))

    def save(self, room: Room | None) -> None:
        if room:
            self._unsaved.add(room.number)
        self._flush_soon()

    def commit(self) -> bool:
        self.flush()
        return not self._saves.failing

    def keep_result(self, user: User, message: bytes) -> None:
        self._results[user.key] = message
        self._flush_soon()

    def flush(self) -> None:
        """Commit, and only then tell: whatever a client has heard of is on disk."""
        unsaved, results, outgoing = self._unsaved, self._results, self._outgoing
        self._unsaved, self._results, self._outgoing, self._flush_due = set(), {}, [], False
        if self._closed:
            return
        rooms = {number: self.rooms.get(number) for number in unsaved}
        if rooms or results or self._saves.has_statements:
            self._saves.write({n: (r.setup.game, r.dump()) if r else None for n, r in rooms.items()}, results)
        for peer, data in outgoing:
            peer.write(data)

    def _flush_soon(self) -> None:
        if not self._flush_due:
            self._flush_due = True
            asyncio.get_running_loop().call_soon(self.flush)
