"""Make the Gomoku engine's weights and openings from its own games."""

import argparse
from itertools import islice
from pathlib import Path
from typing import get_args

import msgspec

from game.ai.gomoku import weights
from game.ai.gomoku.engine import Engine
from game.rules.in_a_row import Rule
from tools.engine import fit, openings, samples, self_play
from tools.engine.first_guess import first_guess


def _write(chosen: weights.Weights, path: Path) -> None:
    path.write_bytes(msgspec.json.encode(chosen) + b"\n")


def _guess(args: argparse.Namespace) -> None:
    _write(first_guess(), args.weights)


def _play(args: argparse.Namespace) -> None:
    engine = Engine(weights.read(args.weights))
    with args.file.open("wb") as file:
        for game in self_play.play_games(engine, args.rule, args.games, args.nodes, args.seed):
            file.write(msgspec.json.encode(game) + b"\n")


def _fit(args: argparse.Namespace) -> None:
    decoder = msgspec.json.Decoder(self_play.Game)
    found = samples.collect(game for file in args.files for game in decoder.decode_lines(file.read_bytes()))
    styles = msgspec.structs.asdict(weights.read(args.weights))
    if "free" in found:
        free = fit.fit_style(styles["free"], found.pop("free"), (False, False))
        styles.update(free=free, renju_first=free, renju_second=free)
    for name, renju in found.items():
        styles[name] = fit.fit_style(styles[name], renju, (name == "renju_first", name == "renju_second"))
    _write(weights.Weights(**styles), args.weights)


def _openings(args: argparse.Namespace) -> None:
    engine = Engine(weights.read(args.weights))
    found = openings.balanced(engine, (args.nodes // 30, args.nodes), edge=70, seed=args.seed)
    for opening in islice(found, args.count):
        print(", ".join(f"{x - 7},{y - 7}" for x, y in opening))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.engine", description=__doc__)
    parser.add_argument("--weights", type=Path, default=weights.SHIPPED, help="default: the shipped file")
    commands = parser.add_subparsers(required=True)

    commands.add_parser("guess", help="write the weights that fitting starts from").set_defaults(run=_guess)

    command = commands.add_parser("play", help="write self-play games to a file")
    command.add_argument("file", type=Path)
    command.add_argument("--rule", choices=get_args(Rule), default="freestyle")
    command.add_argument("--games", type=int, default=1000)
    command.add_argument("--nodes", type=int, default=4000)
    command.add_argument("--seed", type=int, default=1)
    command.set_defaults(run=_play)

    command = commands.add_parser(
        "fit", help="refit the weights; renju's start again from new freestyle ones"
    )
    command.add_argument("files", type=Path, nargs="+")
    command.set_defaults(run=_fit)

    command = commands.add_parser("openings", help="print balanced openings")
    command.add_argument("--count", type=int, default=96)
    command.add_argument("--nodes", type=int, default=100_000)
    command.add_argument("--seed", type=int, default=1)
    command.set_defaults(run=_openings)

    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
