"""Make the Gomoku engine's weights and openings from its own games, and test changes to it."""

import argparse
from itertools import islice
from pathlib import Path
from typing import get_args

import msgspec

from game.ai.gomoku import weights
from game.ai.gomoku.engine import Engine
from game.ai.gomoku.kernel.state import SIDE
from game.ai.gomoku.position import Position
from game.rules.in_a_row import RowOptions, Rule
from tools.bench.arguments import at_least
from tools.bench.gomoku import OWN_OPENINGS, read_openings, settings
from tools.engine import fit, match, openings, samples, self_play


def _start(args: argparse.Namespace) -> None:
    weights.write(fit.random_weights(), args.weights)


def _play(args: argparse.Namespace) -> None:
    engine = Engine(weights.read(args.weights))
    options = RowOptions(args.size, args.size, rule=args.rule)
    with args.file.open("wb") as file:
        for game in self_play.play_games(engine, options, args.games, args.nodes, args.seed):
            file.write(msgspec.json.encode(game) + b"\n")


def _fit(args: argparse.Namespace) -> None:
    decoder = msgspec.json.Decoder(self_play.Game)
    games = [game for file in args.files for game in decoder.decode_lines(file.read_bytes())]
    start = weights.read(args.weights)
    groups = samples.collect(Position(start), games)
    weights.write(fit.fit(start, groups, args.epochs, args.rate), args.weights)


def _match(args: argparse.Namespace) -> None:
    starts = read_openings(args.openings, RowOptions(rule=args.rule))
    result = match.play(args.checkout, starts, settings(args.rule, args.ms, args.nodes), args.elo)
    print(*(f"{key}: {value}" for key, value in result.items()), sep="\n")


def _openings(args: argparse.Namespace) -> None:
    engine = Engine(weights.read(args.weights))
    found = openings.balanced(engine, "freestyle", (args.nodes // 30, args.nodes), edge=70, seed=args.seed)
    for opening in islice(found, args.count):
        print(", ".join(f"{x - 7},{y - 7}" for x, y in opening))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.engine", description=__doc__)
    parser.add_argument("--weights", type=Path, default=weights.SHIPPED, help="default: the shipped file")
    commands = parser.add_subparsers(required=True)

    commands.add_parser("start", help="write random weights, to learn from nothing").set_defaults(run=_start)

    command = commands.add_parser("play", help="write self-play games to a file")
    command.add_argument("file", type=Path)
    command.add_argument("--rule", choices=get_args(Rule), default="freestyle")
    command.add_argument("--size", type=int, choices=range(10, SIDE + 1), default=15, metavar="N")
    command.add_argument("--games", type=at_least(1), default=1000)
    command.add_argument("--nodes", type=at_least(1), default=2000)
    command.add_argument("--seed", type=int, default=1)
    command.set_defaults(run=_play)

    command = commands.add_parser("fit", help="go on fitting the weights to self-play games")
    command.add_argument("files", type=Path, nargs="+")
    command.add_argument("--epochs", type=at_least(1), default=6)
    command.add_argument("--rate", type=float, default=0.004, help="the highest learning rate")
    command.set_defaults(run=_fit)

    command = commands.add_parser(
        "match", help="play another checkout's engine until a sequential test decides"
    )
    command.add_argument("checkout", type=Path)
    command.add_argument("--rule", choices=get_args(Rule), default="freestyle")
    command.add_argument("--ms", type=at_least(1), default=50)
    command.add_argument("--nodes", type=at_least(1), help="hold both engines to nodes instead of time")
    command.add_argument("--elo", type=at_least(1), default=20, help="the gain to tell from none")
    command.add_argument("--openings", type=Path, default=OWN_OPENINGS, help="each is played twice at most")
    command.set_defaults(run=_match)

    command = commands.add_parser("openings", help="print balanced openings")
    command.add_argument("--count", type=int, default=96)
    command.add_argument("--nodes", type=int, default=100_000)
    command.add_argument("--seed", type=int, default=1)
    command.set_defaults(run=_openings)

    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
