"""Play the Gomoku engine on several threads against itself on one, from balanced openings."""

import argparse
import sys
from contextlib import closing
from pathlib import Path

from game.rules.in_a_row import RowOptions
from tools.bench.arguments import at_least
from tools.bench.contestant import Contestant
from tools.bench.gomoku import (
    OWN_COMMAND,
    OWN_OPENINGS,
    add_draw_argument,
    play_game,
    read_openings,
    settings,
    summary,
)

_CHECKOUT = Path(__file__).parents[2]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", type=at_least(2), default=2)
    parser.add_argument("--ms", type=at_least(1), default=40, help="the time for a move (default 40)")
    parser.add_argument("--nodes", type=at_least(1), metavar="N", help="for each thread, instead of time")
    parser.add_argument("--games", type=at_least(2), default=192)
    parser.add_argument("--openings", type=Path, default=OWN_OPENINGS, metavar="FILE")
    add_draw_argument(parser)


def run(args: argparse.Namespace) -> dict[str, object]:
    openings, info = read_openings(args.openings, RowOptions()), settings("freestyle", args.ms, args.nodes)
    points: list[float] = []
    with (
        closing(Contestant(OWN_COMMAND, {**info, "thread_num": args.threads}, _CHECKOUT)) as many,
        closing(Contestant(OWN_COMMAND, info, _CHECKOUT)) as one,
    ):
        for game in range(args.games):
            seat = game % 2
            guests = (one, many) if seat else (many, one)
            winner, _ = play_game(openings[game // 2 % len(openings)], guests, args.draw_after)
            points.append(0.5 if winner is None else float(winner == seat))
            print(f"game {game + 1}: {sum(points)} points", file=sys.stderr)
    return {
        **summary(points, len(openings)),
        "nodes_to_one_threads": round(many.nodes / one.nodes, 2),
    }
