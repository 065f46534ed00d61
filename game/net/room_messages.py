"""The messages of the lobby, of chat, and of games of turns."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from game.ai.cast import rival_named
from game.ai.cast.phrases import Phrase
from game.core.record import Count, Record
from game.core.rules import Outcome
from game.net.fields import (
    LOBBY,
    MOST_WATCHERS,
    PEOPLE_A_PAGE,
    ROOMS_A_PAGE,
    Code,
    Games,
    Key,
    Message,
    Name,
    Page,
    Place,
    RoomNumber,
    Scope,
    Seat,
    Setup,
    Stage,
    Text,
    Whole,
    page_count,
)
from game.rules.catalogue import RULES
from game.table.table import Offer, Request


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
    private: bool = False
    """Whether its seats are by invitation. Anybody may watch."""
    fixed: bool = False
    """Whether it is a tournament's, which its players cannot change."""
    outcome: Outcome | None = None
    """Of a finished game for two. The winner is a place in `players`."""

    @property
    def needs_newer(self) -> bool:
        """Whether this Quadrille lacks the room's game, or that version of its rules."""
        return self.setup.game not in RULES or self.rules_version > RULES[self.setup.game].version

    @property
    def real_time(self) -> bool:
        return not self.needs_newer and RULES[self.setup.game].real_time

    @property
    def deserted(self) -> bool:
        people = [player for player in self.players if not rival_named(player.name)]
        return bool(people) and all(player.away for player in people)

    @property
    def full(self) -> bool:
        return len(self.players) >= self.capacity


class Person(Struct, frozen=True, omit_defaults=True):
    name: Name
    room: Place
    playing: bool = False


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
    """One page of the rooms, deserted ones last, and one of the people online, free ones first."""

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


class ClockState(Struct, frozen=True, omit_defaults=True):
    left_ms: tuple[Whole, Whole]
    running: Seat | None
    placing_ms: Whole | UnsetType = UNSET
    """While the players make their first moves together, the time left for that."""
    paused: bool = False
    """After a restart, until both players are back."""
    waits_ms: tuple[Whole, Whole] | UnsetType = UNSET
    """In a race, the time until the server moves for each seat. Both `left_ms` then run."""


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
    draws: Count | UnsetType = UNSET
    """In the series, if there have been any."""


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
    phrase: Phrase | UnsetType = UNSET
    """With a computer's line, whose text is then the English."""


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


RoomFromClient = Hello | Browse | Create | Enter | Leave | Start | Play | Ask | Answer | Chat
RoomFromServer = Welcome | Lobby | Where | State | Result | Said | Saving | Error | Bye
