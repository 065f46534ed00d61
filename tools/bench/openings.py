"""Play a Gomoku level against itself under an opening rule, and score the player who starts."""

import argparse
import time
from collections import Counter
from typing import get_args

from game.ai.contract import Control, Question
from game.ai.gomoku import player
from game.ai.gomoku.levels import LEVELS
from game.core.colour import Colour
from game.core.errors import Refusal
from game.core.rng import SEED_LIMIT, Rng
from game.rules.in_a_row import GOMOKU, RowOptions, Rule
from game.rules.in_a_row.openings import OPENINGS, OpeningName
from tools.bench.arguments import at_least


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--opening", choices=get_args(OpeningName), default="swap2")
    parser.add_argument("--rule", choices=get_args(Rule), help="default: standard, or renju if it must be")
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=["3", "6"], metavar="LEVEL")
    parser.add_argument("--games", type=at_least(1), default=100, help="for each level")
    parser.add_argument("--seed", type=int, default=1)


def run(args: argparse.Namespace) -> dict[str, object]:
    rule: Rule = args.rule or ("renju" if OPENINGS[args.opening].renju_only else "standard")
    options = RowOptions(rule=rule, opening=args.opening)
    try:
        GOMOKU.start(options, 0)
    except Refusal as refusal:
        raise SystemExit(refusal.detail) from None
    return {f"level {level}": _match(options, level, args.games, Rng(args.seed)) for level in args.levels}


def _match(options: RowOptions, level: str, games: int, rng: Rng) -> dict[str, object]:
    player.warm_up(Question(GOMOKU.view(GOMOKU.start(options, 0), None, False), level, 0), Control())
    starter = black = slowest = 0.0
    choices: Counter[str] = Counter()
    openings, draws = set(), 0
    for _game in range(games):
        state = GOMOKU.start(options, rng.below(SEED_LIMIT))
        while not state.outcome:
            view, started = GOMOKU.view(state, None, False), time.process_time()
            move = player.choose_move(Question(view, level, rng.below(SEED_LIMIT)), Control())
            if view.step:
                slowest = max(slowest, time.process_time() - started)
                choices.update([move] if view.step.choices else [])
            state = GOMOKU.apply(state, state.to_move, move)
        position, winner = state.position, state.outcome.winner
        openings.add(position.moves[: position.opening_stones])
        draws += winner is None
        starter += 0.5 if winner is None else winner == 0
        black += 0.5 if winner is None else winner == position.seat_of(Colour.BLACK)
    return {
        "starter_percent": round(100 * starter / games, 1),
        "black_percent": round(100 * black / games, 1),
        "draws": draws,
        "distinct_openings": len(openings),
        "choices": ", ".join(f"{move} ×{count}" for move, count in choices.most_common()),
        "slowest_step_cpu_ms": round(1000 * slowest),
    }
