"""How many moves a game of Color Lines lasts in each mode, for a hasty and a careful stand-in player."""

import argparse
import random
import statistics

from game.ai.lines import one_ply
from game.rules.lines import LINES, MODES, LinesOptions, LinesState, move_text
from tools.bench.arguments import at_least

_ATTENTION = {"hasty": 0.4, "careful": 1.0}
_LONGEST = 400


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--mode", nargs="+", choices=MODES, default=["arcade"])
    parser.add_argument("--games", type=at_least(1), default=20, help="for each mode and player")


def play(options: LinesOptions, attention: float, seed: int, longest: int = _LONGEST) -> LinesState:
    state, chance = LINES.start(options, seed), random.Random(seed)
    while LINES.to_act(state) and state.moves < longest:
        move = one_ply.choose(LINES.view(state, 0, over=False), chance, attention)
        state = LINES.apply(state, 0, move_text(*move))
    return state


def run(args: argparse.Namespace) -> dict[str, object]:
    result: dict[str, object] = {}
    for mode in args.mode:
        for player, attention in _ATTENTION.items():
            games = [play(MODES[mode], attention, seed) for seed in range(args.games)]
            moves = [game.moves for game in games]
            result[f"{mode}, {player}"] = {
                "fewest_moves": min(moves),
                "median_moves": statistics.median(moves),
                "most_moves": max(moves),
                f"stopped_at_{_LONGEST}": moves.count(_LONGEST),
                "median_score": statistics.median(game.score for game in games),
            }
    return result
