"""A connection to a server, for a frame loop: call `poll` every frame, then draw from the attributes.

    client = Client(parse_address(typed), "Tom", store.folder)
    for event in client.poll():
        match event:
            case Changed("table") if client.table: ...  # open the game's scene on client.table
            case Changed(): ...  # redraw
            case Said(): ...  # a chat line; it is in client.chat already
            case Refused(code): ...  # any code, not only those in docs/developers/protocol.md
            case Finished(game_id, record): store.library.save(game_id, record, replay(record))

Nothing here waits for the network, and the attributes change only inside `poll` (or a table's).
"""

import ssl
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from game.ai.cast import Rival
from game.core.errors import Refusal
from game.net import messages as wire
from game.net.address import Address
from game.net.chat import ChatLog
from game.net.dialect import Dialect, dialect_of
from game.net.link import Heard, Link, Status
from game.net.messages import Said, Saved, Setup, TimeControl
from game.net.remote import Finished, RemoteTable, finished_game, library_id
from game.net.remote_team import RemoteTeamTable
from game.net.text import CHAT_LENGTH, NAME_LENGTH, PASSWORD_LENGTH, clean, clean_name
from game.net.tournament_news import TournamentNews
from game.rules.catalogue import version_for, write_options
from game.storage.servers import ServerBook
from game.table.table import Refused

__all__ = [
    "Changed",
    "Client",
    "Event",
    "Finished",
    "Refused",
    "Said",
    "Saved",
    "Setup",
    "Status",
    "TimeControl",
    "setup_of",
]

DEFAULT_NAME = "Tom"
_MESSAGES_A_POLL = 200


class Changed(NamedTuple):
    what: Literal["status", "lobby", "room", "table", "teams", "challenges", "tournament", "chat", "saving"]
    """The attribute of the client that has a new value."""


Event = Changed | Said | Saved | Refused | Finished


def setup_of(game: str, options: msgspec.Struct, clock: TimeControl | None = None) -> Setup:
    """The way back is `read_options(setup.game, setup.options)`."""
    return Setup(game, write_options(game, options), clock)


