"""The kernel's board, in the terms of the rest of the game."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial

import numpy as np

from game.ai.gomoku import weights as weight_tables
from game.ai.gomoku.kernel import board, shapes
from game.ai.gomoku.kernel.evaluation import sum_empty_point, sum_empty_windows
from game.ai.gomoku.kernel.fouls import forbids
from game.ai.gomoku.kernel.shapes import (
    DIGITS,
    FIVE,
    HALF_STARTS,
    HALVES,
    REACH,
    SHAPE_BITS,
    SHAPE_MASK,
    THREAT_BITS,
    THREAT_MASK,
    THREE,
    Table,
)
from game.ai.gomoku.kernel.state import POINTS, STEPS, STRIDE, TILE, WALL, State
from game.ai.gomoku.kernel.threats import five_point
from game.ai.gomoku.patterns import rule_shapes
from game.ai.gomoku.weights import Weights
from game.ai.jit import allocate, fill
from game.core.grid import Cell, Grid
from game.rules.in_a_row import VARIANTS, RowOptions, RowPosition, Rule

Stone = tuple[Cell, int]
"""A cell and a side: 0 for the one that moved first."""


def point_of(cell: Cell) -> int:
    return (cell[1] + REACH) * STRIDE + cell[0] + REACH


def cell_of(point: int) -> Cell:
    row, column = divmod(int(point), STRIDE)
    return column - REACH, row - REACH


class Position:
    def __init__(self, weights: Weights | None = None) -> None:
        self.state = allocate(State)
        self.grid = Grid(0, 0)
        self._options = RowOptions()
        self.stones: list[Stone] = []
        self.side = 0
        """The side to move."""
        self._weights = weights or weight_tables.read()
        self._embeddings = cache(partial(weight_tables.pattern_embeddings, self._weights))
        self._rule: Rule | None = None
        fill(self.state.stone_key, np.random.default_rng(0).integers(1 << 62, size=(POINTS, 2)))
        self.state.tally_of[THREE : FIVE + 1] = [1 << 8 * kind for kind in range(FIVE + 1 - THREE)]
        fill(self.state.neighbours, _neighbours())

    def twin(self) -> "Position":
        """An empty position with the same network, for another thread."""
        twin = Position(self._weights)
        twin._embeddings = self._embeddings
        return twin

    def follow(self, other: "Position") -> None:
        self.set_stones(other._options, other.stones, other.side)

    def set_game(self, options: RowOptions, moves: Sequence[Cell]) -> None:
        self.set_position(RowPosition(options, tuple(moves)))

    def set_position(self, position: RowPosition) -> None:
        side_of = position.options.side_of
        stones = [(cell, side_of(colour)) for cell, colour in position.stones.items()]
        self.set_stones(position.options, stones, side_of(position.turn))

    def set_stones(self, options: RowOptions, stones: Sequence[Stone], side: int) -> None:
        """The stones must be on distinct cells of the board."""
        if (options.grid, options.rule) != (self.grid, self._rule):
            self._set_rule(options.rule)
            self._clear(options.grid)
            self._options = options
        while self.stones != list(stones[: len(self.stones)]):
            self.take_back()
        for cell, owner in stones[len(self.stones) :]:
            self.side = owner
            self.play(cell)
        self.side = side

    def play(self, cell: Cell) -> None:
        board.place(self.state, point_of(cell), self.side)
        self.stones.append((cell, self.side))
        self.side = 1 - self.side

    def take_back(self) -> None:
        board.undo(self.state)
        self.side = self.stones.pop()[1]

    @contextmanager
    def after(self, cell: Cell) -> Iterator[None]:
        self.play(cell)
        try:
            yield
        finally:
            self.take_back()

    def line(self, next_move: Callable[[], Cell | None]) -> tuple[Cell, ...]:
        """The moves that a function gives, each from the position after the last, up to a five."""
        moves: list[Cell] = []
        while not (five := self.five_cell(self.side)) and (move := next_move()):
            moves.append(move)
            self.play(move)
        for _ in moves:
            self.take_back()
        return (*moves, five) if five else tuple(moves)

    def legal_cells(self) -> Iterator[Cell]:
        return (cell for cell in self.empty_cells() if not self.forbids(cell))

    def empty_cells(self) -> list[Cell]:
        taken = {cell for cell, _ in self.stones}
        return [cell for cell in self.grid.cells() if cell not in taken]

    def forbids(self, cell: Cell) -> bool:
        """Whether an empty cell is a foul for the side to move."""
        return bool(forbids(self.state, point_of(cell), self.side))

    def five_cell(self, side: int) -> Cell | None:
        """Where a side could make five."""
        s = self.state
        return cell_of(five_point(s, side)) if s.threats[s.placed][side][FIVE] else None

    def shapes(self, cell: Cell, side: int) -> list[int]:
        """What a side's stone on an empty cell would make along each axis."""
        cross = int(self.state.rating[point_of(cell)][side]) >> THREAT_BITS
        return [cross >> SHAPE_BITS * axis & SHAPE_MASK for axis in range(4)]

    def _set_rule(self, rule: Rule) -> None:
        if rule == self._rule:
            return
        s, self._rule = self.state, rule
        s.renju = VARIANTS[rule].fouls
        fill(s.empties_of, _empties(REACH if any(VARIANTS[rule].exact) else REACH - 1))
        fill(s.shape_of, rule_shapes(rule))
        ratings = np.array([shapes.cross_ratings(restricted) for restricted in (s.renju, False)])
        fill(s.threat_of, ratings & THREAT_MASK)
        weight_tables.install(s, self._weights, rule, self._embeddings(rule))

    def _clear(self, grid: Grid) -> None:
        s, self.grid, self.stones = self.state, grid, []
        s.placed = s.accumulated = 0
        s.journal_end[0] = POINTS
        s.area = grid.width * grid.height
        s.last_column, s.last_row = REACH + grid.width - 1, REACH + grid.height - 1
        # Stored scores hold only for one size and rule.
        s.key = int(np.random.default_rng([*grid[:2], *str(self._rule).encode()]).integers(1 << 62))
        fill(s.rating, 0)
        fill(s.box[0], np.array([STRIDE, STRIDE, 0, 0]))
        points = np.array([point_of(cell) for cell in grid.cells()])
        stone = np.full(POINTS, WALL)
        stone[points] = 0
        fill(s.stone, stone)

        def half(step: int) -> Table:
            ahead = stone[points[:, None] + step * np.arange(1, REACH + 1)]
            starts: Table = np.array(HALF_STARTS)[np.cumprod(ahead == 0, axis=1).sum(axis=1)]
            return starts

        lines = np.zeros((POINTS, 4), np.int64)
        lines[points] = np.transpose([HALVES * half(-step) + half(step) for step in STEPS])
        fill(s.line, lines.ravel())
        s.tile_rows, s.tile_stride = math.ceil(grid.height / TILE), math.ceil(grid.width / TILE) + 1
        tile_of = np.zeros(POINTS, np.int64)
        tile_of[points] = [(y // TILE + 1) * s.tile_stride + x // TILE + 1 for x, y in grid.cells()]
        fill(s.tile_of, tile_of)
        fill(s.tiles[0], 0)
        for point in points.tolist():
            board.rate_empty_point(s, point)
            sum_empty_point(s, point)
        sum_empty_windows(s)


def _neighbours() -> Table:
    """For `State.neighbours`. To a point that is so many steps ahead, the stone is as many behind."""
    distances = [*range(1, REACH + 1), *range(-1, -REACH - 1, -1)]
    lines = [
        (4 * distance * step + axis, DIGITS[REACH - distance])
        for axis, step in enumerate(STEPS)
        for distance in distances
    ]
    return np.array([[(offset, (side + 1) * digit) for offset, digit in lines] for side in (0, 1)])


def _empties(reach: int) -> Table:
    """For `State.empties_of`."""
    bits = np.zeros(HALVES, np.int64)
    for room, start in enumerate(HALF_STARTS):
        for place in range(min(room, reach)):
            bits[start : start + 3**room] |= (np.arange(3**room) // 3**place % 3 == 0) << place
    return bits
