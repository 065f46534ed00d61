"""A game as data. Saving, replay and recovery all mean applying a record's moves."""

from typing import Annotated, Any, NamedTuple

from msgspec import UNSET, Meta, Struct, UnsetType

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Milliseconds = Annotated[int, Meta(ge=0, le=10**9)]


class Move(NamedTuple):
    seat: int
    text: str


class Player(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    level: str | None = None
    """A computer player's level; None for a person."""
    remote: bool = False
    """A person who played from another machine."""


class Timing(Struct, frozen=True):
    """The clocks of a game for two on this machine."""

    seconds: Annotated[int, Meta(ge=1, le=10_800)]
    increment: Annotated[int, Meta(ge=0, le=180)] = 0
    left_ms: tuple[Milliseconds, Milliseconds] | None = None
    """By seat, at the last save. None before the first."""


class Record(Struct, frozen=True, kw_only=True):
    game: str
    rules_version: int
    options: dict[str, Any]
    seed: int
    players: tuple[Player, ...]
    moves: tuple[Move, ...] = ()
    undone: tuple[Move, ...] = ()
    """Moves that redo would bring back, in playing order."""
    take_back_limit: Count | None = None
    """How many take-backs are allowed in a row; None for any number."""
    taken_back: Count = 0
    """How many there have been since the last move."""
    used_undo: bool = False
    used_hint: bool = False
    hinted: tuple[Count, ...] | UnsetType = UNSET
    """Which moves, counted from 0, were made as a hint advised."""
    series: tuple[Count, ...] = ()
    """Each seat's wins in the rematches before this game."""
    draws: Count | UnsetType = UNSET
    """How many of those rematches were drawn, if any."""
    given: Count | UnsetType = UNSET
    """For practice from another game's position: how many of the moves were not these players' own."""
    clock: Timing | UnsetType = UNSET
    stopped_at: Count | UnsetType = UNSET
    """After how many moves a lone player ended the game. Not a move, which older readers would refuse."""
