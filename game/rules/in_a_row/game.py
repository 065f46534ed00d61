"""The rules of Gomoku and tic-tac-toe."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import MappingProxyType

from msgspec import structs

from game.core.colour import Colour, Stone
from game.core.errors import Refusal, need
from game.core.grid import AXES, Cell
from game.core.match import ENDINGS
from game.core.record import Move
from game.core.rng import Rng
from game.core.rules import Computer, Outcome, Rules
from game.rules import renju
from game.rules.in_a_row import even
from game.rules.in_a_row.openings import COLOURS, OPENINGS, TOURNAMENT_SIDE, Opening, Step, Task
from game.rules.in_a_row.options import LARGEST_SIDE, VARIANTS, RowOptions, Rule, SetUp
from game.rules.in_a_row.position import RowPosition, RowState, RowView

PASS = "pass"
PASSES = "passes"
"""The reason of a draw by two passes in a row."""


class InARow(Rules[RowOptions, RowState, RowView]):
    seats = 2
    options_type = RowOptions
    added_options = MappingProxyType({"opening": 2, "set_up": 2})
    view_type = RowView

    def __init__(
        self,
        game: str,
        lengths: range,
        rules: tuple[Rule, ...],
        computer: Computer | None = None,
        version: int = 1,
    ) -> None:
        self.game, self.computer, self.version = game, computer, version
        self._lengths = lengths
        self._rules = rules

    def start(self, options: RowOptions, seed: int) -> RowState:
        self._empty(options)  # Nothing is dealt for bad options.
        deals = OPENINGS[options.opening].deals
        return self._begin(options, Rng(seed).choice(even.even_openings(options)) if deals else ())

    def _begin(self, options: RowOptions, dealt: Sequence[Cell]) -> RowState:
        state = self._empty(options)
        if options.set_up:
            state = _set_up(state, options.set_up)
            _check_playable(state)
        for cell in dealt:
            state = play(state, Stone(cell, state.position.turn))
        if options.opening != "free":
            state = replace(state, opening=Opening(len(dealt), step=OPENINGS[options.opening].step_after(())))
        return state

    def _empty(self, options: RowOptions) -> RowState:
        if options.length not in self._lengths or options.rule not in self._rules:
            raise Refusal("bad_options", f"{options.rule}, {options.length}")
        sides = (options.width, options.height)
        if min(sides) < self._lengths.start or max(sides) > LARGEST_SIDE:
            raise Refusal("bad_options", f"{options.width}×{options.height}")
        if options.length > max(sides):
            raise Refusal("line_does_not_fit")
        if options.opening != "free" or options.set_up:
            self._check_start(options)
        return RowState(options, bytes(options.width * options.height))

    def _check_start(self, options: RowOptions) -> None:
        name, opening = options.opening, OPENINGS[options.opening]
        if self.version_for(options) > self.version:
            raise Refusal("bad_options", f"{self.game} starts from an empty board")
        if name != "free" and (options.set_up or options.first):
            raise Refusal("bad_options", f"{name} starts from an empty board, with Black")
        if opening.renju_only and not VARIANTS[options.rule].fouls:
            raise Refusal("bad_options", f"{name} needs the rule renju")
        if not opening.any_board and {options.width, options.height} != {TOURNAMENT_SIDE}:
            raise Refusal("bad_options", f"{name} needs a {TOURNAMENT_SIDE}×{TOURNAMENT_SIDE} board")

    def to_act(self, state: RowState) -> tuple[int, ...]:
        return () if state.outcome else (state.to_move,)

    def apply(self, state: RowState, seat: int, move: str) -> RowState:
        if state.opening and state.opening.step:
            return _take_step(state, state.opening, state.opening.step, move)
        if move == PASS and state.options.allows_passes:
            outcome = Outcome(None, PASSES) if state.position.just_passed else None
            return replace(state, passes=(*state.passes, len(state.moves)), outcome=outcome)
        return play(state, Stone(state.options.grid.parse(move), state.position.colour_of(seat)))

    def state_of(self, position: RowPosition) -> RowState:
        """Puts down a position's set-up stones and plays its moves. Raises `Refusal`."""
        state = self._empty(position.options)
        if position.set_up:
            state = _set_up(state, position.set_up)
        state = replace(state, passes=position.passes, swapped=position.swapped, opening=position.opening)
        for stone in position.history:
            if state.outcome:
                raise Refusal("game_over")
            state = play(state, stone)
        return state

    def view(self, state: RowState, seat: int | None, over: bool) -> RowView:
        position, forbidden = state.position, {}
        if not over and state.options.has_fouls(position.turn):
            forbidden = renju.fouls(state.options.grid, state.board, position.turn + 1)
        return position.as_view(state.line, forbidden)

    def outcome(self, state: RowState) -> Outcome | None:
        return state.outcome

    def legal_moves(self, view: RowView, seat: int) -> Iterator[str]:
        yield from map(view.options.grid.name, view.free)
        if view.step:
            yield from view.step.choices
        if view.may_pass:
            yield PASS

    def variant(self, options: RowOptions) -> str:
        return options.rule if options.opening == "free" else f"{options.rule} {options.opening}"

    def is_practice(self, options: RowOptions) -> bool:
        return options.set_up is not None

    def unbeatable_levels(self, options: RowOptions) -> tuple[str, ...]:
        return ("strong", "master") if options.width == options.height == 3 else ()

    def room_options(self, options: RowOptions) -> RowOptions:
        return structs.replace(options, first=0, set_up=None)

    def count_moves(self, options: RowOptions, moves: Sequence[Move]) -> int:
        """The stones, as the board numbers them: no choice, offer or pass, but those that were dealt."""
        opening, texts = OPENINGS[options.opening], [move.text for move in moves]
        count = even.STONES * opening.deals + len(texts) - texts.count(PASS)
        for index, text in enumerate(texts):
            if text in ENDINGS or (step := opening.step_after(texts[:index])) is None:
                break
            count -= step.task not in (Task.PLACE, Task.PICK)
        return count

    def progress(self, state: RowState, moves: int) -> int:
        return len(state.moves)

    def check_view(
        self, view: RowView, seat: int | None, to_act: tuple[int, ...], outcome: Outcome | None
    ) -> RowView:
        """Nothing is hidden, so the moves are played again."""
        deals = OPENINGS[view.options.opening].deals
        need(all(0 <= count <= len(view.moves) for count in view.passes), "passes")
        state = self._begin(view.options, view.moves[: even.STONES] if deals else ())
        for move in _moves_to(view):
            if state.outcome:
                raise Refusal("game_over")
            state = self.apply(state, state.to_move, move)
        own = self.view(state, seat, over=not to_act)
        need(view == own, "marks")
        need(outcome == state.outcome and to_act in ((), self.to_act(state)), "turn")
        return own


