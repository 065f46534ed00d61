"""Fleet puzzles: find the hidden fleet from the counts of its cells in each row and column.

A move marks cells, as `ship a1 a2`, `water c3` or `clear c3` do, and may end with the seconds played so far,
such as `@75`. The move `reveal` gives the puzzle up.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Annotated, Literal, NamedTuple, cast, get_args

from msgspec import Meta, Struct, structs

from game.core.errors import Refusal
from game.core.grid import Cell, Grid
from game.core.rng import Rng
from game.core.rules import Computer, Outcome, Rules
from game.rules.sea_battle import LENGTHS, SIZES, Fleet, SeaBattleOptions, check_fleet
from game.rules.sea_battle.fleet import in_order, parse_cell, parse_ship

Grade = Literal["easy", "medium", "hard"]
Mark = Literal["ship", "water", "clear"]
Piece = Literal["water", "single", "middle", "top", "bottom", "left", "right"]
"""What a given cell shows. An end is named for the side of its ship at which it is."""

GRADES: tuple[Grade, ...] = get_args(Grade)
MARKS: tuple[Mark, ...] = get_args(Mark)
REVEAL = "reveal"

_MOVE = re.compile(r"(ship|water|clear) ([^@]+?)(?: @([0-9]{1,7}))?")
_Text = Annotated[str, Meta(max_length=1000)]


class PuzzleOptions(Struct, frozen=True, forbid_unknown_fields=True):
    """The whole puzzle, so that a saved one depends on no generator and a designed one needs none."""

    size: Annotated[int, Meta(ge=SIZES[0], le=SIZES[-1])] = 6
    grade: Grade = "easy"
    fleet: _Text = "b5-d5 c1-c2 e1-e2 a2 f4 f6"
    """The solution, written as a fleet of Sea Battle."""
    given: _Text = "d5"
    """The cells that are shown from the start."""

    @property
    def grid(self) -> Grid:
        return Grid(self.size, self.size)


class Given(NamedTuple):
    cell: Cell
    piece: Piece


class Line(NamedTuple):
    """A row or a column, and how many of its cells are ship."""

    vertical: bool
    number: int
    cells: tuple[Cell, ...]
    ships: int


class Clues(Struct, frozen=True):
    size: int
    ships: tuple[int, ...]
    """Their lengths, longest first."""
    lines: tuple[Line, ...]
    """The rows, then the columns."""
    given: tuple[Given, ...]

    @classmethod
    def of(cls, size: int, fleet: Fleet, given: list[Cell]) -> "Clues":
        pieces: dict[Cell, Piece] = {}
        for ship in fleet:
            pieces.update(dict.fromkeys(ship.cells, "middle"))
            pieces[ship.bow], pieces[ship.stern] = ("top", "bottom") if ship.vertical else ("left", "right")
            if ship.length == 1:
                pieces[ship.bow] = "single"
        lines = []
        for vertical in (False, True):
            for number in range(size):
                cells = tuple((number, step) if vertical else (step, number) for step in range(size))
                lines.append(Line(vertical, number, cells, sum(cell in pieces for cell in cells)))
        shown = tuple(Given(cell, pieces.get(cell, "water")) for cell in sorted(set(given)))
        return cls(size, tuple(ship.length for ship in in_order(fleet)), tuple(lines), shown)


class PuzzleView(Struct, frozen=True):
    options: PuzzleOptions
    """Without the fleet."""
    clues: Clues
    ship: frozenset[Cell]
    """The cells that are marked or given as ship."""
    water: frozenset[Cell]
    seconds: int
    fleet: Fleet
    """The solution, once the puzzle is over."""

    def mark_at(self, cell: Cell) -> Mark:
        return "ship" if cell in self.ship else "water" if cell in self.water else "clear"

    def changeable(self, mark: Mark) -> list[Cell]:
        """The cells that a move with this mark may name."""
        given = {cell for cell, _piece in self.clues.given}
        return [
            cell for cell in self.options.grid.cells() if cell not in given and self.mark_at(cell) != mark
        ]

    def with_marks(self, mark: Mark, cells: Iterable[Cell]) -> "PuzzleView":
        cells = frozenset(cells)
        ship = self.ship | cells if mark == "ship" else self.ship - cells
        water = self.water | cells if mark == "water" else self.water - cells
        return structs.replace(self, ship=ship, water=water)

    def lacking(self, line: Line) -> int:
        """How many more of a line's cells must be ship; below zero if too many are marked."""
        return line.ships - len(self.ship.intersection(line.cells))

    def runs(self) -> list[tuple[Cell, ...]]:
        """The groups of ship cells that share sides."""
        grid, left, runs = self.options.grid, set(self.ship), []
        while left:
            left.remove(first := min(left))
            run = [first]
            for cell in run:
                run += (joined := left.intersection(grid.neighbours(cell)))
                left -= joined
            runs.append(tuple(sorted(run)))
        return runs

    def is_whole(self, run: tuple[Cell, ...]) -> bool:
        """Whether a run is straight, and the marks, counts or given pieces leave it no way to grow."""
        (left, top), (right, bottom), size = run[0], run[-1], self.options.size
        across, down = all(y == top for _x, y in run), all(x == left for x, _y in run)
        pieces, lines = dict(self.clues.given), self.clues.lines
        wants_more = ("middle",) if len(run) > 1 else ("middle", "top", "bottom", "left", "right")
        if pieces.get(run[0]) in wants_more or pieces.get(run[-1]) in wants_more:
            return False
        ends = across * [((left - 1, top), run[0], "left"), ((right + 1, top), run[-1], "right")]
        ends += down * [((left, top - 1), run[0], "top"), ((left, bottom + 1), run[-1], "bottom")]
        return bool(ends) and all(
            len(run) == self.clues.ships[0]
            or pieces.get(end) in (side, "single")
            or not self.options.grid.holds((x, y))
            or (x, y) in self.water
            or min(self.lacking(lines[y]), self.lacking(lines[size + x])) <= 0
            for (x, y), end, side in ends
        )

    def clashes(self) -> set[Cell]:
        """The ship cells that touch another at a corner, which no fleet allows."""
        corners = ((-1, -1), (-1, 1), (1, -1), (1, 1))
        return {(x, y) for x, y in self.ship if any((x + dx, y + dy) in self.ship for dx, dy in corners)}

    def unfound(self) -> tuple[int, ...]:
        """The lengths of the ships that are not marked whole and clear of the others."""
        clashes = self.clashes()
        found = Counter(len(run) for run in self.runs() if self.is_whole(run) and clashes.isdisjoint(run))
        return tuple((Counter(self.clues.ships) - found).elements())


