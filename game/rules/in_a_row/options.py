"""The board, the rule and the start of a game."""

from typing import Literal, NamedTuple

from msgspec import Struct, structs

from game.core.colour import Colour, Stone
from game.core.grid import Grid
from game.rules.in_a_row.openings import OpeningName

Rule = Literal["freestyle", "standard", "renju"]

LARGEST_SIDE = 30


class Variant(NamedTuple):
    exact: tuple[bool, bool] = (False, False)
    """For the colour that starts and for the other: whether too long a line fails to win."""
    fouls: bool = False
    """Whether the colour that starts has forbidden points."""


VARIANTS: dict[Rule, Variant] = {
    "freestyle": Variant(),
    "standard": Variant(exact=(True, True)),
    "renju": Variant(exact=(True, False), fouls=True),
}


class SetUp(Struct, frozen=True):
    """Stones that were put on the board before the first move, and whose move that is."""

    stones: tuple[Stone, ...]
    turn: Colour


class RowOptions(Struct, frozen=True, forbid_unknown_fields=True):
    width: int = 15
    height: int = 15
    length: int = 5
    rule: Rule = "freestyle"
    first: Literal[0, 1] = 0
    """The colour that starts."""
    opening: OpeningName = "free"
    set_up: SetUp | None = None

    @property
    def plain(self) -> "RowOptions":
        """The same board and rule, from an empty board and with no opening rule."""
        return structs.replace(self, opening="free", set_up=None)

    @property
    def allows_passes(self) -> bool:
        return self.opening != "free"

    @property
    def grid(self) -> Grid:
        return Grid(self.width, self.height, rows_from_bottom=True)

    def side_of(self, colour: int) -> int:
        """As the searches count: 0 for the colour that starts, whichever it is."""
        return colour ^ self.first

    def has_fouls(self, colour: Colour) -> bool:
        return VARIANTS[self.rule].fouls and colour == self.first

    def needs_exact_length(self, seat: int) -> bool:
        """Takes a colour, which is also the seat until a swap."""
        return VARIANTS[self.rule].exact[self.side_of(seat)]

    def seat_of_move(self, index: int) -> int:
        """Kept for older programs. It knows no swap, pass or set-up, as `RowPosition` does."""
        return (self.first + index) % 2
