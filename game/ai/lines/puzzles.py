"""The puzzles of Color Lines: no new balls come, and the board is to be cleared in the fewest moves."""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from typing import Literal

import msgspec
from msgspec import Struct

from game.ai.lines.solver import roll
from game.core.resources import ASSETS
from game.rules.lines import LinesOptions, parse_move
from game.rules.lines.pieces import read_rows

FILE = ASSETS / "puzzles" / "lines-1.json"
CHAPTER_LENGTH = 12

Idea = Literal[
    "line",
    "diagonal",
    "detour",
    "long",
    "blocked",
    "order",
    "crossing",
    "aside",
    "stone",
    "joker",
    "shared",
    "bomb",
    "chain",
]


class Puzzle(Struct, frozen=True):
    start: tuple[str, ...]
    length: int
    """Of a line."""
    idea: Idea
    """What every shortest solution uses."""
    solutions: tuple[str, ...]
    """All the shortest ones, with spaces between their moves."""

    @property
    def id(self) -> str:
        """From the position, so that a player's records outlast a new set of puzzles."""
        return "lines " + sha256(f"{self.length} {' '.join(self.start)}".encode()).hexdigest()[:12]

    @property
    def options(self) -> LinesOptions:
        return LinesOptions(size=len(self.start), length=self.length, arrivals=0, start=self.start)

    @property
    def minimum(self) -> int:
        return len(self.solutions[0].split())

    def next_move(self, board: bytes, made: int) -> str | None:
        """None if no shortest solution has this board after so many moves."""
        options = self.options
        for moves in map(str.split, self.solutions):
            position = read_rows(self.start)
            for move in moves[:made]:
                position = roll(position, *parse_move(move, options.grid), options)
            if position == board and made < len(moves):
                return moves[made]
        return None

    def moves_astray(self, moves: Sequence[str]) -> int:
        """How many must be taken back for the minimum to be within reach again."""
        lines = [solution.split() for solution in self.solutions]
        kept = (
            count for count in range(len(moves) + 1) for line in lines if line[:count] == [*moves[:count]]
        )
        return len(moves) - max(kept)


class Course(Struct):
    version: int
    puzzles: tuple[Puzzle, ...]


@cache
def shipped() -> tuple[Puzzle, ...]:
    """In the order in which they teach."""
    return msgspec.json.decode(FILE.read_bytes(), type=Course).puzzles


def puzzle_of(options: LinesOptions) -> Puzzle | None:
    if not options.start:
        return None
    return next((p for p in shipped() if p.start == options.start and p.options == options), None)
