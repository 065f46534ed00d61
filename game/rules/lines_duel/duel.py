"""The rules of Lines Duel. A move is one of Color Lines, such as a1-c4, by either seat at any time."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from game.core.errors import need
from game.core.rules import TIME_UP, WAIT, Computer, Outcome, Rules
from game.rules.lines import LINES, Arrived, Ball, Rolled
from game.rules.lines.pieces import FREE, STONE
from game.rules.lines_duel.side import (
    BOARD,
    MOST_ANNOUNCED,
    Side,
    SideView,
    after_move,
    after_wait,
    opening,
    stones_for,
    view_of,
)

PATIENCE = (10, 6, 4, 3, 2)
"""The seconds before each wait in a row. They shrink, so that a board left alone is the first to fill."""
_PIECES = {*range(1, BOARD.colours + 1), STONE}


class DuelOptions(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class DuelState(NamedTuple):
    sides: tuple[Side, Side]
    time_is_up: bool = False


class DuelView(Struct, frozen=True):
    options: DuelOptions
    sides: tuple[SideView, SideView]


class LinesDuel(Rules[DuelOptions, DuelState, DuelView]):
    game = "lines-duel"
    seats = 2
    time_limit = 300
    computer = Computer(
        "game.ai.lines_duel.player",
        tuple("12345678"),
        warms_up=True,
        paces=(6.5, 5.5, 4.7, 4.0, 3.4, 3.0, 2.4, 1.8),
    )
    options_type = DuelOptions
    view_type = DuelView

    def start(self, options: DuelOptions, seed: int) -> DuelState:
        side = opening(seed)
        return DuelState((side, side))

    def to_act(self, state: DuelState) -> tuple[int, ...]:
        return () if self.outcome(state) else (0, 1)

    def apply(self, state: DuelState, seat: int, move: str) -> DuelState:
        if move == TIME_UP:
            return state._replace(time_is_up=True)
        own, other = state.sides[seat], state.sides[1 - seat]
        own = after_wait(own) if move == WAIT else after_move(own, move)
        other = other._replace(queued=other.queued + stones_for(own.lines.events))
        return DuelState((other, own) if seat else (own, other))

    def patience(self, state: DuelState, seat: int) -> float:
        return PATIENCE[min(state.sides[seat].waits, len(PATIENCE) - 1)]

    def view(self, state: DuelState, seat: int | None, over: bool) -> DuelView:
        first, second = (view_of(side.lines, side.queued) for side in state.sides)
        return DuelView(DuelOptions(), (first, second))

    def outcome(self, state: DuelState) -> Outcome | None:
        for seat, side in enumerate(state.sides):
            if FREE not in side.lines.board:
                # Untouched boards fill alike, and the order of the host's waits must not decide.
                has_play = any(one.lines.moves for one in state.sides)
                return Outcome(1 - seat if has_play else None, "board_full")
        if not state.time_is_up:
            return None
        first, second = (side.lines.score for side in state.sides)
        return Outcome(None if first == second else int(second > first), "score")

    def legal_moves(self, view: DuelView, seat: int) -> Iterator[str]:
        return LINES.legal_moves(view.sides[seat].lines, 0)

    def check_view(
        self, view: DuelView, seat: int | None, to_act: tuple[int, ...], outcome: Outcome | None
    ) -> DuelView:
        need(to_act in ((), (0, 1)), "turn")
        need(outcome is None or outcome.reason in ("board_full", "score"), "reason")
        for side in view.sides:
            _check_side(side)
        return view


def _check_side(side: SideView) -> None:
    need(len(side.board) == BOARD.size**2 and set(side.board) <= {FREE, *_PIECES}, "board")
    need(len(side.next_cells) <= len(side.next_pieces) <= BOARD.arrivals + MOST_ANNOUNCED, "next pieces")
    need(set(side.next_pieces) <= _PIECES, "next pieces")
    need(0 < len(side.events) <= len(side.board), "events")
    balls = list(map(Ball, side.next_cells, side.next_pieces))
    for event in side.events:
        if isinstance(event, Rolled):
            need(len(event.path) > 1, "path")
            balls += [Ball(cell, event.colour) for cell in event.path]
        elif isinstance(event, Arrived):
            balls += event.balls
        else:
            need(event.lines and not event.blasts and 1 <= event.multiplier <= len(side.board), "clear")
            need(all(line.cells and 0 < line.points <= side.score for line in event.lines), "line")
            balls += [
                *event.damage,
                *(Ball(cell, line.colour) for line in event.lines for cell in line.cells),
            ]
    need(all(BOARD.grid.holds(cell) and piece in _PIECES for cell, piece in balls), "piece")


LINES_DUEL = LinesDuel()
