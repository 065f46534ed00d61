"""Gomoku and tic-tac-toe. Seat 0 is Black or crosses; a move is a point's name, such as h8."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.core.errors import Refusal, need
from game.core.grid import AXES, Cell, Grid
from game.core.rules import Computer, Outcome, Rules
from game.rules import renju

Rule = Literal["freestyle", "standard", "renju"]

LARGEST_SIDE = 30


class RowOptions(Struct, frozen=True, forbid_unknown_fields=True):
    width: int = 15
    height: int = 15
    length: int = 5
    rule: Rule = "freestyle"
    first: Literal[0, 1] = 0
    """The seat that starts. Renju restricts this one."""

    @property
    def grid(self) -> Grid:
        return Grid(self.width, self.height, rows_from_bottom=True)

    def seat_of_move(self, index: int) -> int:
        return (self.first + index) % 2

    def needs_exact_length(self, seat: int) -> bool:
        return self.rule == "standard" or (self.rule == "renju" and seat == self.first)


@dataclass(frozen=True, slots=True)
class RowState:
    options: RowOptions
    board: bytes
    """Row by row: 0 for an empty point, else the seat plus one."""
    moves: tuple[Cell, ...] = ()
    line: tuple[Cell, ...] = ()
    outcome: Outcome | None = None

    @property
    def to_move(self) -> int:
        return self.options.seat_of_move(len(self.moves))


class RowView(Struct, frozen=True):
    options: RowOptions
    moves: tuple[Cell, ...] = ()
    line: tuple[Cell, ...] = ()
    """The winning line, from end to end."""
    forbidden: tuple[tuple[Cell, renju.Foul], ...] = ()

    @property
    def to_move(self) -> int:
        return self.options.seat_of_move(len(self.moves))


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
        options, grid = state.options, state.options.grid
        cell = grid.parse(move)
        if state.board[grid.offset(cell)]:
            raise Refusal("occupied", move)
        if _is_restricted(options, seat) and (foul := renju.foul(grid, state.board, cell, seat + 1)):
            raise Refusal(foul, move)
        placed = bytearray(state.board)
        placed[grid.offset(cell)] = seat + 1
        board, moves = bytes(placed), (*state.moves, cell)
        if line := winning_line(options, board, cell):
            return RowState(options, board, moves, line, Outcome(seat, "line"))
        if len(moves) == len(board):
            return RowState(options, board, moves, outcome=Outcome(None, "board_full"))
        if _is_restricted(options, 1 - seat) and _only_fouls_left(grid, board, 2 - seat):
            return RowState(options, board, moves, outcome=Outcome(None, "no_legal_move"))
        return RowState(options, board, moves)

    def view(self, state: RowState, seat: int | None, over: bool) -> RowView:
        forbidden = {}
        if not over and _is_restricted(state.options, state.to_move):
            forbidden = renju.fouls(state.options.grid, state.board, state.to_move + 1)
        return RowView(state.options, state.moves, state.line, tuple(forbidden.items()))

    def outcome(self, state: RowState) -> Outcome | None:
        return state.outcome

    def legal_moves(self, view: RowView, seat: int) -> Iterator[str]:
        grid, closed = view.options.grid, {*view.moves, *dict(view.forbidden)}
        return (grid.name(cell) for cell in grid.cells() if cell not in closed)

    def variant(self, options: RowOptions) -> str:
        return options.rule

    def room_options(self, options: RowOptions) -> RowOptions:
        return replace(options, first=0)

    def check_view(
        self, view: RowView, seat: int | None, to_act: tuple[int, ...], outcome: Outcome | None
    ) -> RowView:
        """Nothing is hidden, so the moves are played again."""
        state, grid = self.start(view.options, 0), view.options.grid
        for cell in view.moves:
            need(grid.holds(cell) and not state.outcome, "stones")
            state = self.apply(state, state.to_move, grid.name(cell))
        own = self.view(state, seat, over=not to_act)
        need((view.line, view.forbidden) == (own.line, own.forbidden), "marks")
        need(outcome == state.outcome and to_act in ((), self.to_act(state)), "turn")
        return own


def winning_line(options: RowOptions, board: bytes | bytearray, cell: Cell) -> tuple[Cell, ...]:
    """The line that the stone on this cell completes, or nothing."""
    grid = options.grid
    exact = options.needs_exact_length(board[grid.offset(cell)] - 1)
    for axis in AXES:
        run = grid.run(board, cell, axis)
        if len(run) == options.length or (len(run) > options.length and not exact):
            return tuple(run)
    return ()


def _is_restricted(options: RowOptions, seat: int) -> bool:
    return options.rule == "renju" and seat == options.first


def _only_fouls_left(grid: Grid, board: bytes, stone: int) -> bool:
    free = (cell for cell in grid.cells() if not board[grid.offset(cell)])
    return all(renju.foul(grid, board, cell, stone) for cell in free)


GOMOKU = InARow(
    "gomoku",
    range(5, 6),
    ("freestyle", "standard", "renju"),
    Computer("game.ai.gomoku.player", tuple("12345678"), warms_up=True),
)
TIC_TAC_TOE = InARow(
    "tic-tac-toe",
    range(3, 7),
    ("freestyle",),
    Computer("game.ai.tic_tac_toe.player", ("easy", "scanner", "strong", "master"), warms_up=True),
)
