"""Balls that the Color Lines hint, or a greedy player, clears alone, and the time taken over a move."""

import argparse
import statistics
import sys
import time
from typing import get_args

from msgspec.structs import replace

from game.ai.contract import Control, Question
from game.ai.lines.player import hint
from game.core.rng import SEED_LIMIT, Rng
from game.rules.lines import LINES, MODES, Cleared, LinesView, Preview
from game.rules.lines.pieces import STONE
from tools.bench.arguments import at_least
from tools.bench.lines_greedy import greedy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--mode", choices=MODES, default="classic")
    parser.add_argument("--player", choices=("hint", "greedy"), default="hint")
    parser.add_argument("--preview", choices=get_args(Preview), default="colours")
    parser.add_argument("--games", type=at_least(1), default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--turns", type=at_least(1), default=2000, help="a game stops after this many moves")


def _ask(view: LinesView) -> str:
    move = hint(Question(view, "", 0), Control())
    assert move is not None
    return move


def _balls(event: Cleared) -> int:
    """Those blown up count; stones do not."""
    return len(event.cells) - sum(piece == STONE for _, piece in event.damage)


def run(args: argparse.Namespace) -> dict[str, object]:
    options, seeds = replace(MODES[args.mode], preview=args.preview), Rng(args.seed)
    choose = greedy if args.player == "greedy" else _ask
    began = time.perf_counter()
    choose(LINES.view(LINES.start(options, 0), 0, over=False))
    loading = time.perf_counter() - began
    balls, ends, wall, cpu = [], [], [], []
    for game in range(args.games):
        state, cleared = LINES.start(options, seeds.below(SEED_LIMIT)), 0
        while LINES.to_act(state) and state.moves < args.turns:
            began, cpu_began = time.perf_counter(), time.process_time()
            move = choose(LINES.view(state, 0, over=False))
            wall.append(time.perf_counter() - began)
            cpu.append(time.process_time() - cpu_began)
            state = LINES.apply(state, 0, move)
            cleared += sum(_balls(event) for event in state.events if isinstance(event, Cleared))
        balls.append(cleared)
        ends.append(state)
        print(f"game {game + 1}: {cleared} balls in {state.moves} moves", file=sys.stderr)
    return {
        "mode": args.mode,
        "player": args.player,
        "preview": args.preview,
        "games": args.games,
        "median_balls": statistics.median(balls),
        "balls": sorted(balls),
        "median_score": statistics.median(state.score for state in ends),
        "median_moves": statistics.median(state.moves for state in ends),
        "games_capped": sum(LINES.outcome(state) is None for state in ends),
        "ms_per_move": round(1000 * statistics.mean(wall), 2),
        "slowest_move_ms": round(1000 * max(wall), 2),
        "cpu_ms_per_move": round(1000 * statistics.mean(cpu), 2),
        "slowest_move_cpu_ms": round(1000 * max(cpu), 2),
        "loading_seconds": round(loading, 2),
    }
