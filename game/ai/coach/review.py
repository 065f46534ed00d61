"""A game's findings as they come in, and the moves that they single out."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from game.ai.coach.findings import Finding, Query
from game.ai.coach.puzzles import LONGEST_MISSED, Puzzle, spell
from game.core.colour import Colour
from game.rules.in_a_row import RowView

HOPELESS = 0.1
"""An estimated chance below this is as good as lost."""

_MISTAKE = 0.3
"""A move that lowers its side's estimated chance by this much."""
_PLAIN_WIN = 4
"""Letting go of a longer win is not marked while the estimate stays as good as won."""
_MISSED_A_GAME = 3


class Mark(NamedTuple):
    number: int
    """Of the move, from 1. It is also the position after the move."""
    kind: Literal["losing", "missed", "mistake"]
    """The first two rest on a proof, and the last on the estimate."""


def ending(view: RowView) -> Finding | None:
    """The finding of a position in which no move is left to make."""
    if view.line:
        return Finding(0, over=True)
    return None if view.free else Finding(over=True)


class Review:
    """Position N is the one after N moves."""

    def __init__(self, view: RowView) -> None:
        self.game, self.options, self.moves = view, view.options, view.moves
        self.findings: dict[int, Finding] = {}
        self.marks: dict[int, Mark] = {}
        if last := ending(view):
            self.findings[len(self.moves)] = last

    @property
    def share_done(self) -> float:
        return len(self.findings) / (len(self.moves) + 1)

    def next_query(self) -> Query | None:
        """From the end backwards; None when all is known."""
        position = len(self.moves) - len(self.findings)
        if position < 0:
            return None
        played = self.moves[position] if position < len(self.moves) else None
        return Query.about(self.game.before(position), played, self.findings.get(position + 1))

    def add(self, finding: Finding) -> None:
        """The answer to `next_query`."""
        position = len(self.moves) - len(self.findings)
        self.findings[position] = finding
        if (after := self.findings.get(position + 1)) and (mark := _mark(position + 1, finding, after)):
            self.marks = {mark.number: mark, **self.marks}

    def chance(self, position: int, colour: Colour) -> float | None:
        if position not in self.findings:
            return None
        chance = self.findings[position].chance
        return chance if self.game.colour_of_move(position) == colour else 1 - chance

    def mover(self, mark: Mark) -> Colour:
        return self.game.colour_of_move(mark.number - 1)

    def is_final(self, mark: Mark) -> bool:
        """Whether the side that made a losing move stayed as good as lost to the end."""
        colour, rest = self.mover(mark), range(mark.number, len(self.moves) + 1)
        return mark.kind == "losing" and all(
            (self.chance(position, colour) or 0) < HOPELESS for position in rest
        )

    def decided(self, mark: Mark, loser: Colour | None) -> bool:
        return self.mover(mark) == loser and self.is_final(mark)

    def had_hope(self, mark: Mark) -> bool:
        return self.findings[mark.number - 1].chance >= HOPELESS

    def turning_point(self, colour: Colour | None) -> Mark | None:
        """The move that lost, or else the last mark: of this colour, if it has any."""
        marks = list(self.marks.values())
        own = [mark for mark in marks if self.mover(mark) == colour]
        return max(
            own or marks,
            key=lambda mark: (mark.kind == "losing", self.is_final(mark), self.had_hope(mark), mark.number),
            default=None,
        )

    def missed(self, colour: Colour) -> dict[int, Finding]:
        """The wins that a side let go, by the position in which it had them."""
        before = [mark.number - 1 for mark in self.marks.values() if self.mover(mark) == colour]
        return {position: self.findings[position] for position in before if self.findings[position].win}


def _mark(number: int, before: Finding, after: Finding) -> Mark | None:
    left = 1 - after.chance
    if after.win and not before.lost:
        return Mark(number, "losing")
    if before.win == 1 and not (after.over and after.lost):
        return Mark(number, "missed")
    if before.win and not after.lost and (before.win <= _PLAIN_WIN or left < 1 - HOPELESS):
        return Mark(number, "missed")
    return Mark(number, "mistake") if before.chance - left >= _MISTAKE else None


def missed_puzzles(game: str, view: RowView, missed: Mapping[int, Finding]) -> list[Puzzle]:
    """The shortest few. A win that stayed on the board for several moves counts once."""
    puzzles: dict[object, Puzzle] = {}
    for position, found in sorted(missed.items(), key=lambda pair: (pair[1].win, pair[0])):
        if found.win <= LONGEST_MISSED and not any(move in puzzles for move in found.line[::2]):
            puzzle = Puzzle(
                game=game,
                options=view.options,
                moves=spell(view.options, view.moves[:position]),
                length=found.win,
                solution=spell(view.options, found.line),
            )
            if puzzle.plays_out():
                puzzles[found.best] = puzzle
    return list(puzzles.values())[:_MISSED_A_GAME]
