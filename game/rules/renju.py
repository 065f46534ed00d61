"""The points that renju forbids to the first player."""

from typing import Literal

from game.core.grid import AXES, Cell, Grid

Foul = Literal["double_three", "double_four", "overline"]

_EMPTY, _OWN, _BLOCKED = ".", "X", "O"
_REACH = 5
"""A line is read this far each way: four cells for a five, and one to see an overline."""


def foul(grid: Grid, board: bytes | bytearray, cell: Cell, stone: int) -> Foul | None:
    """Why a stone of this value may not go on an empty cell, if it may not."""
    lines = [_read_line(grid, board, cell, axis, stone) for axis in AXES]
    lengths = [len(_run(line)) for line in lines]
    if 5 in lengths:
        return None
    if max(lengths) > 5:
        return "overline"
    fours = [_count_fours(line) for line in lines]
    if sum(fours) > 1:
        return "double_four"
    threes = [
        [(cell[0] + axis[0] * step, cell[1] + axis[1] * step) for step in steps]
        for axis, line, four in zip(AXES, lines, fours, strict=True)
        if not four and (steps := _straight_four_steps(line))
    ]
    if len(threes) < 2:
        return None
    after = bytearray(board)
    after[grid.offset(cell)] = stone
    real = sum(any(_extends_three(grid, after, point, stone) for point in points) for points in threes)
    return "double_three" if real > 1 else None


def fouls(grid: Grid, board: bytes, stone: int) -> dict[Cell, Foul]:
    """Every forbidden point of a position."""
    # Any foul needs four stones within reach along the lines, which spares most cells the test.
    in_reach: dict[Cell, int] = {}
    for x, y in grid.cells():
        if board[grid.offset((x, y))] == stone:
            for dx, dy in AXES:
                for step in (-4, -3, -2, -1, 1, 2, 3, 4):
                    near = (x + dx * step, y + dy * step)
                    in_reach[near] = in_reach.get(near, 0) + 1
    return {
        cell: reason
        for cell, count in sorted(in_reach.items())
        if count >= 4 and grid.holds(cell) and not board[grid.offset(cell)]
        if (reason := foul(grid, board, cell, stone))
    }


def _extends_three(grid: Grid, board: bytearray, point: Cell, stone: int) -> bool:
    """A three is false if its straight four would be a foul, or would be a five on another line."""
    if any(len(_run(_read_line(grid, board, point, axis, stone))) == 5 for axis in AXES):
        return False
    return foul(grid, board, point, stone) is None


def _read_line(grid: Grid, board: bytes | bytearray, cell: Cell, axis: Cell, stone: int) -> str:
    """The line through a cell as text, with the new stone in its middle."""
    marks = []
    for step in range(-_REACH, _REACH + 1):
        point = (cell[0] + axis[0] * step, cell[1] + axis[1] * step)
        value = board[grid.offset(point)] if grid.holds(point) else -1
        marks.append(_OWN if step == 0 or value == stone else _BLOCKED if value else _EMPTY)
    return "".join(marks)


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