def _moves_to(position: RowPosition) -> Iterator[str]:
    """As a record would list them."""
    grid = position.options.grid
    yield from position.opening.moves if position.opening else ()
    for cell in position.turns[position.opening_stones :]:
        need(cell is None or grid.holds(cell), "point")
        yield grid.name(cell) if cell else PASS


def _take_step(state: RowState, opening: Opening, step: Step, move: str) -> RowState:
    grid, offers = state.options.grid, opening.offers
    if move == PASS:
        raise Refusal("pass_in_opening")
    if step.choices:
        if move not in step.choices:
            raise Refusal("choice_due", ", ".join(step.choices))
        if move in COLOURS:
            state = replace(state, swapped=COLOURS[move] != state.to_move)
    else:
        cell = grid.parse(move)
        move, played = grid.name(cell), play(state, Stone(cell, state.position.turn))
        if refusal := opening.objection(grid, state.moves, cell):
            raise refusal
        state, offers = (state, (*offers, cell)) if step.task is Task.OFFER else (played, ())
    moves = (*opening.moves, move)
    after = Opening(len(state.moves), moves, OPENINGS[state.options.opening].step_after(moves), offers)
    return replace(state, opening=after)


def _set_up(state: RowState, set_up: SetUp) -> RowState:
    for stone in set_up.stones:
        state = replace(state, board=_put(state, stone))
    return replace(state, set_up=set_up)


def _check_playable(state: RowState) -> None:
    options, board, position = state.options, state.board, state.position
    has_line = any(winning_line(options, board, cell) for cell in position.stones)
    if has_line or 0 not in board or _is_stuck(options, board, position.turn):
        raise Refusal("game_over")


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
    elif _is_stuck(options, board, colour.other):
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


def _is_stuck(options: RowOptions, board: bytes, colour: Colour) -> bool:
    """Whether a colour has only forbidden points left, and may not pass."""
    if options.allows_passes or not options.has_fouls(colour):
        return False
    grid = options.grid
    free = (cell for cell in grid.cells() if not board[grid.offset(cell)])
    return all(renju.foul(grid, board, cell, colour + 1) for cell in free)


GOMOKU = InARow(
    "gomoku",
    range(5, 6),
    tuple(VARIANTS),
    Computer("game.ai.gomoku.player", tuple("12345678"), warms_up=True, outside="game.ai.outside.player"),
    version=2,
)
TIC_TAC_TOE = InARow(
    "tic-tac-toe",
    range(3, 7),
    ("freestyle",),
    Computer("game.ai.tic_tac_toe.player", ("easy", "scanner", "strong", "master"), warms_up=True),
)
ROW_RULES = {rules.game: rules for rules in (GOMOKU, TIC_TAC_TOE)}
