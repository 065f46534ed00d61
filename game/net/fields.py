"""The limits and the types of fields that every family of messages shares."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from game.net.text import CHAT_LENGTH, CLEAN_PATTERN, NAME_LENGTH
from game.rules.catalogue import DEFAULT_GAME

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


class Message(Struct, frozen=True, tag=str.lower):
    """Its JSON has the class's name, in lower case, as "type"."""


def page_count(items: int, size: int) -> int:
    return max(1, -(-items // size))
