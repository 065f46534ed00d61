"""The rules of Color Lines. A move names a ball and its new cell, such as a1-c4."""

from collections.abc import Iterator
from itertools import starmap

from msgspec import UNSET, Struct

from game.core.errors import Refusal
from game.core.grid import Cell
from game.core.rng import Rng
from game.core.rules import Computer, Outcome, Rules
from game.rules.lines.board import can_roll, find_lines, move_text, path_of, rolls
from game.rules.lines.options import LinesOptions, check, variant_of
from game.rules.lines.pieces import FREE, STONE, can_move, read_rows
from game.rules.lines.turn import Event, LinesState, Turn


class LinesView(Struct, frozen=True):
    options: LinesOptions
    board: bytes
    next_colours: tuple[int, ...]
    next_cells: tuple[Cell, ...]
    score: int
    moves: int
    lines: int
    events: tuple[Event, ...]
    combo: int = 0


class ColorLines(Rules[LinesOptions, LinesState, LinesView]):
    game = "lines"
    version = 2
    seats = 1
    computer = Computer("game.ai.lines.player", ("hint",))
    options_type = LinesOptions
    added_options = dict.fromkeys(
        ("size", "colours", "length", "shape", "arrivals", "arcade", "start", "move_limit"), 2
    )
    view_type = LinesView

    def start(self, options: LinesOptions, seed: int) -> LinesState:
        check(options)
        board = read_rows(options.start) or bytes(options.size**2)
        if options.start and not can_roll(board):
            raise Refusal("bad_options", "the start has no ball that can move")
        if options.start and find_lines(board, list(options.grid.cells()), options):
            raise Refusal("bad_options", "the start has balls that would already have vanished")
        seeds = Rng(seed if options.day is UNSET else Rng(options.day.toordinal()).next())
        return Turn(LinesState(options, board, seeds.next(), seeds.next())).open()

    def to_act(self, state: LinesState) -> tuple[int, ...]:
        return () if self.outcome(state) else (0,)

    def apply(self, state: LinesState, seat: int, move: str) -> LinesState:
        return Turn(state).roll(path_of(state.board, move))

    def view(self, state: LinesState, seat: int | None, over: bool) -> LinesView:
        preview = state.options.preview
        return LinesView(
            state.options,
            state.board,
            state.next_colours if preview != "none" else (),
            state.next_cells if preview == "cells" else (),
            state.score,
            state.moves,
            state.lines,
            state.events,
            state.combo,
        )

    def outcome(self, state: LinesState) -> Outcome | None:
        if FREE not in state.board:
            return Outcome(None, "board_full")
        if not any(map(can_move, state.board)):
            return Outcome(0, "cleared")
        if state.moves == state.options.move_limit:
            return Outcome(None, "out_of_moves")
        # Only stones can keep every ball from the free cells.
        return Outcome(None, "stuck") if STONE in state.board and not can_roll(state.board) else None

    def legal_moves(self, view: LinesView, seat: int) -> Iterator[str]:
        return starmap(move_text, rolls(view.board))

    def score(self, state: LinesState) -> int | None:
        """Without new balls the aim is an empty board, and points mean nothing."""
        return state.score if state.options.arrivals else None

    def variant(self, options: LinesOptions) -> str:
        return variant_of(options)


LINES = ColorLines()
