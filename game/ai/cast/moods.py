"""What a rival makes of a position. It goes only by what both players can see."""

from collections.abc import Iterator, Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from game.ai.cast import Mood
from game.core.colour import Colour
from game.core.grid import AXES, Cell
from game.core.rules import Outcome
from game.rules.in_a_row import RowOptions, RowView
from game.rules.lines.pieces import FREE, STONE
from game.rules.lines_duel import DuelView, stones_for
from game.rules.sea_battle import SeaBattleView

_CLEAR_LEAD = 0.25
"""In Sea Battle: the share of a fleet's cells by which one side has hit more."""
_CROWDED, _MANY_STONES = 20, 2
"""In Lines Duel: the free cells, and the stones on their way, that cause worry."""


class Cue(StrEnum):
    """An occasion to speak."""

    GREETING = auto()
    GLOAT = auto()
    WORRY = auto()
    SANK_SHIP = auto()
    LOST_SHIP = auto()
    WON = auto()
    LOST = auto()
    DRAWN = auto()


class Reaction(NamedTuple):
    moves: int
    """How far the game has come."""
    mood: Mood
    cue: Cue | None = None


def react(view: RowView | SeaBattleView | DuelView, seat: int, outcome: Outcome | None) -> Reaction:
    """`seat` is the rival's. The view may be its opponent's: no hidden ship is read."""
    if isinstance(view, DuelView):
        reaction = _in_a_duel(view, seat)
    else:
        reaction = _in_a_row(view, seat) if isinstance(view, RowView) else _at_sea(view, seat)
    if outcome is None:
        return reaction
    endings = {seat: (Mood.PLEASED, Cue.WON), None: (Mood.CALM, Cue.DRAWN)}
    return Reaction(reaction.moves, *endings.get(outcome.winner, (Mood.WORRIED, Cue.LOST)))


def _in_a_row(view: RowView, seat: int) -> Reaction:
    """It worries only about a threat that it answers, so its face never points out one that it has missed."""
    moves, options, thinking = len(view.moves), view.options, view.to_move == seat
    if thinking or not moves:
        return Reaction(moves, Mood.THINKING if thinking else Mood.CALM)
    stones, last, own = view.stones, view.moves[-1], view.colour_of(seat)
    if any(_threats(options, stones, last, own)):
        return Reaction(moves, Mood.PLEASED, Cue.GLOAT)
    if moves > 1 and _blocks(options, stones, last, view.moves[-2]):
        return Reaction(moves, Mood.WORRIED, Cue.WORRY)
    return Reaction(moves, Mood.CALM)


def _windows(options: RowOptions, through: Cell, length: int) -> Iterator[list[Cell]]:
    grid, (x, y) = options.grid, through
    for dx, dy in AXES:
        for first in range(1 - length, 1):
            cells = [(x + dx * step, y + dy * step) for step in range(first, first + length)]
            if grid.holds(cells[0]) and grid.holds(cells[-1]):
                yield cells


def _threats(
    options: RowOptions, stones: Mapping[Cell, Colour], through: Cell, colour: Colour
) -> Iterator[list[Cell]]:
    """The cells of each four and each open three, or of their like for another length of line."""
    length = options.length
    for cells in _windows(options, through, length):
        held = [stones.get(cell) for cell in cells]
        if held.count(colour) == length - 1 and None in held:
            yield cells
    for cells in _windows(options, through, length + 1) if length >= 5 else ():
        held = [stones.get(cell) for cell in cells]
        if held[0] is held[-1] is None and (held.count(colour), held.count(None)) == (length - 2, 3):
            yield cells


def _blocks(options: RowOptions, stones: Mapping[Cell, Colour], reply: Cell, move: Cell) -> bool:
    before = {cell: colour for cell, colour in stones.items() if cell != reply}
    return any(reply in cells for cells in _threats(options, before, move, stones[move]))


def _in_a_duel(view: DuelView, seat: int) -> Reaction:
    own, other = view.sides[seat], view.sides[1 - seat]
    if sent := stones_for(own.events):
        is_telling = sent >= _MANY_STONES or other.board.count(FREE) <= _CROWDED
        return Reaction(own.moves, Mood.PLEASED, Cue.GLOAT if is_telling else None)
    if own.board.count(FREE) <= _CROWDED or own.queued + own.next_pieces.count(STONE) >= _MANY_STONES:
        return Reaction(own.moves, Mood.WORRIED, Cue.WORRY)
    return Reaction(own.moves, Mood.THINKING if own.score < other.score else Mood.CALM)


def _at_sea(view: SeaBattleView, seat: int) -> Reaction:
    taken, given = (view.fields[owner].shots for owner in (seat, 1 - seat))
    moves, results = len(taken) + len(given), {shot.result for shot in view.events}
    fired = bool(view.events) and view.events[0].seat == seat
    if "sunk" in results:
        return Reaction(moves, *((Mood.PLEASED, Cue.SANK_SHIP) if fired else (Mood.WORRIED, Cue.LOST_SHIP)))
    lead = sum(shot.result != "miss" for shot in given) - sum(shot.result != "miss" for shot in taken)
    is_clear = abs(lead) >= _CLEAR_LEAD * sum(view.options.ships)
    if "hit" in results and fired:
        return Reaction(moves, Mood.PLEASED, Cue.GLOAT if is_clear and lead > 0 else None)
    if "hit" in results:
        return Reaction(moves, Mood.WORRIED, Cue.WORRY if is_clear and lead < 0 else None)
    if view.turn == seat:
        return Reaction(moves, Mood.THINKING)
    return Reaction(moves, (Mood.PLEASED if lead > 0 else Mood.WORRIED) if is_clear else Mood.CALM)
