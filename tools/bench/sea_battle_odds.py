"""How far Sea Battle's heat map is from a long run of another sampler, and the time that it takes."""

import argparse
import statistics
import time
from collections.abc import Iterator
from random import Random

import numpy as np

from game.ai.contract import Control, Question
from game.ai.sea_battle import choose_move, hint
from game.ai.sea_battle.placements import Floats, Position
from game.ai.sea_battle.sampling import expected_ships
from game.rules.sea_battle import SEA_BATTLE, SeaBattleOptions, SeaBattleView, fleet_text
from tools.bench.arguments import at_least
from tools.bench.sea_battle import LEVELS, RULES, uniform_fleet

_OLD_SAMPLES = 6
"""Release 1's heat map was the mean of this many of the Admiral's samples."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", choices=RULES, default="russian")
    parser.add_argument("--positions", type=at_least(1), default=40, help="from games of every level")
    parser.add_argument("--reference", type=at_least(1), default=400_000, help="its fleets for a position")
    parser.add_argument("--seed", type=int, default=1)


def _positions(options: SeaBattleOptions, random: Random) -> Iterator[SeaBattleView]:
    """The empty field, and then about one in five of the positions that shooters meet."""
    while True:
        state, level = SEA_BATTLE.start(options, 0), random.choice(LEVELS)
        for seat in (0, 1):
            state = SEA_BATTLE.apply(state, seat, fleet_text(options, uniform_fleet(options, random)))
        while state.winner is None:
            view = SEA_BATTLE.view(state, 0, False)
            if not view.events or random.random() < 0.2:
                yield view
            state = SEA_BATTLE.apply(
                state, 0, choose_move(Question(view, level, random.getrandbits(53)), Control())
            )


def _reference(position: Position, fleets: int, random: np.random.Generator) -> Floats:
    """The Admiral's sampler, in samples so large that the bias of weighing within one is negligible."""
    samples = [expected_ships(position, None, random, 20_000) for _ in range(max(1, fleets // 20_000))]
    mean: Floats = np.mean([position.coverage(sample) for sample in samples], axis=0)
    return mean


def run(args: argparse.Namespace) -> dict[str, object]:
    options, random = RULES[args.rules], np.random.default_rng(args.seed)
    errors, old_errors, cpu = [], [], []
    for _, view in zip(range(args.positions), _positions(options, Random(args.seed)), strict=False):
        started = time.process_time()
        odds = np.array(hint(Question(view, "admiral", 0), Control()))
        cpu.append(time.process_time() - started)
        position = Position(options, view.fields[1])
        reference = _reference(position, args.reference, random)
        old = np.mean(
            [position.coverage(expected_ships(position, None, random)) for _ in range(_OLD_SAMPLES)], axis=0
        )
        errors.append(100 * float(abs(odds - reference).max()))
        old_errors.append(100 * float(abs(old - reference).max()))
    return {
        "positions": len(errors),
        "mean_worst_cell_points": round(statistics.fmean(errors), 2),
        "worst_cell_points": round(max(errors), 2),
        "release_1_mean_worst_cell_points": round(statistics.fmean(old_errors), 2),
        "release_1_worst_cell_points": round(max(old_errors), 2),
        "mean_cpu_ms": round(statistics.fmean(cpu) * 1000),
        "max_cpu_ms": round(max(cpu) * 1000),
    }
