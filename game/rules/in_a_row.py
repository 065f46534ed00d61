"""Gomoku and tic-tac-toe. A move is a point's name, such as h8."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from game.core.colour import Colour, Stone
from game.core.errors import Refusal, need
from game.core.grid import AXES, Cell, Grid
from game.core.rules import Computer, Outcome, Rules
from game.rules import renju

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


class RowOptions(Struct, frozen=True, forbid_unknown_fields=True):
    width: int = 15
    height: int = 15
    length: int = 5
    rule: Rule = "freestyle"
    first: Literal[0, 1] = 0
    """The colour that starts."""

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


class SetUp(Struct, frozen=True):
    """Stones that were put on the board before the first move, and whose move that is."""

    stones: tuple[Stone, ...]
    turn: Colour


class _Moves(Struct, frozen=True):
    options: RowOptions
    moves: tuple[Cell, ...] = ()
    """Where stones were played, in order."""


class RowPosition(_Moves, frozen=True, kw_only=True):
    """Says which stones are whose, who is to move, and which seat has which colour. Nothing else may."""

    set_up: SetUp | None = None
    passes: tuple[int, ...] = ()
    """For each pass, how many of the moves came before it."""
    swapped: bool = False
    """Whether seat 1 has Black."""

    def colour_of_move(self, index: int) -> Colour:
        first = self.set_up.turn if self.set_up else self.options.first
        return Colour((first + index + bisect_right(self.passes, index)) % 2)

    @property
    def history(self) -> list[Stone]:
        """The moves, with their colours."""
        return [Stone(cell, self.colour_of_move(index)) for index, cell in enumerate(self.moves)]

    @property
    def stones(self) -> dict[Cell, Colour]:
        """All that are on the board, oldest first."""
        return dict((*(self.set_up.stones if self.set_up else ()), *self.history))

    @property
    def turn(self) -> Colour:
        return self.colour_of_move(len(self.moves))

    @property
    def to_move(self) -> int:
        """The seat whose turn it is."""
        return self.seat_of(self.turn)

    def seat_of(self, colour: Colour) -> int:
        return colour ^ self.swapped

    def colour_of(self, seat: int) -> Colour:
        return Colour(seat ^ self.swapped)

    def before(self, index: int) -> "RowPosition":
        """The position in which this move was made. The seats keep the colours that they have now."""
        passes = self.passes[: bisect_right(self.passes, index)]
        return RowPosition(
            self.options, self.moves[:index], set_up=self.set_up, passes=passes, swapped=self.swapped
        )

    def with_move(self, cell: Cell) -> "RowPosition":
        """The move is not checked."""
        return structs.replace(self.before(len(self.moves)), moves=(*self.moves, cell))


class RowView(RowPosition, frozen=True):
    line: tuple[Cell, ...] = ()
    """The winning line, from end to end."""
    forbidden: tuple[tuple[Cell, renju.Foul], ...] = ()

    @property
    def free(self) -> list[Cell]:
        """Where the side to move may play."""
        closed = {*self.stones, *dict(self.forbidden)}
        return [cell for cell in self.options.grid.cells() if cell not in closed]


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

    @property
    def position(self) -> RowPosition:
        return RowPosition(
            self.options, self.moves, set_up=self.set_up, passes=self.passes, swapped=self.swapped
        )

    @property
    def to_move(self) -> int:
        return self.position.to_move


class InARow(Rules[RowOptions, RowState, RowView]):
    seats = 2
    options_type = RowOptions
    view_type = RowView

    def __init__(
        self, game: str, lengths: range, rules: tuple[Rule, ...], computer: Computer | None = None
    ) -> None:
        self.game, self.computer = game, computer
        self._lengths = lengths
        self._rules = rules

    def start(self, options: RowOptions, seed: int) -> RowState:
        if options.length not in self._lengths or options.rule not in self._rules:
            raise Refusal("bad_options", f"{options.rule}, {options.length}")
        sides = (options.width, options.height)
        if min(sides) < self._lengths.start or max(sides) > LARGEST_SIDE:
            raise Refusal("bad_options", f"{options.width}×{options.height}")
        if options.length > max(sides):
            raise Refusal("line_does_not_fit")
        return RowState(options, bytes(options.width * options.height))

    def to_act(self, state: RowState) -> tuple[int, ...]:
        return () if state.outcome else (state.to_move,)

    def apply(self, state: RowState, seat: int, move: str) -> RowState:
        return play(state, Stone(state.options.grid.parse(move), state.position.colour_of(seat)))

    def state_of(self, position: RowPosition) -> RowState:
        """Puts down a position's set-up stones and plays its moves. Raises `Refusal`."""
        state = self.start(position.options, 0)
        for stone in position.set_up.stones if position.set_up else ():
            state = replace(state, board=_put(state, stone))
        state = replace(state, set_up=position.set_up, passes=position.passes, swapped=position.swapped)
        for stone in position.history:
            if state.outcome:
                raise Refusal("game_over")
            state = play(state, stone)
        return state

    def view(self, state: RowState, seat: int | None, over: bool) -> RowView:
        position, forbidden = state.position, {}
        if not over and state.options.has_fouls(position.turn):
            forbidden = renju.fouls(state.options.grid, state.board, position.turn + 1)
        return RowView(**structs.asdict(position), line=state.line, forbidden=tuple(forbidden.items()))

    def outcome(self, state: RowState) -> Outcome | None:
        return state.outcome

    def legal_moves(self, view: RowView, seat: int) -> Iterator[str]:
        return map(view.options.grid.name, view.free)

    def variant(self, options: RowOptions) -> str:
        return options.rule

    def unbeatable_levels(self, options: RowOptions) -> tuple[str, ...]:
        return ("strong", "master") if options.width == options.height == 3 else ()

    def room_options(self, options: RowOptions) -> RowOptions:
        return structs.replace(options, first=0)

    def check_view(
        self, view: RowView, seat: int | None, to_act: tuple[int, ...], outcome: Outcome | None
    ) -> RowView:
        """Nothing is hidden, so the moves are played again."""
        state = self.state_of(RowPosition(view.options, view.moves))
        own = self.view(state, seat, over=not to_act)
        need(view == own, "marks")
        need(outcome == state.outcome and to_act in ((), self.to_act(state)), "turn")
        return own


