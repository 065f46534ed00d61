"""The contract that every game's rules keep."""

from typing import Any, Protocol, TypeVar

from msgspec import Struct

OptionsT = TypeVar("OptionsT", bound=Struct)
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT", bound=Struct)

DAILY = "daily "
"""With a date, the variant of a game that is dealt alike to everyone on that day."""


class Outcome(Struct, frozen=True):
    winner: int | None
    """None for a draw, and for a game that nobody can win."""
    reason: str


class Rules(Protocol[OptionsT, StateT, ViewT]):
    """Pure functions over immutable states. What is not allowed raises `Refusal`."""

    game: str
    version: int
    """Rises when the same options, seed and moves would give another game."""
    seats: int
    secret: bool
    """Whether seats hide things from each other. Such a game has no undo."""
    options_type: type[OptionsT]
    view_type: type[ViewT]

    def start(self, options: OptionsT, seed: int) -> StateT: ...

    def to_act(self, state: StateT) -> tuple[int, ...]:
        """The seats that may move now."""

    def apply(self, state: StateT, seat: int, move: str) -> StateT:
        """The state after a move by a seat that is to act."""

    def view(self, state: StateT, seat: int | None, over: bool) -> ViewT:
        """What a seat, or a watcher (None), may know. `over` is also true after a resignation."""

    def outcome(self, state: StateT) -> Outcome | None: ...

    def score(self, state: StateT) -> int | None:
        """The figure that best-score lists rank, if the game has one."""

    def variant(self, options: OptionsT) -> str:
        """The name under which games with these options are compared."""


AnyRules = Rules[Any, Any, Any]
