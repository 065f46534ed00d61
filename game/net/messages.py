"""Every message on the wire. docs/protocol.md describes them for the authors of other clients."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from game.core.record import Count, Record
from game.core.rules import Outcome
from game.net.text import CHAT_LENGTH, CLEAN_PATTERN, NAME_LENGTH
from game.rules.catalogue import DEFAULT_GAME, RULES
from game.rules.lines_together import Agent, Ball, News, Roll, TogetherOptions, TogetherView
from game.rules.lines_together.commands import MOST_COMMANDS
from game.rules.lines_together.sight import NextColours, Score
from game.rules.lines_together.world import Seat as TeamSeat
from game.table.table import Offer, Request

OLDEST_VERSION, VERSION = 1, 2
VERSIONS = range(OLDEST_VERSION, VERSION + 1)
LOBBY = 0
LAST_ROOM = 9999
ROOMS_A_PAGE = 20
PEOPLE_A_PAGE = 40
MOST_WATCHERS = 50
SAVES_LISTED = 20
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
Moment = Annotated[int, Meta(ge=0, lt=1 << 33)]
"""Seconds since the epoch."""
Names = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=8)]
Games = Annotated[dict[str, int], Meta(max_length=100)]
"""The newest version of each game's rules."""
Stage = Literal["waiting", "playing", "over"]
Scope = Literal["room", "everyone", "private"]


class TimeControl(Struct, frozen=True):
    seconds: Annotated[int, Meta(ge=1, le=10_800)]
    increment: Annotated[int, Meta(ge=0, le=180)] = 0


class Setup(Struct, frozen=True):
    """What a room plays."""

    game: str = DEFAULT_GAME
    options: dict[str, Any] = {}
    clock: TimeControl | None = None


class Member(Struct, frozen=True):
    name: Name
    ready: bool = False
    """Has pressed Start."""
    away: bool = False


class RoomInfo(Struct, frozen=True, omit_defaults=True):
    number: RoomNumber
    setup: Setup
    stage: Stage
    players: Annotated[tuple[Member, ...], Meta(max_length=8)]
    capacity: Annotated[int, Meta(ge=1, le=8)]
    watchers: Annotated[int, Meta(ge=0, le=MOST_WATCHERS)]
    progress: Count
    """The figure that the game's rules give, such as the moves made or a team's score."""
    rules_version: Annotated[int, Meta(ge=1)] = 1

    @property
    def needs_newer(self) -> bool:
        """Whether this Quadrille lacks the room's game, or that version of its rules."""
        return self.setup.game not in RULES or self.rules_version > RULES[self.setup.game].version

    @property
    def real_time(self) -> bool:
        return not self.needs_newer and RULES[self.setup.game].real_time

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
    up_to: int | UnsetType = UNSET
    """The newest version that the client speaks, if that is not `version`."""
    games: Games | UnsetType = UNSET


class Browse(Message, frozen=True):
    rooms_page: Page = 0
    people_page: Page = 0


class Create(Message, frozen=True):
    setup: Setup


class Enter(Message, frozen=True):
    room: RoomNumber
    watch: bool = False
    setup: Setup = Setup()
    """For a new room, if there is none with this number."""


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
    games: Games | UnsetType = UNSET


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
    """Identifies a series: it is the same for a game and its rematches."""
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
    """Set once the game is over."""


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


class Saving(Message, frozen=True):
    """Whether the server's file is taking the moves. It does until this says otherwise."""

    works: bool


class Error(Message, frozen=True):
    code: Code
    detail: Text = ""
    about: Code | None = None
    """The type of the message that was refused."""


class Bye(Message, frozen=True):
    code: Code
    detail: Text = ""


# Lines Together, from the client.


class Act(Message, frozen=True):
    command: Annotated[str, Meta(max_length=20)]
    serial: Whole


class Follow(Message, frozen=True):
    seat: TeamSeat


class Save(Message, frozen=True):
    pass


class Inquire(Message, frozen=True):
    """Answered with `Teams`."""


class Resume(Message, frozen=True):
    id: Key


class Fetch(Message, frozen=True):
    game_id: Key
    start: Count = 0


# Lines Together, from the server.


class World(Message, frozen=True):
    game_id: Key
    lineage: Key
    """The same for a game and all that are resumed from its saves."""
    seat: TeamSeat | None
    view: TogetherView
    done: Whole
    """The serial of the client's last `Act` that the view holds."""
    outcome: Outcome | None
    away: Annotated[tuple[TeamSeat, ...], Meta(max_length=8)]


class Change(Message, frozen=True, omit_defaults=True):
    """Only what differs from the last view."""

    done: Whole | UnsetType = UNSET
    places: dict[str, Annotated[str, Meta(pattern=r"\A[?.1-7a-g]\Z")]] = {}
    agents: tuple[Agent, ...] = ()
    news: tuple[News, ...] = ()
    eye: TeamSeat | UnsetType | None = UNSET
    score: Score | UnsetType = UNSET
    next_colours: NextColours | UnsetType = UNSET
    active: Ball | UnsetType | None = UNSET
    roll: Roll | UnsetType | None = UNSET


class Saved(Message, frozen=True):
    name: Name
    """Who has saved the room's game."""


class SavedGame(Struct, frozen=True):
    id: Key
    names: Names
    score: Score
    when: Moment
    options: TogetherOptions
    automatic: bool
    """Made when the last player left."""


class TeamScore(Struct, frozen=True):
    lineage: Key
    names: Names
    points: Score
    when: Moment


class Teams(Message, frozen=True):
    saved: Annotated[tuple[SavedGame, ...], Meta(max_length=SAVES_LISTED)] = ()
    scores: dict[str, Annotated[list[TeamScore], Meta(max_length=10)]] = {}
    """The top ten of each variant."""


class Part(Message, frozen=True):
    game_id: Key
    start: Count
    total: Annotated[int, Meta(ge=1, le=MOST_COMMANDS)]
    record: Record
    """Its moves are only those from `start` on that fit in one message."""


_TeamFromClient = Act | Follow | Save | Inquire | Resume | Fetch
_TeamFromServer = World | Change | Saved | Teams | Part
FromClient = Hello | Browse | Create | Enter | Leave | Start | Play | Ask | Answer | Chat | _TeamFromClient
FromServer = Welcome | Lobby | Where | State | Result | Said | Saving | Error | Bye | _TeamFromServer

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
