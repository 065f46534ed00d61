"""The points that renju forbids to the first player."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from game.core.grid import AXES, Cell, Grid

Foul = Literal["double_three", "double_four", "overline"]

_EMPTY, _OWN, _BLOCKED = ".", "X", "O"
_REACH = 5
"""A line is read this far each way: four cells for a five, and one to see an overline."""
_BLOCK = 8
"""A blocked point outweighs any five stones."""
_WEIGHTS = bytes.maketrans((_EMPTY + _OWN + _BLOCKED).encode(), bytes((0, 1, _BLOCK)))


class _Line(NamedTuple):
    """What a stone makes along one axis."""

    length: int
    fours: int
    extensions: tuple[int, ...]
    """For a three, the steps to the points that would make it a straight four."""


class _Field:
    """The board as marks within a rim of blocked points, so that each line is one slice."""

    def __init__(self, grid: Grid, board: bytes | bytearray, stone: int) -> None:
        marks = board.translate(_marks_for(stone))
        self._stride = grid.width + _REACH
        rows = (marks[start : start + grid.width] for start in range(0, len(marks), grid.width))
        gap = _BLOCKED.encode() * _REACH
        rim = gap * (self._stride + 1)
        self._marks = bytearray(rim + gap.join(rows) + rim)
        self._steps = [abs(dx + dy * self._stride) for dx, dy in AXES]

    def point(self, cell: Cell) -> int:
        return (cell[1] + _REACH) * self._stride + cell[0] + _REACH

    def cell(self, point: int) -> Cell:
        y, x = divmod(point - _REACH, self._stride)
        return x, y - _REACH

    def suspects(self) -> list[int]:
        """A foul needs two unblocked fives of points with two stones each, or one with three.

        That spares most points the test. The board is one number with a byte for each point, so that a
        shift and a sum count along a line for all points at once.
        """
        size = len(self._marks)
        ones, weights = _ones(size), int.from_bytes(self._marks.translate(_WEIGHTS))
        lines = 0
        for step in self._steps:
            shifts = range(0, 5 * 8 * step, 8 * step)
            fives = sum([weights >> shift for shift in shifts])
            unblocked = ones & ~((fives + (128 - _BLOCK) * ones) >> 7)
            for least in (2, 3):
                enough = unblocked & (fives + (128 - least) * ones) >> 7
                lines += ones & (sum([enough << shift for shift in shifts]) + 127 * ones) >> 7
        found = ((lines + 126 * ones) >> 7 & ones & ~(weights | weights >> 3)).to_bytes(size)
        return [match.start() for match in re.finditer(b"\1", found)]

    def foul(self, point: int) -> Foul | None:
        verdict = self._judge(point)
        return None if verdict == "five" else verdict

    def _judge(self, point: int) -> Foul | Literal["five"] | None:
        marks, steps = self._marks, self._steps
        before, marks[point] = marks[point], ord(_OWN)
        try:
            lines = [_read(marks[point - _REACH * s : point + _REACH * s + 1 : s].decode()) for s in steps]
            lengths = [line.length for line in lines]
            if 5 in lengths:
                return "five"
            if max(lengths) > 5:
                return "overline"
            if sum(line.fours for line in lines) > 1:
                return "double_four"
            threes = [(s, line.extensions) for s, line in zip(steps, lines, strict=True) if line.extensions]
            real = 0
            for tried, (step, extensions) in enumerate(threes):
                if real + len(threes) - tried < 2:
                    break
                # A three is false if its straight four would be a foul, or a five on another line.
                real += any(not self._judge(point + step * far) for far in extensions)
                if real == 2:
                    return "double_three"
            return None
        finally:
            marks[point] = before


def foul(grid: Grid, board: bytes | bytearray, cell: Cell, stone: int) -> Foul | None:
    """Why a stone of this value may not go on an empty cell, if it may not."""
    field = _Field(grid, board, stone)
    return field.foul(field.point(cell))


def fouls(grid: Grid, board: bytes, stone: int) -> dict[Cell, Foul]:
    """Every forbidden point of a position."""
    return dict(_fouls(grid, bytes(board), stone))


@lru_cache(maxsize=8)  # A window asks for the same position again and again.
def _fouls(grid: Grid, board: bytes, stone: int) -> list[tuple[Cell, Foul]]:
    field = _Field(grid, board, stone)
    return sorted((field.cell(point), reason) for point in field.suspects() if (reason := field.foul(point)))


@cache
def _ones(size: int) -> int:
    return int.from_bytes(b"\1" * size)


@cache
def _marks_for(stone: int) -> bytes:
    return "".join(_OWN if value == stone else _BLOCKED if value else _EMPTY for value in range(256)).encode()


@lru_cache(maxsize=1 << 14)
def _read(line: str) -> _Line:
    """The new stone is in the line's middle."""
    fours = _count_fours(line)
    return _Line(len(_run(line)), fours, () if fours else tuple(_straight_four_steps(line)))


def _run(line: str) -> range:
    """The unbroken stones through the middle."""
    return range(len(line[:_REACH].rstrip(_OWN)), len(line) - len(line[_REACH:].lstrip(_OWN)))


def _additions(line: str) -> list[tuple[int, str]]:
    """The lines that one more stone would make by joining the middle run."""
    run = _run(line)
    return [
        (place, line[:place] + _OWN + line[place + 1 :])
        for place in (run.start - 1, run.stop)
        if 0 < place < len(line) - 1 and line[place] == _EMPTY
    ]


def _five_places(line: str) -> int:
    return sum(len(_run(longer)) == 5 for _, longer in _additions(line))


def _count_fours(line: str) -> int:
    """A straight four has two ways to five but is one four; X.XXX.X is two."""
    places = _five_places(line)
    return min(places, 1) if len(_run(line)) == 4 else places


def _straight_four_steps(line: str) -> list[int]:
    return [
        place - _REACH
        for place, longer in _additions(line)
        if len(_run(longer)) == 4 and _five_places(longer) == 2
    ]
