"""Who hears a line of chat."""

from collections.abc import Callable, Iterable, Mapping

from game.core.errors import Refusal
from game.net import messages as wire
from game.net.text import CHAT_LENGTH, NAME_LENGTH, clean, name_key
from game.server.limits import Allowance, PlayerAllowances, Rate
from game.server.lobby import Lobby
from game.server.room import User


def _players_watched_by(user: User) -> list[User]:
    """Those who must get no advice. A team has no rival to wrong, so its watchers may talk to it."""
    room = user.room
    return room.players if room and not user.seated and room.stage == "playing" and room.capacity == 2 else []


class Chat:
    def __init__(
        self,
        users: Mapping[str, User],
        online: Iterable[User],
        lobby: Lobby,
        allowances: PlayerAllowances,
        rate: Rate,
        send: Callable[[User, bytes], None],
    ) -> None:
        """`users` are by `name_key`. `rate` is for all the lines to everyone together."""
        self._users, self._online, self._lobby, self._send = users, online, lobby, send
        self._allowances, self._to_everyone = allowances, Allowance(rate)

    def say(self, user: User, message: wire.Chat) -> None:
        """Raises `Refusal`."""
        text = clean(message.text)
        if not 0 < len(text) <= CHAT_LENGTH:
            raise Refusal("chat_too_long" if text else "chat_empty", str(CHAT_LENGTH))
        self._allowances.spend("chat", user.origin, user.name)
        spared = _players_watched_by(user)
        if message.scope == "private":
            other = self._users.get(name_key(message.to))
            if other is None or other.peer is None:
                raise Refusal("no_such_player", message.to[:NAME_LENGTH])
            if other in spared:
                raise Refusal("watchers_only", other.name)
            self._tell({user, other}, wire.Said("private", user.name, text, other.name))
        elif message.scope == "room" and user.room:
            self._tell(
                user.room.watchers if spared else user.room.members, wire.Said("room", user.name, text)
            )
        elif self._to_everyone.spend():
            hearers = self._lobby.viewers if message.scope == "room" else self._online
            self._tell(
                (hearer for hearer in hearers if hearer not in spared),
                wire.Said(message.scope, user.name, text),
            )
        else:
            raise Refusal("too_fast")

    def tell_everyone(self, line: wire.Said) -> None:
        self._tell(self._online, line)

    def _tell(self, users: Iterable[User], line: wire.Said) -> None:
        data = wire.encode(line)
        for user in users:
            self._send(user, data)