def play(state: RowState, stone: Stone) -> RowState:
    """The state after a move. Raises `Refusal`."""
    options, grid, (cell, colour) = state.options, state.options.grid, stone
    board, outcome = _put(state, stone), None
    if options.has_fouls(colour) and (foul := renju.foul(grid, state.board, cell, colour + 1)):
        raise Refusal(foul, grid.name(cell))
    if line := winning_line(options, board, cell):
        outcome = Outcome(state.position.seat_of(colour), "line")
    elif 0 not in board:
        outcome = Outcome(None, "board_full")
    elif options.has_fouls(colour.other) and _only_fouls_left(grid, board, colour.other + 1):
        outcome = Outcome(None, "no_legal_move")
    return replace(state, board=board, moves=(*state.moves, cell), line=line, outcome=outcome)


def winning_line(options: RowOptions, board: bytes | bytearray, cell: Cell) -> tuple[Cell, ...]:
    """The line that the stone on this cell completes, or nothing."""
    grid = options.grid
    exact = options.needs_exact_length(board[grid.offset(cell)] - 1)
    for axis in AXES:
        run = grid.run(board, cell, axis)
        if len(run) == options.length or (len(run) > options.length and not exact):
            return tuple(run)
    return ()


def _put(state: RowState, stone: Stone) -> bytes:
    grid = state.options.grid
    if not grid.holds(stone.cell):
        raise Refusal("off_board")
    if state.board[offset := grid.offset(stone.cell)]:
        raise Refusal("occupied", grid.name(stone.cell))
    return state.board[:offset] + bytes([stone.colour + 1]) + state.board[offset + 1 :]


def _only_fouls_left(grid: Grid, board: bytes, stone: int) -> bool:
    free = (cell for cell in grid.cells() if not board[grid.offset(cell)])
    return all(renju.foul(grid, board, cell, stone) for cell in free)


GOMOKU = InARow(
    "gomoku",
    range(5, 6),
    tuple(VARIANTS),
    Computer("game.ai.gomoku.player", tuple("12345678"), warms_up=True),
)
TIC_TAC_TOE = InARow(
    "tic-tac-toe",
    range(3, 7),
    ("freestyle",),
    Computer("game.ai.tic_tac_toe.player", ("easy", "scanner", "strong", "master"), warms_up=True),
)
ROW_RULES = {rules.game: rules for rules in (GOMOKU, TIC_TAC_TOE)}
