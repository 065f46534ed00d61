"""The threats on a board, by the names that players use. It is plain Python, so a screen may call it.

Everything follows the position's rule: a four must be able to win, and an open three must be able to become
an open four by a legal move. Where the winning line is not five long, only fours are named: lines that lack
one mark.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Literal, NamedTuple, get_args

from game.core.colour import Colour
from game.core.grid import AXES, Cell
from game.rules import renju
from game.rules.in_a_row import VARIANTS, RowPosition, winning_line

Shape = Literal[
    "five", "open_four", "double_four", "trap", "four_three", "four", "double_three", "open_three"
]
"""The strongest first. A trap is a four whose only block is a forbidden point."""

Line = tuple[Cell, ...]
"""Stones on one axis, from end to end."""


class Threat(NamedTuple):
    shape: Shape
    colour: Colour
    lines: tuple[Line, ...]
    points: tuple[Cell, ...] = ()
    """Where its fours would win or, if it has none, where its threes would become open fours."""

    @property
    def stones(self) -> set[Cell]:
        return {cell for line in self.lines for cell in line}

    @property
    def moves_to_win(self) -> int:
        """If it is left alone."""
        return 0 if self.shape == "five" else 2 if self.shape in ("open_three", "double_three") else 1

    @property
    def is_unstoppable(self) -> bool:
        """Whether it wins with the next move wherever the other side blocks."""
        return self.shape in ("open_four", "double_four", "trap")


class _Board:
    def __init__(self, position: RowPosition) -> None:
        self.options, self.grid = position.options, position.options.grid
        self.stones, self.marks = position.stones, bytearray(position.board)

    def put(self, cell: Cell, colour: Colour) -> None:
        self.stones = self.stones | {cell: colour}
        self.marks[self.grid.offset(cell)] = colour + 1

    def is_foul(self, cell: Cell, colour: Colour) -> bool:
        return self.options.has_fouls(colour) and bool(renju.foul(self.grid, self.marks, cell, colour + 1))

    def lines(self, colour: Colour, through: Sequence[Cell]) -> list[Threat]:
        """The fours and open threes that hold any of these stones, each by itself."""
        found: list[Threat] = []
        for axis in AXES:
            fours = self._fours(colour, through, axis)
            taken = {cell for four in fours for cell in four.stones}
            wins = {point for four in fours for point in four.points}
            for three in self._threes(colour, through, axis) if self.options.length == 5 else ():
                if not three.stones & taken and not wins & set(three.points):
                    taken |= three.stones
                    found.append(three)
            found += fours
        return found

    def _fours(self, colour: Colour, through: Sequence[Cell], axis: Cell) -> list[Threat]:
        points: dict[Line, list[Cell]] = {}
        for window in self._windows(colour, through, axis, self.options.length, 1):
            stones = tuple(cell for cell in window if cell in self.stones)
            if self._can_win(window, axis, colour):
                points.setdefault(stones, []).extend(set(window) - set(stones))
        fours: list[Threat] = []
        for stones, wins in sorted(points.items(), key=lambda pair: -len(pair[1])):
            if not any(wins[0] in four.points for four in fours):  # XXX.XX is one four, not two.
                is_trap = len(wins) == 1 and self.is_foul(wins[0], colour.other)
                shape: Shape = "trap" if is_trap else "open_four" if len(wins) > 1 else "four"
                fours.append(Threat(shape, colour, (stones,), tuple(wins)))
        return fours

    def _threes(self, colour: Colour, through: Sequence[Cell], axis: Cell) -> list[Threat]:
        points: dict[Line, list[Cell]] = {}
        for window in self._windows(colour, through, axis, 6, 3):
            stones = tuple(cell for cell in window[1:-1] if cell in self.stones)
            if len(stones) == 3 and all(self._can_win(w, axis, colour) for w in (window[1:], window[:-1])):
                (gap,) = set(window[1:-1]) - set(stones)
                if not self.is_foul(gap, colour) and not self._wins_at(gap, colour):
                    points.setdefault(stones, []).append(gap)
        return [Threat("open_three", colour, (stones,), tuple(gaps)) for stones, gaps in points.items()]

    def _windows(
        self, colour: Colour, through: Sequence[Cell], axis: Cell, size: int, empty: int
    ) -> Iterator[Line]:
        """The runs of `size` points that hold only this colour, and so many empty points."""
        dx, dy = axis
        for x, y in sorted({(x - dx * back, y - dy * back) for x, y in through for back in range(size)}):
            window = tuple((x + dx * step, y + dy * step) for step in range(size))
            held = [self.stones.get(cell) for cell in window]
            fits = self.grid.holds(window[0]) and self.grid.holds(window[-1])
            if fits and held.count(colour) == size - empty and colour.other not in held:
                yield window

    def _can_win(self, window: Line, axis: Cell, colour: Colour) -> bool:
        (left, top), (right, bottom), (dx, dy) = window[0], window[-1], axis
        beyond = self.stones.get((left - dx, top - dy)), self.stones.get((right + dx, bottom + dy))
        return colour not in beyond or not self.options.needs_exact_length(colour)

    def _wins_at(self, cell: Cell, colour: Colour) -> bool:
        board = self.marks.copy()
        board[self.grid.offset(cell)] = colour + 1
        return bool(winning_line(self.options, board, cell))


def _strength(threat: Threat) -> int:
    return get_args(Shape).index(threat.shape)


def strongest(threats: Iterable[Threat]) -> Threat | None:
    return min(threats, key=_strength, default=None)


def _combined(lines: Sequence[Threat]) -> Threat | None:
    """Two lines that share a stone have a name of their own."""
    found = list(lines)
    for first, second in combinations(sorted(lines, key=_strength), 2):
        if first.stones & second.stones:
            both, fours = first.lines + second.lines, 4 - first.moves_to_win - second.moves_to_win
            shapes: tuple[Shape, ...] = ("double_three", "four_three", "double_four")
            points = first.points if fours == 1 else first.points + second.points
            found.append(Threat(shapes[fours], first.colour, both, points))
    return strongest(found)


@lru_cache(maxsize=32)
def threat_of(position: RowPosition, colour: Colour) -> Threat | None:
    """The strongest that a side has on the board."""
    board = _Board(position)
    return _combined(board.lines(colour, [cell for cell, own in board.stones.items() if own == colour]))


@lru_cache(maxsize=64)
def threat_made(position: RowPosition, cell: Cell, colour: Colour) -> Threat | None:
    """What a stone on this point makes, whether or not it is there yet. The move is not checked."""
    board = _Board(position)
    board.put(cell, colour)
    if line := winning_line(position.options, board.marks, cell):
        return Threat("five", colour, (line,))
    return _combined(board.lines(colour, [cell]))


def threat_blocked(position: RowPosition, cell: Cell) -> Threat | None:
    """The opponent's four or open three that is one no longer after a move here."""
    board, other = _Board(position), position.turn.other
    stones = [at for at, colour in board.stones.items() if colour == other]
    before = board.lines(other, stones)
    board.put(cell, position.turn)
    left = [threat.lines for threat in board.lines(other, stones)]
    return strongest(threat for threat in before if threat.lines not in left)


@lru_cache(maxsize=8)
def forbidden_points(position: RowPosition) -> dict[Cell, renju.Foul]:
    """Whoever is to move. A view lists them only for the side that they bind."""
    options = position.options
    if not VARIANTS[options.rule].fouls:
        return {}
    return renju.fouls(options.grid, position.board, options.first + 1)


@lru_cache(maxsize=8)
def foul_lines(position: RowPosition, cell: Cell) -> tuple[Line, ...]:
    """The lines that forbid a point, with the point itself. There are none if it is allowed."""
    if (foul := forbidden_points(position).get(cell)) is None:
        return ()
    board, colour = _Board(position), Colour(position.options.first)
    board.put(cell, colour)
    if foul == "overline":
        runs = (tuple(board.grid.run(board.marks, cell, axis)) for axis in AXES)
        return tuple(run for run in runs if len(run) > 5)
    wanted = 1 if foul == "double_four" else 2
    return tuple(line.lines[0] for line in board.lines(colour, [cell]) if line.moves_to_win == wanted)
