"""The messages of a tournament. Its games are played in ordinary rooms."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.core.record import Count
from game.net.fields import Key, Message, Name, Place, Setup
from game.net.room_messages import RoomInfo, State

MOST_ENTRANTS = 64
MOST_ROUNDS = 16
LIVE_BOARDS = 12

Mark = Literal["none", "won", "drew", "lost", "walkover", "absent", "bye", "rest"]
"""One player's result in a round. A bye, in a Swiss, is a point; a rest, in a round robin, is none."""
Attendance = Literal["here", "away", "withdrawn"]
Phase = Literal["entries", "round", "break", "paused", "over"]
Round = Annotated[int, Meta(ge=0, le=MOST_ROUNDS)]
Points = Annotated[float, Meta(ge=0, le=MOST_ROUNDS**2)]


class Standing(Struct, frozen=True):
    name: Name
    place: Annotated[int, Meta(ge=1, le=MOST_ENTRANTS)]
    points: Points
    tie_break: Points
    marks: Annotated[tuple[Mark, ...], Meta(max_length=MOST_ROUNDS)]
    presence: Attendance


class Pairing(Struct, frozen=True):
    players: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=2)]
    """By seat. One alone sits the round out."""
    marks: Annotated[tuple[Mark, ...], Meta(max_length=2)]
    room: Place


class Tournament(Struct, frozen=True):
    id: Key
    setup: Setup
    stage: Phase
    swiss: bool
    round: Round
    rounds: Round
    takes_entries: bool
    standings: Annotated[tuple[Standing, ...], Meta(max_length=MOST_ENTRANTS)]
    pairings: Annotated[tuple[Pairing, ...], Meta(max_length=MOST_ENTRANTS)]

    def same_round(self, other: "Tournament | None") -> bool:
        """Whether the other's live boards are still those of this one."""
        return other is not None and (self.id, self.setup, self.round) == (other.id, other.setup, other.round)

    def standing_of(self, name: str) -> Standing | None:
        return next((standing for standing in self.standings if standing.name == name), None)

    def pairing_of(self, name: str) -> Pairing | None:
        return next((pairing for pairing in self.pairings if name in pairing.players), None)

    def plays_on(self, name: str) -> bool:
        standing = self.standing_of(name)
        return self.stage != "over" and standing is not None and standing.presence != "withdrawn"


# From the client.


class Register(Message, frozen=True):
    entered: bool = True


class Spectate(Message, frozen=True):
    """Asks for a `Board` whenever a game of the round changes."""

    on: bool = True


# From the server.


class Standings(Message, frozen=True):
    tournament: Tournament | None = None
    seconds: Count = 0
    """Until the break ends, or until those who are missing lose by default."""


class Board(Message, frozen=True):
    pairing: Annotated[int, Meta(ge=0, lt=LIVE_BOARDS)]
    room: RoomInfo
    state: State


TournamentFromClient = Register | Spectate
TournamentFromServer = Standings | Board