class Client:
    def __init__(
        self, address: Address, name: str, folder: Path, password: str = "", tls: ssl.SSLContext | None = None
    ) -> None:
        """Starts connecting. A seat that this name left on this server is taken again."""
        self.address = address
        self.name = self._asked_name = clean(name, NAME_LENGTH) if clean_name(name) else DEFAULT_NAME
        """Once connected, as the server gave it."""
        self.status = Status("trying")
        self.server = Dialect()
        """Once connected, the games and the versions that the server has."""
        self.saving = True
        """False while the server says that it cannot keep the moves."""
        self.lobby = wire.Lobby()
        """Kept current in the lobby and (version 2) a waiting room; elsewhere, as of the last `browse`."""
        self.room: wire.RoomInfo | None = None
        """Where the player is; None in the lobby. Its `progress` is current only in the lobby's list."""
        self.seated = False
        self.watchers: tuple[str, ...] = ()
        self.table: RemoteTable | RemoteTeamTable | None = None
        """The room's game. None once its players part; the old table keeps the last position."""
        self.teams = wire.Teams()
        """The server's saved games and top tens of Lines Together, as of the last `inquire`."""
        self.challenges = wire.Challenges()
        self.tournament_news = TournamentNews(self._send, self._tell)
        self.resuming = ""
        """The id of the save that the server is replaying for this player, which can take seconds."""
        self.chat = ChatLog()
        self._book, self._password, self._tls = ServerBook(folder), password, tls
        self._events: deque[Event] = deque(maxlen=10_000)
        self._finished: Finished | None = None
        self._pages = wire.Browse()
        self._link = self._connect()

    def poll(self) -> list[Event]:
        """What has happened since the last call, in order."""
        self._pump()
        events = list(self._events)
        self._events.clear()
        return events

    def retry(self, password: str | None = None) -> None:
        """After a failure, try again."""
        if self.status.state == "failed":
            self._password = self._password if password is None else password
            self._link = self._connect()
            self._set_status(Status("trying"))

    def browse(self, rooms_page: int = 0, people_page: int = 0) -> None:
        """Turn the lobby's pages, counted from 0."""
        self._pages = wire.Browse(max(0, rooms_page), max(0, people_page))
        self._tell(self._pages)

    def create(self, setup: Setup) -> None:
        """Sit down in a new room with the lowest free number."""
        if self._server_has(setup):
            self._tell(wire.Create(setup))

    def enter(self, number: int, setup: Setup | None = None, watch: bool = False) -> None:
        """An unused number makes a room with `setup`, or the default one. On `room_full`, offer to watch."""
        if number == wire.LOBBY:
            self.leave()
        elif not 0 < number <= wire.LAST_ROOM:
            self._events.append(Refused("bad_room_number", str(wire.LAST_ROOM)))
        elif setup is None or self._server_has(setup):
            self._tell(wire.Enter(number, watch, setup or Setup()))

    def ask(self, message: wire.LobbyFromClient) -> None:
        """A challenge, a reply, a quick game or a change of the room. A version 1 server has none."""
        setup = getattr(message, "setup", None)
        if self.server.version < 2:
            self._events.append(Refused("older_server"))
        elif setup is None or self._server_has(setup):
            self._tell(message)

    def inquire(self) -> None:
        """Ask for `teams`."""
        self._send(wire.Inquire())

    def resume(self, save_id: str) -> None:
        """Sit down in a new room that goes on with one of `teams.saved`."""
        if not self.resuming:
            self.resuming = save_id if self.status.state == "connected" else ""
            self._tell(wire.Resume(save_id))

    def start(self, ready: bool = True) -> None:
        """Press Start, or take that back."""
        self._tell(wire.Start(ready))

    @property
    def seats_computers(self) -> bool:
        return self.server.version > 1

    def invite(self, rival: Rival) -> None:
        """Give a free seat of the room to one of the cast."""
        self._tell(wire.Invite(rival))

    def dismiss(self, rival: Rival) -> None:
        self._tell(wire.Dismiss(rival))

    def leave(self) -> None:
        """Go to the lobby. This loses a running game, so ask first."""
        self._tell(wire.Leave())

    def say(self, text: str, scope: wire.Scope = "room", to: str = "") -> None:
        """The line comes back as `Said`. `to` is a name, for "private"."""
        if len(text := clean(text)) > CHAT_LENGTH:
            self._events.append(Refused("chat_too_long", str(CHAT_LENGTH)))
        elif text:
            self._tell(wire.Chat(text, scope, clean(to, NAME_LENGTH)))

    def close(self) -> None:
        """Disconnect. To the server this is a drop, and a seat is held."""
        self._link.close()
        self._link.inbox.clear()
        self._set_status(Status("closed"))

    def _connect(self) -> Link:
        password = self._password[:PASSWORD_LENGTH].encode("utf-8", "replace").decode()
        return Link(self.address, self._asked_name, password, self._book, self._tls)

    def _server_has(self, setup: Setup) -> bool:
        """Refuses what an older server would only call unknown. Other faults are the server's to name."""
        with suppress(Refusal):
            version = version_for(setup.game, setup.options)
            if self.status.state == "connected" and not self.server.plays(setup.game, version):
                self._events.append(Refused("older_server"))
                return False
        return True

    def _set_saving(self, saving: bool) -> None:
        if saving != self.saving:
            self.saving = saving
            self._events.append(Changed("saving"))

    def _send(self, message: wire.FromClient) -> bool:
        if connected := self.status.state == "connected":
            self._link.send(message)
        return connected

    def _tell(self, message: wire.FromClient) -> None:
        if not self._send(message):
            self._events.append(Refused("offline"))

    def _pump(self) -> None:
        inbox = self._link.inbox
        for _ in range(0 if self.status.state == "closed" else min(len(inbox), _MESSAGES_A_POLL)):
            item = inbox.popleft()
            if isinstance(item, Status):
                self._set_status(item)
            else:
                self._hear(item)

    def _set_status(self, status: Status) -> None:
        if status != self.status:
            self.status, self.resuming = status, ""
            self._events.append(Changed("status"))
        if status.state != "connected" and self.table:
            self.table.interrupt()
        if status.state != "connected":
            self.challenges = wire.Challenges()
            self.tournament_news.interrupt()
        if status.state in ("failed", "closed"):
            self._move(wire.Where())

    def _hear(self, heard: Heard) -> None:
        match message := heard.message:
            case wire.Welcome():
                self.name, self.server = message.name, dialect_of(message)
                self._set_saving(True)
                self.tournament_news.tournament = None  # If there is one, it is told before `Where`.
            case wire.Saving():
                self._set_saving(message.works)
            case wire.Where():
                self._move(message)
                # Only now, so that a returning player never sees the lobby flash by.
                if self.status.state != "connected":
                    self._set_status(Status("connected"))
                    self.tournament_news.resume()
                    if self._pages != wire.Browse():
                        self._send(self._pages)
            case wire.Lobby():
                self.lobby = message
                self._events.append(Changed("lobby"))
            case wire.State() if self.room:
                if not (isinstance(self.table, RemoteTable) and self.table.continues(self.room, message)):
                    self._set_table(RemoteTable(self.room, message, self._send, self._pump))
                assert isinstance(self.table, RemoteTable)
                ours = self._finished and self._finished.id == library_id(message.game_id, message.seat)
                self.table.show(message, heard.view, heard.at, self._finished if ours else None)
            case wire.Watched():
                self._finished = finished_game(message.game_id, None, message.record)
            case wire.Challenges():
                self.challenges = message
                self._events.append(Changed("challenges"))
            case wire.Standings() | wire.Board():
                self.tournament_news.hear(message, heard.view, heard.at)
                self._events.append(Changed("tournament"))
            case wire.Presence():
                self.chat.note(message, "everyone")
                self._events.append(Changed("chat"))
            case wire.Result():
                self._finish(message)
            case wire.World() | wire.Change() | wire.Part():
                self._hear_team(message, heard)
            case wire.Teams():
                self.teams = message
                self._events.append(Changed("teams"))
            case Saved():
                self._events.append(message)
            case Said():
                if self.chat.add(message, own=message.sender == self.name):
                    self._events.append(message)
            case wire.Error():
                if message.about == "resume":
                    self.resuming = ""
                if self.table and message.about in ("play", "ask", "answer", "act", "follow", "save"):
                    self.table.refuse(Refused(message.code, message.detail))
                else:
                    self._events.append(Refused(message.code, message.detail))

    def _hear_team(self, message: wire.World | wire.Change | wire.Part, heard: Heard) -> None:
        if not isinstance(table := self.table, RemoteTeamTable):
            if isinstance(message, wire.World):
                self._set_table(RemoteTeamTable(message, self._send, self._pump))
        elif isinstance(message, wire.World):
            table.show(message)
        elif isinstance(message, wire.Change):
            table.change(message, heard.view)
        elif finished := table.collect(message, heard.view):
            self._events.append(finished)

    def _move(self, where: wire.Where) -> None:
        room = where.room
        moved = (room and room.number) != (self.room and self.room.number)
        if moved:
            self.resuming = ""
            self.chat.change_room()
        elif room and self.room:
            self.chat.note_members(wire.Where(self.room, self.seated, self.watchers), where)
        if (room, where.seated, where.watchers) != (self.room, self.seated, self.watchers):
            self.room, self.seated, self.watchers = room, where.seated, where.watchers
            self._events.append(Changed("room"))
        if self.table and (moved or room is None or room.stage == "waiting"):
            self._set_table(None)

    def _set_table(self, table: RemoteTable | RemoteTeamTable | None) -> None:
        if self.table:
            self.table.end()
        self.table = table
        self._events.append(Changed("table"))

    def _finish(self, result: wire.Result) -> None:
        if not self._finished or self._finished.id != library_id(result.game_id, result.seat):
            self._finished = finished_game(result.game_id, result.seat, result.record)
            self._events.append(self._finished)
