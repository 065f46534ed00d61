"""Turns self-play games into what the fitter reads."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import exp

import numpy as np
from numpy.typing import NDArray

from game.ai.gomoku.kernel.ordering import POINT_MASK, list_moves, situation
from game.ai.gomoku.kernel.shapes import FIVE, QUIET, THREATS
from game.ai.gomoku.kernel.state import DECIDED, EVEN_ODDS_SCALE, POINTS
from game.ai.gomoku.position import Position, point_of
from game.ai.gomoku.weights import terms
from game.rules.in_a_row import RowOptions
from tools.engine.self_play import Game

Floats = NDArray[np.float32]

_HINDSIGHT = 0.65
"""How much of a position's target comes from the next position's."""


@dataclass
class Samples:
    """For one `Style`."""

    features: list[Floats] = field(default_factory=list)
    """Each side's value terms, then each side's presence terms."""
    chances: list[float] = field(default_factory=list)
    choices: tuple[list[NDArray[np.int16]], ...] = field(default_factory=lambda: ([], []))
    """Calm and threatened. A row for each move, the best first: two combinations and two distances."""


def collect(games: Iterable[Game]) -> dict[str, Samples]:
    """The samples for each field of `Weights`."""
    position = Position()
    found: dict[str, Samples] = defaultdict(Samples)
    for game in games:
        position.set_game(RowOptions(rule=game.rule), game.opening)
        for turn, chance in zip(game.turns, _chances(game), strict=True):
            if turn.score is not None:
                samples = found[
                    ("renju_first", "renju_second")[position.side] if game.rule == "renju" else "free"
                ]
                samples.features.append(_features(position))
                samples.chances.append(chance)
                if turn.score > -DECIDED and (choice := _choice(position, point_of(turn.best))) is not None:
                    samples.choices[situation(position.state, position.side) % 2].append(choice)
            position.play(turn.played)
    return found


def _chances(game: Game) -> list[float]:
    """Each mover's chance of winning: the search's opinion, corrected by what followed."""
    chances: list[float] = []
    later: float | None = None
    for turn in reversed(game.turns):
        later = None if later is None or turn.played != turn.best else 1 - later
        if turn.score is not None:
            own = 1 / (1 + exp(-turn.score / EVEN_ODDS_SCALE))
            later = own if later is None or abs(turn.score) >= DECIDED else own + _HINDSIGHT * (later - own)
        chances.append(0.5 if later is None else later)
    return chances[::-1]


def _features(position: Position) -> Floats:
    s, sides = position.state, (position.side, 1 - position.side)
    ratings = np.asarray(s.rating)
    ratings = ratings[np.asarray(s.stone) == 0]
    values = [terms(bool(s.renju) and side == 0)[ratings[:, side] >> 4 & 4095].sum(axis=0) for side in sides]
    presence = np.asarray(s.threats[s.placed])[sides, :THREATS] > 0
    presence[:, :QUIET] = presence[:, FIVE:] = False
    return np.concatenate([*values, *presence], dtype=np.float32)


def _choice(position: Position, best: int) -> NDArray[np.int16] | None:
    s, side = position.state, position.side
    points = np.asarray(s.moves[0][: list_moves(s, side, 0, True)]) & POINT_MASK
    if best not in points:
        return None
    points = np.concatenate([[best], points[points != best]])
    combinations = np.asarray(s.rating)[points][:, (side, 1 - side)] >> 4 & 4095
    lasts = np.array([s.played[s.placed - 2], s.played[s.placed - 1]], np.int64)
    return np.hstack([combinations, np.asarray(s.distance_of)[POINTS + points[:, None] - lasts]]).astype(
        np.int16
    )
