"""The messages of Lines Together."""

# ruff: noqa: RUF012 - msgspec copies an empty default, but ruff cannot see that `Message` is a Struct.

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from game.core.record import Count, Record
from game.core.rules import Outcome
from game.net.fields import SAVES_LISTED, Key, Message, Moment, Name, Names, Whole
from game.rules.lines_together import Agent, Ball, News, Roll, TogetherOptions, TogetherView
from game.rules.lines_together.commands import MOST_COMMANDS
from game.rules.lines_together.sight import NextColours, Score
from game.rules.lines_together.world import Seat as TeamSeat

# From the client.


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


# From the server.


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


TeamFromClient = Act | Follow | Save | Inquire | Resume | Fetch
TeamFromServer = World | Change | Saved | Teams | Part
