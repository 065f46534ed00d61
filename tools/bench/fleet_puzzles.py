"""The time to make a fleet puzzle of each size and grade, and to give its first hint."""

import argparse
import statistics
import time

from game.ai.contract import Control, Question
from game.ai.fleet_puzzle import hint
from game.ai.fleet_puzzle.generator import FLEETS, generate
from game.core.match import Match
from game.rules.fleet_puzzle import FLEET_PUZZLE, GRADES, Grade
from tools.bench.arguments import at_least


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--puzzles", type=at_least(1), default=500, help="of each size and grade")
    parser.add_argument("--seed", type=int, default=1, help="the first puzzle's")


def run(args: argparse.Namespace) -> dict[str, object]:
    seeds = range(args.seed, args.seed + args.puzzles)
    return {f"{size} {grade}": _measure(size, grade, seeds) for size in FLEETS for grade in GRADES}


def _measure(size: int, grade: Grade, seeds: range) -> dict[str, float]:
    making, hinting, given = [], [], []
    for seed in seeds:
        started = time.process_time()
        options = generate(size, grade, seed)
        made = time.process_time()
        hint(Question(Match(FLEET_PUZZLE, options, 0).view(0), "hint", 0), Control())
        hinting.append(time.process_time() - made)
        making.append(made - started)
        given.append(len(options.given.split()))
    return {
        "mean_cpu_ms": round(statistics.fmean(making) * 1000, 1),
        "max_cpu_ms": round(max(making) * 1000, 1),
        "max_hint_cpu_ms": round(max(hinting) * 1000, 1),
        "mean_given": round(statistics.fmean(given), 1),
    }
