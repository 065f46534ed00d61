"""The messages for finding a rival: challenges, invitations and the quick game. All are of version 2."""

from typing import Annotated

from msgspec import Meta, Struct

from game.core.record import Record
from game.net.fields import LOBBY, Key, Message, Name, Place, Setup

MOST_CHALLENGES = 8
"""That one player may have sent, and as many received."""


# From the client.


class Challenge(Message, frozen=True):
    to: str
    setup: Setup | None = None
    """None invites to the sender's room."""


class Withdraw(Message, frozen=True):
    to: str


class Reply(Message, frozen=True):
    to: str
    accept: bool


class Quick(Message, frozen=True):
    """Sit down with somebody who is waiting, or else wait in a new room with this setup."""

    setup: Setup


class Arrange(Message, frozen=True):
    """Change the sender's room. What is None stays."""

    setup: Setup | None = None
    private: bool | None = None


# From the server.


class Invitation(Struct, frozen=True):
    name: Name
    """The other person."""
    setup: Setup
    room: Place = LOBBY
    """`LOBBY` for a challenge, whose room opens when it is accepted."""


class Challenges(Message, frozen=True):
    """All that wait for an answer, oldest first."""

    received: Annotated[tuple[Invitation, ...], Meta(max_length=MOST_CHALLENGES)] = ()
    sent: Annotated[tuple[Invitation, ...], Meta(max_length=MOST_CHALLENGES)] = ()


class Presence(Message, frozen=True):
    """Somebody has come or gone."""

    name: Name
    here: bool


class Watched(Message, frozen=True):
    """A finished game, for its watchers."""

    game_id: Key
    record: Record


LobbyFromClient = Challenge | Withdraw | Reply | Quick | Arrange
LobbyFromServer = Challenges | Presence | Watched