@dataclass(frozen=True, slots=True)
class PuzzleState:
    view: PuzzleView
    fleet: Fleet
    outcome: Outcome | None = None


def move_text(grid: Grid, mark: Mark, cells: list[Cell], seconds: int | None = None) -> str:
    return " ".join([mark, *map(grid.name, cells), *([] if seconds is None else [f"@{seconds}"])])


class FleetPuzzle(Rules[PuzzleOptions, PuzzleState, PuzzleView]):
    game = "fleet-puzzle"
    seats = 1
    computer = Computer("game.ai.fleet_puzzle", ("hint",))
    options_type = PuzzleOptions
    view_type = PuzzleView

    def start(self, options: PuzzleOptions, seed: int) -> PuzzleState:
        fleet = in_order(parse_ship(options.grid, word) for word in options.fleet.split())
        lengths = tuple(ship.length for ship in fleet)
        if not fleet or options.size not in SIZES or lengths[0] not in LENGTHS:
            raise Refusal("bad_options", "the puzzle's fleet")
        check_fleet(SeaBattleOptions(options.size, lengths), fleet)
        clues = Clues.of(
            options.size, fleet, [parse_cell(options.grid, name) for name in options.given.split()]
        )
        water = frozenset(cell for cell, piece in clues.given if piece == "water")
        ship = frozenset(cell for cell, _piece in clues.given) - water
        if len(ship) == sum(lengths):
            raise Refusal("bad_options", "the whole fleet is given")
        shown = PuzzleOptions(options.size, options.grade, "", options.given)
        return PuzzleState(PuzzleView(shown, clues, ship, water, 0, ()), fleet)

    def to_act(self, state: PuzzleState) -> tuple[int, ...]:
        return () if state.outcome else (0,)

    def apply(self, state: PuzzleState, seat: int, move: str) -> PuzzleState:
        if move == REVEAL:
            return replace(state, outcome=Outcome(None, "revealed"))
        if (found := _MOVE.fullmatch(move)) is None:
            raise Refusal("malformed_move", move[:20])
        view, mark = state.view, cast(Mark, found[1])
        cells = frozenset(parse_cell(view.options.grid, name) for name in found[2].split(" "))
        if any(cell in cells for cell, _piece in view.clues.given):
            raise Refusal("given_cell")
        if any(view.mark_at(cell) == mark for cell in cells):
            raise Refusal("marked_already")
        view = structs.replace(view.with_marks(mark, cells), seconds=max(view.seconds, int(found[3] or 0)))
        solved = view.ship == {cell for each in state.fleet for cell in each.cells}
        return PuzzleState(view, state.fleet, Outcome(0, "solved") if solved else None)

    def view(self, state: PuzzleState, seat: int | None, over: bool) -> PuzzleView:
        return structs.replace(state.view, fleet=state.fleet if over else ())

    def outcome(self, state: PuzzleState) -> Outcome | None:
        return state.outcome

    def legal_moves(self, view: PuzzleView, seat: int) -> Iterator[str]:
        yield REVEAL
        for count in range(1, view.options.size**2 + 1):
            for mark in MARKS:
                for cells in combinations(view.changeable(mark), count):
                    yield move_text(view.options.grid, mark, list(cells))

    def random_move(self, view: PuzzleView, seat: int, rng: Rng) -> str:
        mark = rng.choice(MARKS)
        cells = view.changeable(mark)
        # Random marks would never end the game, so the random player sometimes gives up.
        if not rng.below(view.options.size**2):
            return REVEAL
        return (
            move_text(view.options.grid, mark, [rng.choice(cells)])
            if cells
            else self.random_move(view, seat, rng)
        )

    def score(self, state: PuzzleState) -> int | None:
        """The seconds that a solved puzzle took."""
        return state.view.seconds if state.outcome and state.outcome.winner == 0 else None

    def variant(self, options: PuzzleOptions) -> str:
        return f"{options.size} {options.grade}"


FLEET_PUZZLE = FleetPuzzle()
