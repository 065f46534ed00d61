"""python -m tools.journey verify [--json]: prove the stages and rate them. solve: find missing proofs."""

import argparse
import json
import sys
from itertools import pairwise
from statistics import fmean
from typing import Any

from game.challenges.challenge import Challenge
from game.challenges.journey import PAGES, STAGES
from tools.journey import proofs
from tools.journey.players import FAIR, WEAK, Skill, play

_SKILLS = {"weak": WEAK, "fair": FAIR}


def pass_rate(stage: Challenge, skill: Skill, tries: int) -> float:
    """The share of tries that earn a star."""
    seeds = [stage.seed + number * stage.redeal for number in range(tries)]
    return fmean(play(stage, skill, number, seed).standing.stars > 0 for number, seed in enumerate(seeds))


def verify(tries: int) -> dict[str, Any]:
    solutions = proofs.stored()
    faults = {
        stage.key: why for stage in STAGES if (why := proofs.fault(stage, solutions.get(stage.key, [])))
    }
    rates = {
        stage.key: {name: round(pass_rate(stage, skill, tries), 3) for name, skill in _SKILLS.items()}
        for stage in STAGES
    }
    pages = {
        name: [round(fmean(rates[stage.key][name] for stage in page.stages), 3) for page in PAGES]
        for name in _SKILLS
    }
    falling = all(later < earlier for shares in pages.values() for earlier, later in pairwise(shares))
    counts = {"stages": len(STAGES), "proved": len(STAGES) - len(faults), "tries": tries}
    return {**counts, "faults": faults, "falling": falling, "pages": pages, "by_stage": rates}


def solve(tries: int) -> bool:
    solutions, is_whole = proofs.stored(), True
    for stage in STAGES:
        if not proofs.fault(stage, solutions.get(stage.key, [])):
            continue
        moves = proofs.search(stage, tries) or []
        if why := proofs.fault(stage, moves):
            print(f"{stage.key} {stage.title}: {why if moves else 'no solution was found'}", flush=True)
            is_whole = False
        else:
            solutions[stage.key] = moves
            proofs.store({each.key: solutions[each.key] for each in STAGES if each.key in solutions})
    return is_whole


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.journey", description=__doc__)
    parser.add_argument("command", choices=("verify", "solve"))
    parser.add_argument("--tries", type=int, default=12, help="for each stage and player (default: 12)")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    if arguments.tries < 1:
        parser.error("--tries must be at least 1")
    if arguments.command == "solve":
        return 0 if solve(arguments.tries) else 1
    report = verify(arguments.tries)
    if arguments.json:
        print(json.dumps(report))
    else:
        print(f"{report['proved']} of {report['stages']} stages proved")
        for key, why in report["faults"].items():
            print(f"{key}: {why}")
        for name, shares in report["pages"].items():
            print(f"{name} player, by page:", *(f"{share:.0%}" for share in shares))
    return 0 if report["falling"] and not report["faults"] else 1


if __name__ == "__main__":
    sys.exit(main())
