"""A game's findings as they come in, and the moves that they single out."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from game.ai.coach.findings import Finding, Query
from game.ai.coach.puzzles import LONGEST_MISSED, Puzzle, spell
from game.ai.coach.reasons import threat_left
from game.ai.coach.threats import threat_blocked
from game.core.colour import Colour
from game.core.grid import Cell
from game.rules.in_a_row import RowPosition, RowView

HOPELESS = 0.1
"""An estimated chance below this is as good as lost."""

_MISTAKE = 0.3
"""A move that lowers its side's estimated chance by this much."""
_PLAIN_WIN = 4
"""Letting go of a longer win is not marked while the estimate stays as good as won."""
_IN_SIGHT = 3
"""A win this short is a four, an open three or one fork away."""
_MISSED_A_GAME = 3

Fault = Literal["losing", "overlooked", "missed", "mistake"]
"""The last rests on the estimate, and the others on a proof.

To overlook is to let in a win that was in sight, in a game that was lost already, but far less plainly.
"""


class Mark(NamedTuple):
    number: int
    """Of the move, from 1. It is also the position after the move."""
    kind: Fault


def ending(view: RowView) -> Finding | None:
    """The finding of a position in which no move is left to make."""
    if view.line:
        return Finding(0, over=True)
    return None if view.free else Finding(over=True)


class Review:
    """Position N is the one after N moves."""

    def __init__(self, view: RowView, hinted: Collection[Cell] = ()) -> None:
        """`hinted` are the moves that were made on Hint's advice."""
        self.game, self.options, self.moves = view, view.options, view.moves
        self.hinted = hinted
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
        return Query.about(self.game.before(position), played, self._reply(position))

    def _reply(self, position: int) -> Finding | None:
        """The finding of the next position, unless a pass has given its move to the same side."""
        colour_of_move = self.game.colour_of_move
        return (
            self.findings.get(position + 1)
            if colour_of_move(position) != colour_of_move(position + 1)
            else None
        )

    def add(self, finding: Finding) -> None:
        """The answer to `next_query`."""
        position = len(self.moves) - len(self.findings)
        self.findings[position] = finding
        if not (after := self._reply(position)):
            return
        played, line = self.moves[position], finding.line
        if played in self.hinted:
            self.findings[position] = replace(finding, as_hinted=True)
        if finding.win > 1 and line[:1] == (played,) and line[1:] and not after.lost:
            # This proof shows that the next position was lost too, so its move is judged again.
            loss = Finding(0, line[1], loss=finding.win - 1, line=line[1:], as_hinted=after.as_hinted)
            self.findings[position + 1] = loss
            self._judge(position + 2)
        self._judge(position + 1)

    def _judge(self, number: int) -> None:
        self.marks.pop(number, None)
        before, after = self.findings[number - 1], self._reply(number - 1)
        is_a_try = number > self.game.opening_stones  # An opening's stones are meant to be even, not good.
        if after and is_a_try and (kind := fault_of(self.game.before(number), before, after)):
            mark = Mark(number, kind)
            if kind != "mistake" or _fell_far(before.chance, 1 - after.chance) or self.is_final(mark):
                self.marks = {number: mark, **self.marks}

    def chance(self, position: int, colour: Colour) -> float | None:
        if position not in self.findings:
            return None
        chance = self.findings[position].chance
        return chance if self.game.colour_of_move(position) == colour else 1 - chance

    def mover(self, mark: Mark) -> Colour:
        return self.game.colour_of_move(mark.number - 1)

    def is_final(self, mark: Mark) -> bool:
        """Whether its side stayed as good as lost from this move to the end."""
        colour, rest = self.mover(mark), range(mark.number, len(self.moves) + 1)
        return all((self.chance(position, colour) or 0) < HOPELESS for position in rest)

    def decided(self, mark: Mark, loser: Colour | None) -> bool:
        return self.mover(mark) == loser and self.is_final(mark)

    def was_in_sight(self, mark: Mark) -> bool:
        """Whether the win that the move allowed or let go is so short that any player could have seen it."""
        found = self.findings[mark.number - (mark.kind == "missed")]
        return 0 < found.win <= _IN_SIGHT

    def turning_point(self, colour: Colour | None) -> Mark | None:
        """The first lesson: a mistake that was in sight, else the move that lost, else the last mark.

        It is of this colour, if that has any.
        """
        marks = list(self.marks.values())
        own = [mark for mark in marks if self.mover(mark) == colour]
        return max(
            own or marks,
            key=lambda mark: (
                self.was_in_sight(mark),
                self.is_final(mark),
                mark.kind == "losing",
                mark.number,
            ),
            default=None,
        )

    def missed(self, colour: Colour) -> dict[int, Finding]:
        """The wins that a side let go, by the position in which it had them."""
        before = [mark.number - 1 for mark in self.marks.values() if self.mover(mark) == colour]
        return {position: self.findings[position] for position in before if self.findings[position].win}


def fault_of(position: RowPosition, before: Finding, after: Finding) -> Fault | None:
    """What was wrong with the move that led to a position. Nothing loses a game that is lost already."""
    left = 1 - after.chance
    if before.as_hinted:
        return None
    if after.win and before.chance >= HOPELESS:
        return "losing"
    if _ignores_threat(position, after) and not 0 < before.loss <= _IN_SIGHT:
        return "overlooked"
    if 0 < after.win <= _IN_SIGHT and not before.lost:  # Hopeless only by the estimate.
        return "overlooked"
    if before.win == 1 and not (after.over and after.lost):
        return "missed"
    if before.win and not after.lost and (before.win <= _PLAIN_WIN or left < 1 - HOPELESS):
        return "missed"
    return "mistake" if _fell_far(before.chance, left) or left < HOPELESS <= before.chance else None


def _fell_far(before: float, after: float) -> bool:
    """A smaller step into a hopeless game is marked only if there was no way back."""
    return before - after >= _MISTAKE or (after < HOPELESS <= before and after <= before / 2)


def _ignores_threat(position: RowPosition, after: Finding) -> bool:
    """Whether the last move left alone a single four or open three, which now wins."""
    left = threat_left(position, after.win)
    if left is None or left.shape not in ("four", "open_three"):
        return False
    return threat_blocked(position.before(len(position.moves) - 1), position.moves[-1]) is None


def missed_puzzles(game: str, view: RowView, missed: Mapping[int, Finding]) -> list[Puzzle]:
    """The shortest few. A win that stayed on the board for several moves counts once."""
    puzzles: dict[object, Puzzle] = {}
    for position, found in sorted(missed.items(), key=lambda pair: (pair[1].win, pair[0])):
        if view.set_up or view.before(position).passes:
            continue  # A puzzle is given by its moves alone.
        if found.win <= LONGEST_MISSED and not any(move in puzzles for move in found.line[::2]):
            puzzle = Puzzle(
                game=game,
                options=view.options.plain,
                moves=spell(view.options, view.moves[:position]),
                length=found.win,
                solution=spell(view.options, found.line),
            )
            if puzzle.plays_out():
                puzzles[found.best] = puzzle
    return list(puzzles.values())[:_MISSED_A_GAME]
