"""A match against the engine of another checkout, stopped by a sequential probability ratio test."""

import math
import statistics
import sys
from contextlib import closing
from pathlib import Path

from game.rules.in_a_row import RowState
from tools.bench.contestant import Contestant
from tools.bench.gomoku import OWN_COMMAND, play_game, summary

_CHECKOUT = Path(__file__).parents[2]
_MISTAKE_CHANCE = 0.05
BOUND = math.log((1 - _MISTAKE_CHANCE) / _MISTAKE_CHANCE)
_PRIOR_PAIRS = (0.0, 0.5, 0.5, 1.0)
"""They keep the variance of the first few pairs from being too small."""


def log_likelihood_ratio(points: list[float], elo: float) -> float:
    """The log likelihood ratio of so much gain to none, in the normal approximation over pairs of games."""
    pairs = [(first + second) / 2 for first, second in zip(points[::2], points[1::2], strict=True)]
    gain = 1 / (1 + 10 ** (-elo / 400)) - 0.5
    variance = statistics.pvariance([*pairs, *_PRIOR_PAIRS])
    return gain * (sum(pairs) - len(pairs) * (0.5 + gain / 2)) / variance


def play(other: Path, openings: list[RowState], info: dict[str, int], elo: float) -> dict[str, object]:
    if not (other / "game/ai/gomoku/pbrain.py").exists():
        raise SystemExit(f"{other} is not a checkout of Quadrille")
    points: list[float] = []
    verdict = "undecided: the openings ran out"
    with (
        closing(Contestant(OWN_COMMAND, info, _CHECKOUT)) as ours,
        closing(Contestant(OWN_COMMAND, info, other)) as theirs,
    ):
        for opening in openings:
            for seat, guests in enumerate(((ours, theirs), (theirs, ours))):
                winner, _ = play_game(opening, guests)
                points.append(0.5 if winner is None else float(winner == seat))
            ratio = log_likelihood_ratio(points, elo)
            print(f"{sum(points)} of {len(points)}, LLR {ratio:+.2f} of ±{BOUND:.2f}", file=sys.stderr)
            if abs(ratio) >= BOUND:
                verdict = "stronger" if ratio > 0 else "not stronger"
                break
    return {**summary(points), "verdict": verdict}
