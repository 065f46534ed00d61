"""The cast's opening scores, from simulated games: the figures in game/progress/cast_scores.py."""

import argparse
import math
import random
import statistics

import numpy as np

from game.ai.lines import planner
from game.progress.cast_scores import custom_features
from game.rules.lines import LINES, MODES, LinesOptions, Shape
from game.rules.lines.options import ARRIVALS, COLOUR_COUNTS, CUSTOM, LENGTHS
from tools.bench.arguments import at_least
from tools.bench.lines_pace import play

_DISTRACTED = 0.1
# The board and the most moves. Lines Together is Classic on foot, which is slower, most of all in fog.
_CASES = {mode: (options, 300) for mode, options in MODES.items()} | {
    "clear": (MODES["classic"], 120),
    "fog": (MODES["classic"], 80),
}
_CUSTOM_MOVES = 150
_SHAPES: tuple[Shape, ...] = ("lines", "lines", "squares", "blocks")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--mode", nargs="+", choices=[*_CASES, CUSTOM], default=[*_CASES, CUSTOM])
    parser.add_argument("--games", type=at_least(1), default=5, help="of the planner, in each mode")


def _planned_score(options: LinesOptions, seed: int, longest: int) -> int:
    state = LINES.start(options, seed)
    while LINES.to_act(state) and state.moves < longest:
        state = LINES.apply(state, 0, planner.best_move(LINES.view(state, 0, over=False)))
    return state.score


def _measure(mode: str, games: int) -> dict[str, object]:
    options, longest = _CASES[mode]
    weak = [play(options, _DISTRACTED, seed, longest).score for seed in range(3 * games)]
    strong = sorted(_planned_score(options, seed, longest) for seed in range(games))
    return {"chick": statistics.median_low(weak), "dragon": statistics.median_low(strong), "planner": strong}


def _any_custom(chance: random.Random) -> LinesOptions:
    size = chance.randint(5, 13)
    return LinesOptions(
        size=size,
        colours=chance.choice(COLOUR_COUNTS),
        length=min(size, chance.choice(LENGTHS)),
        shape=chance.choice(_SHAPES),
        arrivals=chance.choice(ARRIVALS[1:]),
        arcade=chance.random() < 0.3,
    )


def _fit_custom(games: int) -> dict[str, object]:
    """Least squares on the logarithm of the score, over one game on each of many boards."""
    boards = [_any_custom(random.Random(seed)) for seed in range(games)]
    scores = np.log(
        [max(10, _planned_score(board, seed, _CUSTOM_MOVES)) for seed, board in enumerate(boards)]
    )
    features = np.array([custom_features(board) for board in boards])
    weights = np.linalg.lstsq(features, scores)[0]
    error = math.exp(np.median(abs(features @ weights - scores)))
    return {"weights": weights.round(2).tolist(), "median_error_factor": round(error, 2)}


def run(args: argparse.Namespace) -> dict[str, object]:
    return {
        mode: _fit_custom(12 * args.games) if mode == CUSTOM else _measure(mode, args.games)
        for mode in args.mode
    }
