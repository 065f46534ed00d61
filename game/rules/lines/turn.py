"""A game's state, and what one move does to it."""

from dataclasses import dataclass, field

from msgspec import Struct

from game.core.grid import Cell
from game.core.rng import Rng
from game.rules.lines.arcade import DAMAGE_POINTS, deal, level_at
from game.rules.lines.board import Ball, Line, find_damage, find_lines, neighbours
from game.rules.lines.highs import Highs, straight_runs
from game.rules.lines.options import LinesOptions
from game.rules.lines.pieces import FREE, can_move


class Rolled(Struct, frozen=True, tag="rolled"):
    path: tuple[Cell, ...]
    colour: int


class Cleared(Struct, frozen=True, tag="cleared", omit_defaults=True):
    lines: tuple[Line, ...]
    blasts: tuple[Cell, ...] = ()
    """The bombs that went off, in order."""
    damage: tuple[Ball, ...] = ()
    """The stones broken and the balls blown up, outside the lines."""
    multiplier: int = 1

    @property
    def cells(self) -> set[Cell]:
        """All that it frees."""
        return {cell for line in self.lines for cell in line.cells} | {ball.cell for ball in self.damage}

    @property
    def points(self) -> int:
        return self.multiplier * (sum(line.points for line in self.lines) + DAMAGE_POINTS * len(self.damage))


class Arrived(Struct, frozen=True, tag="arrived"):
    balls: tuple[Ball, ...]


Event = Rolled | Cleared | Arrived


@dataclass(frozen=True, slots=True)
class LinesState:
    options: LinesOptions
    board: bytes
    """Row by row, one of the `pieces` for each cell."""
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
    combo: int = 0
    """In Arcade, how many moves in a row have cleared something."""
    highs: Highs = field(default_factory=Highs)


class Turn:
    """A state being changed by one move."""

    def __init__(self, state: LinesState) -> None:
        self._before, self._options, self._grid = state, state.options, state.options.grid
        self._board = bytearray(state.board)
        self._colour_rng, self._cell_rng = Rng(state.colour_rng), Rng(state.cell_rng)
        self._colours = list(state.next_colours)
        self._cells = list(state.next_cells)
        self._events: list[Event] = []
        self._score, self._lines, self._combo = state.score, state.lines, 0
        self._highs = state.highs
        self._counts_combos = state.options.arcade

    def open(self) -> LinesState:
        """An empty board begins with balls that differ in colour, as far as the colours go."""
        if not self._options.start:
            unused = list(range(1, self._options.colours + 1))
            for _ in range(min(self._options.arrivals, len(unused))):
                self._colours.append(unused.pop(self._colour_rng.below(len(unused))))
        return self._finish(moves=0)

    def roll(self, path: tuple[Cell, ...]) -> LinesState:
        start, goal = self._grid.offset(path[0]), self._grid.offset(path[-1])
        self._board[start], self._board[goal] = FREE, self._board[start]
        self._events.append(Rolled(path, self._board[goal]))
        if not self._clear([path[-1]]) and self._options.arrivals:
            self._bring_balls()
        return self._finish(self._before.moves + 1)

    def _clear(self, through: list[Cell]) -> bool:
        if lines := find_lines(self._board, through, self._options):
            self._combo = self._before.combo + 1 if self._counts_combos else 0
            cleared = Cleared(lines, *find_damage(self._board, lines), max(1, self._combo))
            for cell in cleared.cells:
                self._board[self._grid.offset(cell)] = FREE
            self._events.append(cleared)
            self._score += cleared.points
            self._lines += len(lines)
            straight = lines if self._options.shape == "lines" else ()
            runs = straight_runs(self._grid, straight, self._options.length)
            self._highs = self._highs.raised(Highs(*runs, self._combo, len(cleared.blasts)))
        return bool(lines)

    def _bring_balls(self) -> None:
        self._plan()
        balls = tuple(map(Ball, self._cells, self._colours))
        for ball in balls:
            self._board[self._grid.offset(ball.cell)] = ball.colour
        self._colours, self._cells = self._colours[len(balls) :], []
        self._events.append(Arrived(balls))
        self._clear([ball.cell for ball in balls])

    def _needs_balls(self) -> bool:
        return not any(map(can_move, self._board))

    def _finish(self, moves: int) -> LinesState:
        while self._options.arrivals and FREE in self._board and self._needs_balls():
            self._bring_balls()
        self._plan()
        return LinesState(
            self._options,
            bytes(self._board),
            self._colour_rng.state,
            self._cell_rng.state,
            tuple(self._colours),
            tuple(self._cells),
            self._score,
            moves,
            self._lines,
            tuple(self._events),
            self._combo,
            self._highs,
        )

    def _plan(self) -> None:
        """Give each next ball a colour and, while there are any, a free cell of its own."""
        level = level_at(self._options, self._lines)
        while len(self._colours) < level.arrivals:
            self._colours.append(deal(self._colour_rng, self._options, level))
        free = [cell for cell, piece in zip(neighbours(self._grid), self._board, strict=True) if not piece]
        spare = [cell for cell in free if cell not in self._cells]
        planned = []
        for index in range(len(self._colours)):
            if index < len(self._cells) and self._cells[index] in free:
                planned.append(self._cells[index])
            elif spare:
                planned.append(spare.pop(self._cell_rng.below(len(spare))))
        self._cells = planned
