"""Which stones are where and whose, as the rules keep it and as a seat sees it."""

from bisect import bisect_right
from dataclasses import dataclass

from msgspec import Struct, field, structs

from game.core.colour import Colour, Stone
from game.core.errors import Refusal
from game.core.grid import Cell
from game.core.rules import Outcome
from game.rules import renju
from game.rules.in_a_row.openings import OPENINGS, Opening, Step
from game.rules.in_a_row.options import RowOptions, SetUp


def _sent_even_if_empty() -> tuple[()]:
    """A view leaves out its defaults, but not those that a function makes. Release 1's fields use this."""
    return ()


class _Moves(Struct, frozen=True, omit_defaults=True):
    options: RowOptions
    moves: tuple[Cell, ...] = field(default_factory=_sent_even_if_empty)
    """Where stones were played, in order."""


class RowPosition(_Moves, frozen=True, kw_only=True):
    """Says which stones are whose, who is to move, and which seat has which colour. Nothing else may."""

    set_up: SetUp | None = None
    passes: tuple[int, ...] = ()
    """For each pass, how many of the moves came before it."""
    swapped: bool = False
    """Whether seat 1 has Black."""
    opening: Opening | None = None

    @property
    def step(self) -> Step | None:
        """What the opening rule asks for next. None once play is free."""
        return self.opening.step if self.opening else None

    def step_after(self, *moves: str) -> Step | None:
        """What it would ask after these moves. Where a stone goes makes no difference, so "" will do."""
        past = self.opening.moves if self.opening else ()
        return OPENINGS[self.options.opening].step_after((*past, *moves))

    @property
    def opening_stones(self) -> int:
        """How many of the moves an opening rule put there. They are no side's tries to win."""
        return self.opening.stones if self.opening else 0

    @property
    def just_passed(self) -> bool:
        return self.passes[-1:] == (len(self.moves),)

    def colour_of_move(self, index: int) -> Colour:
        first = self.set_up.turn if self.set_up else self.options.first
        return Colour((first + index + bisect_right(self.passes, index)) % 2)

    @property
    def history(self) -> list[Stone]:
        """The moves, with their colours."""
        return [Stone(cell, self.colour_of_move(index)) for index, cell in enumerate(self.moves)]

    @property
    def turns(self) -> list[Cell | None]:
        """The moves, and None for each pass among them."""
        turns: list[Cell | None] = list(self.moves)
        for count in reversed(self.passes):
            turns.insert(count, None)
        return turns

    @property
    def stones(self) -> dict[Cell, Colour]:
        """All that are on the board, oldest first."""
        return dict((*(self.set_up.stones if self.set_up else ()), *self.history))

    @property
    def board(self) -> bytes:
        """As `RowState` has it."""
        grid, board = self.options.grid, bytearray(self.options.width * self.options.height)
        for cell, colour in self.stones.items():
            board[grid.offset(cell)] = colour + 1
        return bytes(board)

    @property
    def turn(self) -> Colour:
        return self.colour_of_move(len(self.moves))

    @property
    def to_move(self) -> int:
        """The seat whose turn it is. In an opening it may put down the other colour's stones."""
        return self.seat_of(self.step.by if self.step else self.turn)

    def seat_of(self, colour: Colour) -> int:
        return colour ^ self.swapped

    def colour_of(self, seat: int) -> Colour:
        return Colour(seat ^ self.swapped)

    def before(self, index: int) -> "RowPosition":
        """The position in which this move was made. The seats keep the colours that they have now."""
        passes, opening = self.passes[: bisect_right(self.passes, index)], self.opening
        if self.step or index < self.opening_stones:
            opening = Opening(min(index, self.opening_stones))  # Play is free from there.
        return RowPosition(
            self.options,
            self.moves[:index],
            set_up=self.set_up,
            passes=passes,
            swapped=self.swapped,
            opening=opening,
        )

    def as_set_up(self) -> SetUp:
        return SetUp(tuple(map(Stone._make, self.stones.items())), self.turn)

    def as_view(self, line: tuple[Cell, ...] = (), fouls: dict[Cell, renju.Foul] | None = None) -> "RowView":
        """Of a plain position. Nothing is worked out."""
        return RowView(**structs.asdict(self), line=line, forbidden=tuple((fouls or {}).items()))

    def with_move(self, cell: Cell) -> "RowPosition":
        """The move is not checked."""
        return structs.replace(self.before(len(self.moves)), moves=(*self.moves, cell))


class RowView(RowPosition, frozen=True):
    line: tuple[Cell, ...] = field(default_factory=_sent_even_if_empty)
    """The winning line, from end to end."""
    forbidden: tuple[tuple[Cell, renju.Foul], ...] = field(default_factory=_sent_even_if_empty)

    @property
    def free(self) -> list[Cell]:
        """Where the side to move may play."""
        closed = {*self.stones, *dict(self.forbidden)}
        return [cell for cell in self.options.grid.cells() if cell not in closed and not self.objection(cell)]

    def objection(self, cell: Cell) -> Refusal | None:
        """What the opening rule has against a click on an empty point."""
        return self.opening.objection(self.options.grid, self.moves, cell) if self.opening else None

    @property
    def may_pass(self) -> bool:
        return self.options.allows_passes and self.step is None


@dataclass(frozen=True, slots=True)
class RowState:
    options: RowOptions
    board: bytes
    """Row by row: 0 for an empty point, else the colour plus one."""
    moves: tuple[Cell, ...] = ()
    line: tuple[Cell, ...] = ()
    outcome: Outcome | None = None
    set_up: SetUp | None = None
    passes: tuple[int, ...] = ()
    swapped: bool = False
    opening: Opening | None = None

    @property
    def position(self) -> RowPosition:
        return RowPosition(
            self.options,
            self.moves,
            set_up=self.set_up,
            passes=self.passes,
            swapped=self.swapped,
            opening=self.opening,
        )

    @property
    def to_move(self) -> int:
        return self.position.to_move
