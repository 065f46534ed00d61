"""Every message on the wire. docs/protocol.md describes them for the authors of other clients."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw, Struct

from game.core.record import Count, Record
from game.core.rules import Outcome
from game.net.text import CHAT_LENGTH, CLEAN_PATTERN, NAME_LENGTH
from game.table.table import Offer, Request

VERSION = 1
LOBBY = 0
LAST_ROOM = 9999
ROOMS_A_PAGE = 20
PEOPLE_A_PAGE = 40
MOST_WATCHERS = 50
CLIENT_MESSAGE_BYTES = 4096
SERVER_MESSAGE_BYTES = 65_536
PING_SECONDS = 3.0
PONG_SECONDS = 4.0

UNREADABLE = (msgspec.DecodeError, ValueError, RecursionError)
"""What decoding a message can raise."""

Name = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH, pattern=CLEAN_PATTERN)]
Text = Annotated[str, Meta(max_length=CHAT_LENGTH, pattern=CLEAN_PATTERN)]
Code = Annotated[str, Meta(pattern=r"\A[a-z_]{1,32}\Z")]
Key = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16,64}\Z")]
RoomNumber = Annotated[int, Meta(ge=1, le=LAST_ROOM)]
Place = Annotated[int, Meta(ge=LOBBY, le=LAST_ROOM)]
Page = Annotated[int, Meta(ge=0, le=9999)]
Seat = Annotated[int, Meta(ge=0, le=1)]
Whole = Annotated[int, Meta(ge=0, lt=1 << 53)]
Stage = Literal["waiting", "playing", "over"]
Scope = Literal["room", "everyone", "private"]


class TimeControl(Struct, frozen=True):
    seconds: Annotated[int, Meta(ge=1, le=10_800)]
    increment: Annotated[int, Meta(ge=0, le=180)] = 0


class Setup(Struct, frozen=True):
    """What a room plays."""

    game: str = "gomoku"
    options: dict[str, Any] = {}
    clock: TimeControl | None = None


class Member(Struct, frozen=True):
    name: Name
    ready: bool = False
    """Has pressed Start."""
    away: bool = False


class RoomInfo(Struct, frozen=True):
    number: RoomNumber
    setup: Setup
    stage: Stage
    players: Annotated[tuple[Member, ...], Meta(max_length=8)]
    capacity: Annotated[int, Meta(ge=1, le=8)]
    watchers: Annotated[int, Meta(ge=0, le=MOST_WATCHERS)]
    progress: Count
    """The moves made; in Sea Battle, the shots."""

    @property
    def full(self) -> bool:
        return len(self.players) >= self.capacity


class Person(Struct, frozen=True):
    name: Name
    room: Place


class Message(Struct, frozen=True, tag=str.lower):
    """Its JSON has the class's name, in lower case, as "type"."""


# From the client.


class Hello(Message, frozen=True):
    version: int
    name: str
    password: str = ""
    token: str = ""
    watching: Place = LOBBY
    """The room that a returning watcher was in."""


class Browse(Message, frozen=True):
    rooms_page: Page = 0
    people_page: Page = 0


class Create(Message, frozen=True):
    setup: Setup


class Enter(Message, frozen=True):
    room: RoomNumber
    watch: bool = False
    setup: Setup = Setup()
    """Counts only if the number is unused."""


class Leave(Message, frozen=True):
    pass


class Start(Message, frozen=True):
    ready: bool = True


class Play(Message, frozen=True):
    move: str
    revision: Whole


class Ask(Message, frozen=True):
    request: Request
    revision: Whole


class Answer(Message, frozen=True):
    request: Request
    accept: bool
    revision: Whole


class Chat(Message, frozen=True):
    text: str
    scope: Scope = "room"
    to: str = ""


# From the server.


class Welcome(Message, frozen=True):
    version: int
    name: Name
    token: Key


class Lobby(Message, frozen=True):
    """One page of the rooms, by number, and one of the people online, by arrival."""

    rooms: Annotated[tuple[RoomInfo, ...], Meta(max_length=ROOMS_A_PAGE)] = ()
    rooms_page: Page = 0
    room_count: Count = 0
    people: Annotated[tuple[Person, ...], Meta(max_length=PEOPLE_A_PAGE)] = ()
    people_page: Page = 0
    people_count: Count = 0

    @property
    def rooms_pages(self) -> int:
        return page_count(self.room_count, ROOMS_A_PAGE)

    @property
    def people_pages(self) -> int:
        return page_count(self.people_count, PEOPLE_A_PAGE)


class Where(Message, frozen=True):
    room: RoomInfo | None = None
    """None in the lobby."""
    seated: bool = False
    watchers: Annotated[tuple[Name, ...], Meta(max_length=MOST_WATCHERS)] = ()


class ClockState(Struct, frozen=True):
    left_ms: tuple[Whole, Whole]
    running: Seat | None


class Absence(Struct, frozen=True):
    seat: Seat
    claim_in: Count
    """Seconds, rounded up."""


class State(Message, frozen=True):
    """A two-seat game, as one seat or a watcher may know it."""

    sitting: Whole
    """The same for a game and its rematches."""
    revision: Whole
    cause: Literal["start", "move", "undo", "refresh"]
    seat: Seat | None
    view: Raw
    to_act: Annotated[tuple[Seat, ...], Meta(max_length=2)]
    outcome: Outcome | None
    players: tuple[Name, Name]
    series: tuple[Count, Count]
    allowed: tuple[Request, ...]
    clock: ClockState | None = None
    offer: Offer | None = None
    away: Annotated[tuple[Absence, ...], Meta(max_length=2)] = ()
    game_id: Key | None = None
    """Once the game is over."""


class Result(Message, frozen=True):
    game_id: Key
    seat: Seat
    record: Record


class Said(Message, frozen=True):
    scope: Literal["room", "everyone", "private", "server"]
    sender: Name | None
    """None for the server's operator."""
    text: Text
    to: Name | None = None


class Error(Message, frozen=True):
    code: Code
    detail: Text = ""
    about: Code | None = None
    """The type of the message that was refused."""


class Bye(Message, frozen=True):
    code: Code
    detail: Text = ""


FromClient = Hello | Browse | Create | Enter | Leave | Start | Play | Ask | Answer | Chat
FromServer = Welcome | Lobby | Where | State | Result | Said | Error | Bye

encode = msgspec.json.Encoder().encode
from_client: msgspec.json.Decoder[FromClient] = msgspec.json.Decoder(FromClient)
from_server: msgspec.json.Decoder[FromServer] = msgspec.json.Decoder(FromServer)


class _Greeting(Struct):
    type: Literal["hello", "welcome"]
    version: int


def greeting_version(data: bytes | str) -> int | None:
    """The version in a hello or a welcome, whatever else a later version puts there."""
    try:
        return msgspec.json.decode(data, type=_Greeting).version
    except UNREADABLE:
        return None


def page_count(items: int, size: int) -> int:
    return max(1, -(-items // size))
