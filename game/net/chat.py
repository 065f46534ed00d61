"""What has been said, for the chat panel."""

from collections import deque

from game.net.messages import Presence, Said, Scope, Where

_SCROLL_BACK = 500
_SCOPES: tuple[Scope, ...] = ("everyone", "room", "private")


def _members(where: Where) -> list[str]:
    players = where.room.players if where.room else ()
    return [*(player.name for player in players), *where.watchers]


class ChatLog:
    def __init__(self) -> None:
        self.muted: set[str] = set()
        """Names whose lines are neither listed nor counted. Change it freely."""
        self.unread: dict[Scope, int] = dict.fromkeys(_SCOPES, 0)
        """Set a count to 0 when its lines are on screen."""
        self._lines: dict[Scope, deque[Said | Presence]] = {
            scope: deque(maxlen=_SCROLL_BACK) for scope in _SCOPES
        }
        self._since_entering: deque[Said] = deque(maxlen=_SCROLL_BACK)

    def since_entering(self) -> list[Said]:
        """The lines of every channel since this room was entered, oldest first."""
        return [line for line in self._since_entering if line.sender not in self.muted]

    def lines(self, scope: Scope) -> list[Said]:
        """Oldest first, the player's own included. The operator's are among "everyone", with no sender."""
        return [line for line in self.with_comings(scope) if isinstance(line, Said)]

    def with_comings(self, scope: Scope) -> list[Said | Presence]:
        """The lines, and between them who came and went."""
        return [
            line
            for line in self._lines[scope]
            if (line.sender if isinstance(line, Said) else line.name) not in self.muted
        ]

    def note(self, news: Presence, scope: Scope) -> None:
        """Of one who keeps coming and going, only the last news stays."""
        lines = self._lines[scope]
        if len(lines) > 1 and all(
            isinstance(one, Presence) and one.name == news.name for one in (lines[-1], lines[-2])
        ):
            lines.pop()
            lines.pop()
        lines.append(news)

    def note_members(self, earlier: Where, where: Where) -> None:
        before, now = _members(earlier), _members(where)
        for name in before + now:
            if (name in before) != (name in now):
                self.note(Presence(name, name in now), "room")

    def add(self, line: Said, own: bool) -> bool:
        """Returns whether the line is to be shown."""
        if line.sender in self.muted:
            return False
        scope: Scope = "everyone" if line.scope == "server" else line.scope
        self._lines[scope].append(line)
        self._since_entering.append(line)
        self.unread[scope] += not own
        return True

    def change_room(self) -> None:
        self._lines["room"].clear()
        self._since_entering.clear()
        self.unread["room"] = 0
