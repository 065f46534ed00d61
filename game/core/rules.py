"""The one description of a game, from which the catalogue, the server and the client learn all about it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from game.core.record import Move
from game.core.rng import Rng

OptionsT = TypeVar("OptionsT", bound=Struct)
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT", bound=Struct)

DAILY = "daily "
"""With a date, the variant of a game that is dealt alike to everyone on that day."""
PUZZLE = "puzzle"
"""The variant of a position that is solved or not, and has no score."""
WAIT, TIME_UP = "wait", "time"
"""The moves that only the host of a race makes: for a seat that is too slow, and at the time limit."""


class Outcome(Struct, frozen=True):
    winner: int | None
    """None for a draw, and for a game that nobody can win."""
    reason: str


class Computer(NamedTuple):
    """A game's computer player."""

    module: str
    levels: tuple[str, ...]
    """From weakest to strongest."""
    warms_up: bool = False
    remembers: bool = False
    """Whether it is shown the opponent's earlier games."""
    paces: tuple[float, ...] = ()
    """In a race: the seconds that each level takes for a move, on average."""
    outside: str = ""
    """The module that takes over when an outside engine plays, if one can. Such games can be watched."""


class Rules(Protocol[OptionsT, StateT, ViewT]):
    """Pure functions over immutable states. What is not allowed raises `Refusal`.

    A game subclasses this, and overrides the members that have a default only where it differs.
    """

    game: str
    version: int = 1
    """The newest. It rises with a new option, and when the same record would give another game."""
    seats: int
    secret: bool = False
    """Whether seats hide things from each other. Such a game has no undo."""
    real_time: bool = False
    """Whether the world moves on by itself. The host then puts a tick before each move."""
    time_limit: int | None = None
    """The seconds that a race lasts: a game for two in which both seats are always to act."""
    computer: Computer | None = None
    options_type: type[OptionsT]
    """Every field has a default."""
    added_options: Mapping[str, int] = {}
    """The version that brought each later option. At its default it is not written, for older readers."""
    view_type: type[ViewT]
    """It has the field `options`."""

    @property
    def takes_back(self) -> bool:
        return not (self.secret or self.time_limit)

    def start(self, options: OptionsT, seed: int) -> StateT: ...

    def to_act(self, state: StateT) -> tuple[int, ...]:
        """The seats that may move now."""

    def apply(self, state: StateT, seat: int, move: str) -> StateT:
        """The state after a move by a seat that is to act."""

    def view(self, state: StateT, seat: int | None, over: bool) -> ViewT:
        """What a seat, or a watcher (None), may know. `over` is also true after a resignation."""

    def outcome(self, state: StateT) -> Outcome | None: ...

    def legal_moves(self, view: ViewT, seat: int) -> Iterable[str]:
        """Every move of a seat that is to act, once each. Lazy, since a fleet has trillions of layouts."""

    def random_move(self, view: ViewT, seat: int, rng: Rng) -> str:
        """One of the legal moves. A game that has too many to list draws one in its own way."""
        return rng.choice(list(self.legal_moves(view, seat)))

    def patience(self, state: StateT, seat: int) -> float:
        """In a race, the seconds after a seat's last move at which the host plays `WAIT` for it."""
        return math.inf

    def score(self, state: StateT) -> int | None:
        """The figure that best-score lists rank, if the game has one."""
        return None

    def variant(self, options: OptionsT) -> str:
        """The name under which games with these options are compared."""
        return ""

    def is_practice(self, options: OptionsT) -> bool:
        """Whether the game starts from a position of the player's choosing, and so earns nothing."""
        return False

    def unbeatable_levels(self, options: OptionsT) -> tuple[str, ...]:
        """The computer's levels that never lose with these options, and so are no rival to suggest."""
        return ()

    def version_for(self, options: OptionsT) -> int:
        """The version that a new record names: the lowest that can play these options."""
        plain, added = self.options_type(), self.added_options
        return max((added[key] for key in added if getattr(options, key) != getattr(plain, key)), default=1)

    def as_of(self, version: int) -> "Rules[OptionsT, StateT, ViewT]":
        """The rules that replay a record of this version. Versions that only add options share them."""
        return self

    def room_options(self, options: OptionsT) -> OptionsT:
        """The options as a server's room plays them, where the seats are drawn by lot."""
        return options

    def count_moves(self, options: OptionsT, moves: Sequence[Move]) -> int:
        """How many of a record's entries players call moves. An ending, such as a resignation, is counted."""
        return len(moves)

    def progress(self, state: StateT, moves: int) -> int:
        """The figure that the lobby shows for a game that has had this many moves."""
        return moves

    def check_view(
        self, view: ViewT, seat: int | None, to_act: tuple[int, ...], outcome: Outcome | None
    ) -> ViewT:
        """A server's view, made safe to draw; one that these rules cannot give raises `Refusal`.

        Nobody is to act in a game that is over. `outcome` is the rules' own, so None after a resignation.
        """
        return view


AnyRules = Rules[Any, Any, Any]
