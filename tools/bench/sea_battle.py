"""Shots that a Sea Battle level needs to sink a fleet, and the time that it takes over each."""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import msgspec

from game.ai.contract import Control, Question
from game.ai.roster import COMPUTERS
from game.ai.sea_battle import choose_move
from game.core.errors import Refusal
from game.core.match import RESIGN, Match
from game.core.record import Move
from game.rules.sea_battle import (
    CLASSIC,
    RUSSIAN,
    SALVO,
    SEA_BATTLE,
    Fleet,
    SeaBattleOptions,
    SeaBattleView,
    Ship,
    check_options,
    fleet_text,
    parse_fleet,
    random_fleet,
    why_not_here,
)
from game.rules.sea_battle.packing import mirrored
from tools.bench.arguments import at_least

RULES = {"russian": RUSSIAN, "classic": CLASSIC, "salvo": SALVO}
LEVELS = COMPUTERS[SEA_BATTLE.game].levels


def uniform_fleet(options: SeaBattleOptions, random: Random) -> Fleet:
    return random_fleet(options, random.getrandbits(64))


def edge_fleet(options: SeaBattleOptions, random: Random) -> Fleet:
    """The long ships packed in rows along the top edge, in any order, and the one-cell ships scattered."""
    cells = list(options.grid.cells())
    for _ in range(100):
        ships: list[Ship] = []
        long = [length for length in options.ships if length > 1]
        for length in random.sample(long, len(long)) + [1] * options.ships.count(1):
            spots = (
                Ship(cell, length) for cell in (cells if length > 1 else random.sample(cells, len(cells)))
            )
            if ship := next((spot for spot in spots if not why_not_here(options, ships, spot)), None):
                ships.append(ship)
        if len(ships) == len(options.ships):
            return tuple(ships)
    raise Refusal("fleet_does_not_fit", "in rows along an edge")


def any_edge_fleet(options: SeaBattleOptions, random: Random) -> Fleet:
    symmetry = random.randrange(8)
    return tuple(mirrored(ship, options.size, symmetry) for ship in edge_fleet(options, random))


def admiral_fleet(options: SeaBattleOptions, random: Random) -> Fleet:
    view = Match(SEA_BATTLE, options, 0).view(1)
    return parse_fleet(options, choose_move(Question(view, "admiral", random.getrandbits(53)), Control()))


PLACERS: dict[str, Callable[[SeaBattleOptions, Random], Fleet]] = {
    "uniform": uniform_fleet,
    "edge": edge_fleet,
    "any-edge": any_edge_fleet,
    "admiral": admiral_fleet,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules",
        type=_rules,
        default="russian",
        help='russian (default), classic, salvo, or options as JSON, such as {"size": 8, "ships": [3, 2, 2]}',
    )
    parser.add_argument("--level", choices=LEVELS, default="admiral")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--fleets", type=Path, metavar="FILE", help="a fleet a line, such as f7-f10 j2 ...")
    source.add_argument("--against", choices=PLACERS, default="uniform", help="how the fleets are placed")
    parser.add_argument("--games", type=at_least(1), help="default: 1000, or every fleet of FILE")
    parser.add_argument(
        "--seen",
        type=at_least(0),
        default=0,
        metavar="N",
        help="before each game, show the shooter the N fleets that came before it",
    )
    parser.add_argument("--seed", type=int, default=1)


def run(args: argparse.Namespace) -> dict[str, object]:
    options, random = args.rules, Random(args.seed)
    if args.fleets:
        fleets = _read_fleets(options, args.fleets)[: args.games and args.games + args.seen]
        if len(fleets) <= args.seen:
            raise SystemExit(f"{args.fleets}: {len(fleets)} fleets, but at least {args.seen + 1} are needed")
    else:
        try:
            fleets = [PLACERS[args.against](options, random) for _ in range((args.games or 1000) + args.seen)]
        except Refusal as refusal:
            raise SystemExit(f"--against {args.against}: {refusal}") from refusal
    own = uniform_fleet(options, random)
    past = tuple(_finished_view(options, own, fleet) for fleet in fleets[: args.seen][::-1])
    shots, wall, cpu = [], list[float](), list[float]()
    for fleet in fleets[args.seen :]:
        view = play(options, args.level, own, fleet, random.getrandbits(53), past, wall, cpu)
        shots.append(len(view.fields[1].shots))
        past = (view, *past)[: args.seen]
        if len(shots) % 200 == 0:
            print(f"{len(shots)} games: {statistics.fmean(shots):.2f} shots", file=sys.stderr)
    return {
        "rules": SEA_BATTLE.variant(options),
        "level": args.level,
        "against": str(args.fleets or args.against),
        "seen": args.seen,
        "games": len(shots),
        "mean_shots": round(statistics.fmean(shots), 2),
        "standard_error": round(statistics.stdev(shots) / len(shots) ** 0.5, 2) if len(shots) > 1 else None,
        "ms_per_shot": round(statistics.fmean(wall) * 1000, 2),
        "max_ms_per_shot": round(max(wall) * 1000, 2),
        "cpu_ms_per_shot": round(statistics.fmean(cpu) * 1000, 2),
        "max_cpu_ms_per_shot": round(max(cpu) * 1000, 2),
    }


def play(
    options: SeaBattleOptions,
    level: str,
    own: Fleet,
    fleet: Fleet,
    seed: int,
    past: tuple[SeaBattleView, ...],
    wall: list[float],
    cpu: list[float],
) -> SeaBattleView:
    """The shooter's final view. Its opponent never fires, so every salvo is a full one."""
    state, control = SEA_BATTLE.start(options, 0), Control()
    for seat, ships in enumerate((own, fleet)):
        state = SEA_BATTLE.apply(state, seat, fleet_text(options, ships))
    while state.winner is None:
        question = Question(SEA_BATTLE.view(state, 0, False), level, seed, past)
        started, started_cpu = time.perf_counter(), time.process_time()
        move = choose_move(question, control)
        cpu.append(time.process_time() - started_cpu)
        wall.append(time.perf_counter() - started)
        state = SEA_BATTLE.apply(state, 0, move)
    return SEA_BATTLE.view(state, 0, True)


def _finished_view(options: SeaBattleOptions, own: Fleet, fleet: Fleet) -> SeaBattleView:
    match = Match(SEA_BATTLE, options, 0)
    for move in (Move(0, fleet_text(options, own)), Move(1, fleet_text(options, fleet)), Move(1, RESIGN)):
        match.play(move)
    return match.view(0)


def _read_fleets(options: SeaBattleOptions, path: Path) -> list[Fleet]:
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise SystemExit(f"{path}: cannot be read: {error}") from error
    fleets = []
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                fleets.append(parse_fleet(options, line.lower()))
        except Refusal as refusal:
            raise SystemExit(f"{path}, line {number}: {refusal}") from refusal
    return fleets


def _rules(text: str) -> SeaBattleOptions:
    try:
        options = RULES.get(text) or msgspec.json.decode(text, type=SeaBattleOptions)
        check_options(options)
    except (msgspec.DecodeError, Refusal) as error:
        raise argparse.ArgumentTypeError(
            f"not russian, classic, salvo or playable options ({error})"
        ) from error
    return options
