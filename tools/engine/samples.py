"""Turns self-play games into what the fitter reads."""

from collections.abc import Sequence
from functools import cache
from math import exp
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ai.gomoku.kernel.ordering import history_index, list_moves
from game.ai.gomoku.kernel.shapes import THREE, Table
from game.ai.gomoku.kernel.state import DECIDED, EVEN_ODDS_SCALE, POINT_MASK, POINTS, THREAT_INPUTS, State
from game.ai.gomoku.patterns import patterns
from game.ai.gomoku.position import Position, point_of
from game.ai.gomoku.weights import distances
from game.rules.in_a_row import RowOptions, Rule
from tools.engine.points import EMPTY, LISTED, NO_CHOICE, TAKEN, fast
from tools.engine.self_play import Game

Samples = NDArray[np.void]

_TD_LAMBDA = 0.65
"""How much of a position's target comes from the next position's."""


class Group(NamedTuple):
    """The samples of one rule and size."""

    rule: Rule
    samples: Samples
    empty: Samples
    """The empty board, for each side to move."""


def collect(position: Position, games: Sequence[Game]) -> list[Group]:
    """A sample for each position that was searched."""
    return [
        _group(position, rule, size, [game for game in games if (game.rule, game.size) == (rule, size)])
        for rule, size in sorted({(game.rule, game.size) for game in games})
    ]


def _group(position: Position, rule: Rule, size: int, games: Sequence[Game]) -> Group:
    options, board = RowOptions(size, size, rule=rule), _board(size)
    count = sum(turn.score is not None for game in games for turn in game.turns)
    samples, row = np.zeros(2 + count, _sample_type(size)), 2
    of_line = patterns(rule).of_line
    for side in (0, 1):
        position.set_stones(options, (), side)
        describe(position.state, side, 0, board, of_line, distances(), samples, side)
    chances = []
    for game in games:
        position.set_game(options, game.opening)
        for turn, chance in zip(game.turns, _chances(game), strict=True):
            if turn.score is not None:
                best = point_of(turn.best) if turn.score > -DECIDED else 0
                describe(position.state, position.side, best, board, of_line, distances(), samples, row)
                chances.append(chance)
                row += 1
            position.play(turn.played)
    samples["chance"][2:] = chances
    return Group(rule, samples[2:], samples[:2])


@cache
def _board(size: int) -> Table:
    return np.array([point_of(cell) for cell in RowOptions(size, size).grid.cells()])


def _sample_type(size: int) -> np.dtype[np.void]:
    return np.dtype(
        [
            ("patterns", "u2", (size * size, 4)),  # The mover's.
            ("kinds", "u1", size * size),  # TAKEN, EMPTY, or LISTED as a move.
            ("distances", "u1", (size * size, 2)),
            ("threats", "u1", (2, THREAT_INPUTS)),
            ("side", "u1"),
            ("threatened", "u1"),
            ("best", "i2"),  # An index into the points, or NO_CHOICE.
            ("chance", "f4"),
        ],
        align=True,
    )


@fast
def describe(
    s: State,
    side: int,
    best: int,
    board: Table,
    of_line: Table,
    distance_of: NDArray[np.uint8],
    samples: Any,
    row: int,
) -> None:
    sample, listed = samples[row], np.zeros(POINTS, np.bool_)
    for index in range(list_moves(s, side, 0, True)):
        listed[s.moves[0][index] & POINT_MASK] = True
    sample["side"], sample["threatened"], sample["best"] = side, history_index(s, side) % 2, NO_CHOICE
    for index, point in enumerate(board):
        sample["kinds"][index] = TAKEN if s.stone[point] else LISTED if listed[point] else EMPTY
        if point == best and listed[point]:
            sample["best"] = index
        for axis in range(4):
            sample["patterns"][index, axis] = of_line[s.line[4 * point + axis], side]
        for whose in range(2):
            sample["distances"][index, whose] = distance_of[POINTS + point - s.played[s.placed - 2 + whose]]
    for whose in range(2):
        for kind in range(THREAT_INPUTS):
            sample["threats"][whose, kind] = s.threats[s.placed][side ^ whose][THREE + kind] > 0


def _chances(game: Game) -> list[float]:
    """Each mover's chance of winning: the search's opinion, corrected by what followed."""
    chances: list[float] = []
    later: float | None = None
    for turn in reversed(game.turns):
        later = None if later is None or turn.played != turn.best else 1 - later
        if turn.score is not None:
            own = 1 / (1 + exp(-turn.score / EVEN_ODDS_SCALE))
            later = own if later is None or abs(turn.score) >= DECIDED else own + _TD_LAMBDA * (later - own)
        chances.append(0.5 if later is None else later)
    return chances[::-1]
