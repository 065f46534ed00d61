"""What the other end of a connection can read, as agreed in `hello` and `welcome`."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec
from msgspec import UNSET

from game.core.emoji import JOINER
from game.net import messages as wire
from game.rules.catalogue import FIRST_GAMES, RULES, write_options
from game.rules.lines_together import LINES_TOGETHER, TogetherOptions, TogetherView

_SAVING = {
    False: "The server cannot save. Play goes on, but moves would be lost if it stopped now.",
    True: "The server is saving again.",
}


class Dialect(NamedTuple):
    version: int = wire.OLDEST_VERSION
    """Of the protocol."""
    games: Mapping[str, int] = FIRST_GAMES
    """The newest version of each game's rules."""

    def plays(self, game: str, rules_version: int) -> bool:
        return rules_version <= self.games.get(game, 0)

    def encode(self, message: wire.Message) -> bytes:
        """A server's message as this client can read it. Each new type of message needs a case here.

        Empty if it is not to be sent.
        """
        match message:
            case wire.Saving() if self.version < 2:
                return wire.encode(wire.Said("server", None, _SAVING[message.works]))
            case _ if self.version < 2 and isinstance(
                message, wire.LobbyFromServer | wire.TournamentFromServer
            ):
                return b""
            case wire.World():
                return wire.encode(msgspec.to_builtins(message) | {"view": _written(message.view)})
            case wire.Teams():
                saved = [_written(save) for save in message.saved if self._resumes(save.options)]
                return wire.encode(msgspec.to_builtins(message) | {"saved": saved})
        return wire.encode(message)

    def readable(self, encoded: bytes) -> bytes:
        """Version 1 refuses any message with a joiner in a name or a line, so it gets such emoji in parts."""
        return encoded if self.version > 1 else encoded.replace(JOINER.encode(), b"")

    def _resumes(self, options: TogetherOptions) -> bool:
        return self.plays(LINES_TOGETHER.game, LINES_TOGETHER.version_for(options))


def _written(value: TogetherView | wire.SavedGame) -> object:
    return msgspec.to_builtins(value) | {"options": write_options(LINES_TOGETHER.game, value.options)}


def own_games() -> dict[str, int]:
    return {game: rules.version for game, rules in RULES.items()}


def hello(name: str, password: str = "", token: str = "", watching: int = wire.LOBBY) -> wire.Hello:
    """It names the oldest version, which is all that a version 1 server looks at, and offers the newest."""
    return wire.Hello(wire.OLDEST_VERSION, name, password, token, watching, wire.VERSION, own_games())


def welcome(client: Dialect, name: str, token: str) -> wire.Welcome:
    return wire.Welcome(client.version, name, token, own_games() if client.version > 1 else UNSET)


def dialect_of(greeting: wire.Hello | wire.Welcome) -> Dialect:
    """That of the greeting's sender. A client that lists no games takes any."""
    version = greeting.version
    if isinstance(greeting, wire.Hello):
        version = min(max(version, greeting.up_to or 0), wire.VERSION)
    if version == 1:
        return Dialect()
    return Dialect(version, own_games() if greeting.games is UNSET else greeting.games)
