"""How long the review of a Gomoku game takes, and how much of it is proved.

The games are between a middle and a strong level. The time is the worker's, without loading the engine.
"""

import argparse
import statistics
import sys
import time

from game.ai.coach import jobs
from game.ai.coach.findings import Query
from game.ai.coach.review import Review
from game.ai.contract import Control, Question
from game.ai.gomoku import player
from game.rules.in_a_row import GOMOKU, RowOptions, RowView
from tools.bench.arguments import at_least


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=at_least(1), default=10)
    parser.add_argument("--rule", choices=("freestyle", "standard", "renju"), default="freestyle")
    parser.add_argument("--levels", nargs=2, default=("5", "6"), metavar="LEVEL", help="Black's and White's")
    parser.add_argument("--seed", type=int, default=1)


def _play(options: RowOptions, levels: list[str], seed: int) -> RowView:
    state = GOMOKU.start(options, seed)
    while not state.outcome:
        question = Question(GOMOKU.view(state, None, False), levels[state.to_move], seed)
        state = GOMOKU.apply(state, state.to_move, player.choose_move(question, Control()))
    return GOMOKU.view(state, None, True)


def run(args: argparse.Namespace) -> dict[str, object]:
    options, paces, losses, shown = RowOptions(rule=args.rule), [], [], 0
    jobs.warm_up(Question(Query(options, ()), "", 0), Control())
    for seed in range(args.seed, args.seed + args.games):
        review = Review(_play(options, args.levels, seed))
        began = time.process_time()
        while query := review.next_query():
            finding = jobs.study(Question(query, "", 0), Control())
            assert finding is not None
            review.add(finding)
        seconds = time.process_time() - began
        paces.append(40 * seconds / len(review.moves))
        finals = [mark for mark in review.marks.values() if review.is_final(mark)]
        shown += bool(finals)
        losses += [review.findings[mark.number].win for mark in finals[:1] if mark.kind == "losing"]
        marks = [f"{number} {kind}" for number, kind in review.marks.values()]
        print(f"{len(review.moves)} moves, {seconds:.1f} s:", ", ".join(marks), file=sys.stderr)
    return {
        "games": len(paces),
        "median_cpu_seconds_for_40_moves": round(statistics.median(paces), 1),
        "slowest_cpu_seconds_for_40_moves": round(max(paces), 1),
        "games_with_a_losing_move": shown,
        "games_with_a_proved_losing_move": len(losses),
        "median_length_of_that_proof": statistics.median(losses) if losses else None,
    }
