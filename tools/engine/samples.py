"""Turns self-play games into what the fitter reads."""

from collections.abc import Sequence
from functools import cache
from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ai.gomoku.kernel.ordering import history_index, list_moves
from game.ai.gomoku.kernel.shapes import FIVE, THREE
from game.ai.gomoku.kernel.state import DECIDED, EVEN_ODDS_SCALE, POINT_MASK, POINTS
from game.ai.gomoku.patterns import ROLES, patterns
from game.ai.gomoku.position import Position, point_of
from game.rules.in_a_row import RowOptions, Rule
from tools.engine.self_play import Game

BOARD = np.array([point_of(cell) for cell in RowOptions().grid.cells()])
TAKEN, EMPTY, LISTED = range(3)
NO_CHOICE = -1

SAMPLE = np.dtype(
    [
        ("patterns", "u2", (len(BOARD), 4)),  # The mover's, numbered as in `all_patterns`.
        ("kinds", "u1", len(BOARD)),  # TAKEN, EMPTY, or LISTED as a move.
        ("distances", "u1", (len(BOARD), 2)),
        ("threats", "u1", (2, FIVE - THREE)),
        ("role", "u1"),
        ("threatened", "u1"),
        ("best", "i2"),  # An index into BOARD, or NO_CHOICE.
        ("chance", "f4"),
    ],
    align=True,
)
Samples = NDArray[np.void]

_TD_LAMBDA = 0.65
"""How much of a position's target comes from the next position's."""


class AllPatterns(NamedTuple):
    """The patterns of all the rules, numbered together."""

    of_line: dict[Rule, NDArray[np.int64]]
    features: NDArray[np.uint8]
    opposite: NDArray[np.int64]
    """The other side's pattern of the same line."""


@cache
def all_patterns() -> AllPatterns:
    features = [patterns(rule).features for rule in ROLES]
    starts = np.cumsum([0, *(part.shape[1] for part in features)])
    of_line = {rule: patterns(rule).of_line + start for rule, start in zip(ROLES, starts, strict=False)}
    opposite = np.zeros(starts[-1], np.int64)
    for pairs in of_line.values():
        opposite[pairs] = pairs[:, ::-1]
    return AllPatterns(of_line, np.concatenate(features, axis=1), opposite)


def collect(position: Position, games: Sequence[Game]) -> Samples:
    """A sample for each position that was searched."""
    samples = np.zeros(sum(turn.score is not None for game in games for turn in game.turns), SAMPLE)
    rows = iter(samples)
    for game in games:
        position.set_game(RowOptions(rule=game.rule), game.opening)
        for turn, chance in zip(game.turns, _chances(game), strict=True):
            if turn.score is not None:
                sample = next(rows)
                describe(position, game.rule, sample)
                best = np.searchsorted(BOARD, point_of(turn.best))
                if turn.score > -DECIDED and sample["kinds"][best] == LISTED:
                    sample["best"] = best
                sample["chance"] = chance
            position.play(turn.played)
    return samples


def empty_boards(position: Position) -> Samples:
    """The empty board, for each role."""
    samples = np.zeros(len({role for pair in ROLES.values() for role in pair}), SAMPLE)
    for rule, roles in ROLES.items():
        for side, role in enumerate(roles):
            position.set_stones(RowOptions(rule=rule), (), side)
            describe(position, rule, samples[role])
    return samples


def describe(position: Position, rule: Rule, sample: np.void) -> None:
    s, side, placed = position.state, position.side, len(position.stones)
    sample["patterns"] = all_patterns().of_line[rule][np.reshape(s.line, (-1, 4))[BOARD], side]
    kinds = np.where(np.asarray(s.stone) == 0, EMPTY, TAKEN)
    kinds[np.asarray(s.moves[0][: list_moves(s, side, 0, True)], np.int64) & POINT_MASK] = LISTED
    sample["kinds"] = kinds[BOARD]
    lasts = np.array([s.played[placed - 2], s.played[placed - 1]], np.int64)
    sample["distances"] = np.asarray(s.distance_of)[POINTS + BOARD[:, None] - lasts]
    sample["threats"] = np.asarray(s.threats[placed])[(side, 1 - side), THREE:FIVE] > 0
    sample["role"], sample["threatened"], sample["best"] = (
        ROLES[rule][side],
        history_index(s, side) % 2,
        NO_CHOICE,
    )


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
