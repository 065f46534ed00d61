"""One player's board. A change to any figure here changes saved games.

What a move does to a board never depends on what the rival has just done, so a window can show it at once.
"""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from game.core.grid import Cell
from game.core.record import Count
from game.core.rng import Rng
from game.rules.lines import Cleared, Event, LinesOptions, LinesState, LinesView
from game.rules.lines.board import can_roll, path_of
from game.rules.lines.pieces import STONE
from game.rules.lines.turn import Turn

BOARD = LinesOptions(colours=5)
MOST_ANNOUNCED = 5
"""Stones on their cells at a time. The rest stay in the queue."""
_OPENING_DEALS = 3


class Side(NamedTuple):
    lines: LinesState
    """The announced stones are among its next pieces."""
    queued: int = 0
    """Stones that have no cells yet."""
    waits: int = 0
    """How many times in a row the host has moved for the player."""


class SideView(Struct, frozen=True):
    board: bytes
    next_pieces: tuple[int, ...]
    next_cells: tuple[Cell, ...]
    score: Count
    moves: Count
    """The player's own, without the waits."""
    combo: Count
    events: tuple[Event, ...]
    """Of the last move on this board."""
    queued: Count

    @property
    def lines(self) -> LinesView:
        """As Color Lines draws a board, and as its computer players take one."""
        pieces, cells = self.next_pieces, self.next_cells
        return LinesView(BOARD, self.board, pieces, cells, self.score, self.moves, 0, self.events, self.combo)


def view_of(state: LinesState, queued: int) -> SideView:
    pieces, cells = state.next_colours, state.next_cells
    return SideView(state.board, pieces, cells, state.score, state.moves, state.combo, state.events, queued)


def stones_for(events: Iterable[Event]) -> int:
    """What a move sends: one for a line, one for each ball past five, and two for each step of a combo."""
    return sum(
        sum(1 + len(line.cells) - BOARD.length for line in event.lines) + 2 * (event.multiplier - 1)
        for event in events
        if isinstance(event, Cleared)
    )


class _DuelTurn(Turn):
    def __init__(self, state: LinesState, queued: int = 0) -> None:
        super().__init__(state)
        self._counts_combos = True
        self.queued = queued

    def roll(self, path: tuple[Cell, ...]) -> LinesState:
        """A piece whose cell is taken comes where the ball was, and not by chance."""
        self._cells = [path[0] if cell == path[-1] else cell for cell in self._cells]
        return super().roll(path)

    def wait(self) -> LinesState:
        self._bring_balls()
        return self._finish(self._before.moves)

    def _needs_balls(self) -> bool:
        return not can_roll(self._board)

    def _finish(self, moves: int) -> LinesState:
        self._plan()
        count = min(self.queued, MOST_ANNOUNCED - self._colours.count(STONE))
        self._colours += [STONE] * count
        self.queued -= count
        return super()._finish(moves)


class _PredictedTurn(_DuelTurn):
    """It deals nothing."""

    def _plan(self) -> None:
        pass

    def _needs_balls(self) -> bool:
        return False


def opening(seed: int) -> Side:
    seeds = Rng(seed)
    state = _DuelTurn(LinesState(BOARD, bytes(BOARD.size**2), seeds.next(), seeds.next())).open()
    for _ in range(_OPENING_DEALS - 1):
        state = _DuelTurn(state).wait()
    return Side(state)


def after_move(side: Side, move: str) -> Side:
    turn = _DuelTurn(side.lines, side.queued)
    return Side(turn.roll(path_of(side.lines.board, move)), turn.queued)


def after_wait(side: Side) -> Side:
    turn = _DuelTurn(side.lines, side.queued)
    return Side(turn.wait(), turn.queued, side.waits + 1)


def predict(view: SideView, move: str) -> SideView:
    """The board after a move, without the pieces that are still to be dealt. Raises `Refusal`."""
    pieces, cells = view.next_pieces, view.next_cells
    state = LinesState(BOARD, view.board, 0, 0, pieces, cells, view.score, view.moves, combo=view.combo)
    return view_of(_PredictedTurn(state).roll(path_of(view.board, move)), view.queued)
