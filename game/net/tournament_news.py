"""What a client knows of the server's tournament."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from game.net import messages as wire
from game.net.remote import clocks_of
from game.table.table import Clocks


class LiveBoard(NamedTuple):
    state: wire.State
    view: Any
    clocks: Clocks | None


class TournamentNews:
    def __init__(
        self, send: Callable[[wire.FromClient], object], tell: Callable[[wire.FromClient], None]
    ) -> None:
        """Without a connection, `send` drops a message and `tell` has the player told so."""
        self.tournament: wire.Tournament | None = None
        self.boards: dict[int, LiveBoard] = {}
        """By the place of their pairing, while spectating."""
        self._send, self._tell = send, tell
        self._due, self._spectating = 0.0, False

    @property
    def seconds(self) -> float:
        """Until the break ends, or those who are missing lose."""
        return max(0.0, self._due - time.monotonic())

    def has(self, name: str) -> bool:
        """Whether this player has games to come."""
        return self.tournament is not None and self.tournament.plays_on(name)

    def register(self, entered: bool = True) -> None:
        self._tell(wire.Register(entered))

    def spectate(self, on: bool) -> None:
        self._spectating = on
        self._send(wire.Spectate(on))

    # Called only by `Client`.

    def interrupt(self) -> None:
        for pairing, board in self.boards.items():
            self.boards[pairing] = board._replace(clocks=board.clocks and board.clocks.stopped())

    def resume(self) -> None:
        if self._spectating and self.tournament:
            self._send(wire.Spectate())

    def hear(self, message: wire.TournamentFromServer, view: Any, at: float) -> None:
        if isinstance(message, wire.Board):
            clocks = clocks_of(message.state.clock, at) if message.state.clock else None
            self.boards[message.pairing] = LiveBoard(message.state, view, clocks)
            return
        if not (message.tournament and message.tournament.same_round(self.tournament)):
            self.boards = {}
        self.tournament, self._due = message.tournament, at + message.seconds
