"""Positions with a forced win or an only defence, and the shipped sets of them."""

from bisect import bisect_right
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from game.core.errors import Refusal
from game.core.grid import Cell
from game.core.resources import ASSETS
from game.rules.in_a_row import GOMOKU, ROW_RULES, InARow, RowOptions, RowPosition, RowState

PuzzleSet = Literal["attack", "defence", "renju"]

SHIPPED: dict[PuzzleSet, Path] = {
    "attack": ASSETS / "puzzles" / "gomoku-1.json",
    "defence": ASSETS / "puzzles" / "gomoku-defence-1.json",
    "renju": ASSETS / "puzzles" / "renju-1.json",
}
GRADES = (2, 3, 4, 6, 9)
"""The shortest win in each grade."""
REFUTED_WITHIN = 8
"""Each wrong move in a defence puzzle loses within so many."""
LONGEST_MISSED = 8
"""A longer win that a player missed is too hard to hold against them."""


class Puzzle(Struct, frozen=True, kw_only=True, omit_defaults=True):
    game: str = GOMOKU.game
    options: RowOptions = RowOptions()
    moves: str
    """The game so far, as in `h8 i9`. The side to move wins, or must defend."""
    length: Annotated[int, Meta(ge=1, le=99)]
    solution: str
    """Both sides' moves against the longest defence; or the one defence that is not proved to lose."""
    threat: str = ""
    """In a defence puzzle: how the opponent would win, in `length` moves, if it were to move."""
    threes: bool = False
    """Whether fours alone do not win. Known only of a shipped puzzle."""
    source: int | None = None
    """The seed of the engine's game that a shipped puzzle comes from."""

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(map(self.options.grid.parse, self.moves.split()))

    @property
    def line(self) -> tuple[Cell, ...]:
        return tuple(map(self.options.grid.parse, self.solution.split()))

    @property
    def threat_line(self) -> tuple[Cell, ...]:
        return tuple(map(self.options.grid.parse, self.threat.split()))

    @property
    def grade(self) -> int:
        return max(0, bisect_right(GRADES, self.length) - 1)

    @property
    def id(self) -> str:
        return _id_of(self.options, self.moves)

    @property
    def rules(self) -> InARow:
        if self.game not in ROW_RULES:
            raise Refusal("unknown_game", self.game)
        return ROW_RULES[self.game]

    def start(self) -> RowState:
        """Raises `Refusal`, as does `play`."""
        return self.rules.state_of(RowPosition(self.options, self.cells))

    def play(self, state: RowState, moves: str) -> RowState:
        for move in moves.split():
            if state.outcome:
                raise Refusal("game_over")
            state = self.rules.apply(state, state.to_move, move)
        return state

    def plays_out(self) -> bool:
        """Whether the solution is legal and ends with the solver's line, by the rules alone."""
        try:
            return bool(self.play(self.start(), self.solution).line) and len(self.line) % 2 == 1
        except Refusal:
            return False


class PuzzleFile(Struct):
    version: Literal[1]
    puzzles: list[Puzzle]


def spell(options: RowOptions, cells: tuple[Cell, ...]) -> str:
    return " ".join(map(options.grid.name, cells))


@cache
def shipped(name: PuzzleSet = "attack") -> list[Puzzle]:
    """Easiest first."""
    return msgspec.json.decode(SHIPPED[name].read_bytes(), type=PuzzleFile).puzzles


def next_unsolved(puzzles: list[Puzzle], solved: Mapping[str, object], after: Puzzle | None) -> Puzzle:
    """By default, after the one solved last. With all solved, simply the next."""
    last = after.id if after else next(reversed(list(solved)), None)
    # An id takes time to work out, so no more are looked at than must be.
    start = next((index + 1 for index, puzzle in enumerate(puzzles) if puzzle.id == last), 0) if last else 0
    ring = puzzles[start:] + puzzles[:start]
    return next((puzzle for puzzle in ring if puzzle.id not in solved), ring[0])


@cache
def _id_of(options: RowOptions, moves: str) -> str:
    """Equal for positions that are turned, mirrored or shifted copies, in any order of moves."""
    cells = [options.grid.parse(name) for name in moves.split()]
    import hashlib

    sides = [options.side_of(colour) for _, colour in RowPosition(options, tuple(cells)).history]
    images = []
    for points in (cells, [(y, x) for x, y in cells]):
        for across, down in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            turned = [(x * across, y * down) for x, y in points]
            left, top = min(turned, default=(0, 0))
            images.append(
                sorted((x - left, y - top, side) for (x, y), side in zip(turned, sides, strict=True))
            )
    rules = (sorted(options.grid[:2]), options.length, options.rule)
    return hashlib.sha256(repr((rules, min(images))).encode()).hexdigest()[:12]
