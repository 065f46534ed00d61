"""Color Lines. A move names a ball and its new cell, such as a1-c4."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from msgspec import UNSET, Struct, UnsetType

from game.core.errors import Refusal
from game.core.grid import AXES, Cell, Grid
from game.core.rng import Rng
from game.core.rules import DAILY, Computer, Outcome, Rules

Preview = Literal["cells", "colours", "none"]

GRID = Grid(9, 9)
COLOURS = range(1, 8)
LINE_LENGTH = 5
BALLS_A_TURN = 3
FIRST_DAY = date(1900, 1, 1)

_NEIGHBOURS = {cell: GRID.neighbours(cell) for cell in GRID.cells()}


class LinesOptions(Struct, frozen=True, forbid_unknown_fields=True):
    preview: Preview = "cells"
    day: date | UnsetType = UNSET
    """Makes this the board of that day: the date deals the balls, whatever the seed."""


class Ball(NamedTuple):
    cell: Cell
    colour: int


class Line(NamedTuple):
    """One line, or several that cross."""

    cells: tuple[Cell, ...]
    colour: int
    points: int


class Rolled(Struct, frozen=True, tag="rolled"):
    path: tuple[Cell, ...]
    colour: int


class Cleared(Struct, frozen=True, tag="cleared"):
    lines: tuple[Line, ...]


class Arrived(Struct, frozen=True, tag="arrived"):
    balls: tuple[Ball, ...]


Event = Rolled | Cleared | Arrived


@dataclass(frozen=True, slots=True)
class LinesState:
    options: LinesOptions
    board: bytes
    """Row by row: 0 for a free cell, else a colour."""
    # Colours have a generator of their own, so that play cannot change their sequence.
    colour_rng: int
    cell_rng: int
    next_colours: tuple[int, ...] = ()
    next_cells: tuple[Cell, ...] = ()
    """Where the next balls will land; shorter than the colours when fewer cells are free."""
    score: int = 0
    moves: int = 0
    lines: int = 0
    events: tuple[Event, ...] = ()


class LinesView(Struct, frozen=True):
    options: LinesOptions
    board: bytes
    next_colours: tuple[int, ...]
    next_cells: tuple[Cell, ...]
    score: int
    moves: int
    lines: int
    events: tuple[Event, ...]


def points_for(balls: int) -> int:
    return 2 * balls * balls - 20 * balls + 60


def move_text(start: Cell, goal: Cell) -> str:
    return f"{GRID.name(start)}-{GRID.name(goal)}"


def parse_move(move: str) -> tuple[Cell, Cell]:
    start, _, goal = move.partition("-")
    return GRID.parse(start), GRID.parse(goal)


def find_path(board: bytes | bytearray, start: Cell, goal: Cell) -> tuple[Cell, ...]:
    """A shortest way through free side-neighbours, both ends included; empty if there is none."""
    came_from = {start: start}
    queue = deque([start])
    while queue and goal not in came_from:
        cell = queue.popleft()
        for near in _NEIGHBOURS[cell]:
            if near not in came_from and not board[GRID.offset(near)]:
                came_from[near] = cell
                queue.append(near)
    if goal not in came_from:
        return ()
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return tuple(reversed(path))


def _reachable(board: bytes, start: Cell) -> list[Cell]:
    """The free cells to which the ball on this one can roll."""
    found = [start]
    for cell in found:
        found += [near for near in _NEIGHBOURS[cell] if not board[GRID.offset(near)] and near not in found]
    return found[1:]


def find_lines(board: bytes | bytearray, through: list[Cell]) -> tuple[Line, ...]:
    """The lines through these balls; those that share a ball are joined."""
    groups: list[set[Cell]] = []
    for cell in through:
        for axis in AXES:
            run = set(GRID.run(board, cell, axis))
            if len(run) >= LINE_LENGTH:
                crossing = [group for group in groups if group & run]
                groups = [group for group in groups if not group & run] + [run.union(*crossing)]
    return tuple(
        Line(tuple(sorted(group)), board[GRID.offset(min(group))], points_for(len(group))) for group in groups
    )


class _Turn:
    """A state being changed by one move."""

    def __init__(self, state: LinesState) -> None:
        self._before = state
        self.board = bytearray(state.board)
        self.colour_rng, self._cell_rng = Rng(state.colour_rng), Rng(state.cell_rng)
        self.colours = list(state.next_colours)
        self._cells = list(state.next_cells)
        self.events: list[Event] = []

    def clear(self, through: list[Cell]) -> bool:
        lines = find_lines(self.board, through)
        for line in lines:
            for cell in line.cells:
                self.board[GRID.offset(cell)] = 0
        if lines:
            self.events.append(Cleared(lines))
        return bool(lines)

    def bring_balls(self) -> None:
        self._plan()
        balls = tuple(map(Ball, self._cells, self.colours))
        for ball in balls:
            self.board[GRID.offset(ball.cell)] = ball.colour
        self.colours, self._cells = self.colours[len(balls) :], []
        self.events.append(Arrived(balls))
        self.clear([ball.cell for ball in balls])

    def finish(self, moves: int) -> LinesState:
        if not any(self.board):
            self.bring_balls()
        self._plan()
        cleared = [line for event in self.events if isinstance(event, Cleared) for line in event.lines]
        return LinesState(
            self._before.options,
            bytes(self.board),
            self.colour_rng.state,
            self._cell_rng.state,
            tuple(self.colours),
            tuple(self._cells),
            self._before.score + sum(line.points for line in cleared),
            moves,
            self._before.lines + len(cleared),
            tuple(self.events),
        )

    def _plan(self) -> None:
        """Give each next ball a colour and, while there are any, a free cell of its own."""
        while len(self.colours) < BALLS_A_TURN:
            self.colours.append(self.colour_rng.choice(COLOURS))
        spare = [c for c in _NEIGHBOURS if not self.board[GRID.offset(c)] and c not in self._cells]
        planned = []
        for index in range(BALLS_A_TURN):
            if index < len(self._cells) and not self.board[GRID.offset(self._cells[index])]:
                planned.append(self._cells[index])
            elif spare:
                planned.append(spare.pop(self._cell_rng.below(len(spare))))
        self._cells = planned


class ColorLines(Rules[LinesOptions, LinesState, LinesView]):
    game = "lines"
    seats = 1
    computer = Computer("game.ai.lines.player", ("hint",))
    options_type = LinesOptions
    view_type = LinesView

    def start(self, options: LinesOptions, seed: int) -> LinesState:
        if options.day is not UNSET:
            if options.preview != "cells" or options.day < FIRST_DAY:
                raise Refusal("bad_options", "no day has such a board")
            seed = Rng(options.day.toordinal()).next()
        seeds = Rng(seed)
        turn = _Turn(LinesState(options, bytes(len(_NEIGHBOURS)), seeds.next(), seeds.next()))
        unused = list(COLOURS)
        turn.colours = [unused.pop(turn.colour_rng.below(len(unused))) for _ in range(BALLS_A_TURN)]
        return turn.finish(moves=0)

    def to_act(self, state: LinesState) -> tuple[int, ...]:
        return () if all(state.board) else (0,)

    def apply(self, state: LinesState, seat: int, move: str) -> LinesState:
        start, goal = parse_move(move)
        colour = state.board[GRID.offset(start)]
        if not colour:
            raise Refusal("no_ball", GRID.name(start))
        if state.board[GRID.offset(goal)]:
            raise Refusal("occupied", GRID.name(goal))
        if not (path := find_path(state.board, start, goal)):
            raise Refusal("no_path", GRID.name(goal))
        turn = _Turn(state)
        turn.board[GRID.offset(start)], turn.board[GRID.offset(goal)] = 0, colour
        turn.events.append(Rolled(path, colour))
        if not turn.clear([goal]):
            turn.bring_balls()
        return turn.finish(state.moves + 1)

    def view(self, state: LinesState, seat: int | None, over: bool) -> LinesView:
        preview = state.options.preview
        return LinesView(
            state.options,
            state.board,
            state.next_colours if preview != "none" else (),
            state.next_cells if preview == "cells" else (),
            state.score,
            state.moves,
            state.lines,
            state.events,
        )

    def outcome(self, state: LinesState) -> Outcome | None:
        return Outcome(None, "board_full") if all(state.board) else None

    def legal_moves(self, view: LinesView, seat: int) -> Iterator[str]:
        for start in GRID.cells():
            if view.board[GRID.offset(start)]:
                yield from (move_text(start, goal) for goal in _reachable(view.board, start))

    def score(self, state: LinesState) -> int | None:
        return state.score

    def variant(self, options: LinesOptions) -> str:
        return options.preview if options.day is UNSET else DAILY + options.day.isoformat()


LINES = ColorLines()
