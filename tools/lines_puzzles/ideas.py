"""The point of a puzzle, as a test of a solution. A puzzle has an idea if all its shortest solutions do."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeGuard

from game.ai.lines.puzzles import Idea
from game.ai.lines.solver import roll
from game.core.grid import Cell
from game.rules.lines import LINES, Cleared, Line, LinesOptions, Rolled, find_path
from game.rules.lines.board import rolls
from game.rules.lines.pieces import FREE, JOKER, STONE, colour_of

_DETOUR = 4
"""Steps more than the straight way."""


class Step(NamedTuple):
    board: bytes
    """Before the move."""
    path: tuple[Cell, ...]
    cleared: Cleared | None


class Play:
    """A solution, played through the real rules."""

    def __init__(self, options: LinesOptions, moves: Sequence[str]) -> None:
        self.options, self.steps = options, list[Step]()
        state = LINES.start(options, 0)
        for move in moves:
            before, state = state, LINES.apply(state, 0, move)
            rolled, *rest = state.events
            assert isinstance(rolled, Rolled)
            self.steps.append(Step(before.board, rolled.path, next(filter(_is_clear, rest), None)))
        outcome = LINES.outcome(state)
        self.wins = outcome is not None and outcome.reason == "cleared"
        self.clears = [step.cleared for step in self.steps if step.cleared]
        self.lines = [line for clear in self.clears for line in clear.lines]

    def at(self, board: bytes, cell: Cell) -> int:
        return board[self.options.grid.offset(cell)]


def _is_clear(event: object) -> TypeGuard[Cleared]:
    return isinstance(event, Cleared)


def _directions(line: Line) -> set[Cell]:
    return {(x2 - x1, y2 - y1) for (x1, y1), (x2, y2) in pairwise(line.cells)}


def _is_straight(line: Line) -> bool:
    return len(_directions(line)) == 1


def _diagonal(play: Play) -> bool:
    return any(_directions(line) in ({(1, 1)}, {(1, -1)}) for line in play.lines)


def _detour(play: Play) -> bool:
    paths = (step.path for step in play.steps)
    return any(len(p) - 1 >= abs(p[0][0] - p[-1][0]) + abs(p[0][1] - p[-1][1]) + _DETOUR for p in paths)


def _blocked(play: Play) -> bool:
    """A ball has no way to its free goal until the move before, which clears nothing."""
    return any(
        not first.cleared
        and play.at(first.board, then.path[0])
        and not play.at(first.board, then.path[-1])
        and not find_path(first.board, then.path[0], then.path[-1])
        for first, then in pairwise(play.steps)
    )


def _order(play: Play) -> bool:
    """A colour could be cleared whole at once, but another must go before it."""
    board = play.steps[0].board
    later = {line.colour for line in play.lines} - {line.colour for line in play.clears[0].lines}
    for start, goal in rolls(board):
        colour = colour_of(play.at(board, start))
        if colour in later and colour not in map(colour_of, roll(board, start, goal, play.options)):
            return True
    return False


def _aside(play: Play) -> bool:
    """A ball moves twice."""
    moved: set[Cell] = set()
    for step in play.steps:
        if step.path[0] in moved:
            return True
        moved = (moved | {step.path[-1]}) - (step.cleared.cells if step.cleared else set())
    return False


def _stone(play: Play) -> bool:
    """A move needs a cell where a stone stood."""
    first = play.steps[0].board
    for step in play.steps:
        walled = bytes(STONE if old == STONE else new for old, new in zip(first, step.board, strict=True))
        if play.at(walled, step.path[-1]) != FREE or not find_path(walled, step.path[0], step.path[-1]):
            return True
    return False


IDEAS: dict[Idea, Callable[[Play], bool]] = {
    "line": lambda play: not _diagonal(play),
    "diagonal": _diagonal,
    "detour": _detour,
    "long": lambda play: any(_is_straight(x) and len(x.cells) > play.options.length for x in play.lines),
    "blocked": _blocked,
    "order": _order,
    "crossing": lambda play: not all(map(_is_straight, play.lines)),
    "aside": _aside,
    "stone": _stone,
    "joker": lambda play: any(play.at(step.board, step.path[0]) == JOKER for step in play.steps),
    "shared": lambda play: any(len(clear.lines) > 1 for clear in play.clears),
    "bomb": lambda play: any(piece != STONE for clear in play.clears for _, piece in clear.damage),
    "chain": lambda play: any(ball.cell in clear.blasts for clear in play.clears for ball in clear.damage),
}
