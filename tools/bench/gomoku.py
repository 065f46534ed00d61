"""Play the Gomoku engine against any Gomocup engine, from balanced openings with colours swapped."""

import argparse
import math
import statistics
import sys
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from game.ai.build import missing
from game.ai.gomoku.loading import KERNEL
from game.ai.gomoku.protocol import RULES
from game.core.errors import Refusal
from game.core.grid import Cell
from game.rules.in_a_row import GOMOKU, RowOptions, RowState, Rule
from tools.bench.arguments import at_least
from tools.bench.contestant import Contestant

OWN_OPENINGS = Path(__file__).with_name("gomoku_openings.txt")
GRID = RowOptions().grid
OWN_COMMAND = (sys.executable, "-m", "game.ai.gomoku.pbrain")
_NO_HURRY_MS = 60_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--opponent", type=Path, required=True, metavar="PATH", help="a Gomocup engine, or a checkout of ours"
    )
    parser.add_argument("--opponent-ms", type=at_least(1), metavar="MS", help="default: the same as ours")
    parser.add_argument("--opponent-nodes", type=at_least(1), metavar="N", help="hold it to nodes instead")
    parser.add_argument("--ms", type=at_least(1), default=200, help="our time for a move (default 200)")
    parser.add_argument(
        "--nodes", type=at_least(1), metavar="N", help="hold our engine to nodes instead of time"
    )
    parser.add_argument("--rule", choices=RULES.values(), default="freestyle")
    parser.add_argument("--games", type=at_least(1), help="default: two for each opening")
    add_draw_argument(parser)
    parser.add_argument(
        "--openings",
        type=Path,
        nargs="+",
        default=[OWN_OPENINGS],
        metavar="FILE",
        help="one a line, as dx,dy pairs from the centre",
    )


def add_draw_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--draw-after",
        type=at_least(1),
        metavar="N",
        help="call a game drawn at so many stones, to save time",
    )


def read_openings(path: Path, options: RowOptions) -> list[RowState]:
    try:
        lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    except OSError as error:
        raise SystemExit(f"cannot read {path}: {error.strerror}") from None
    states = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        state = GOMOKU.start(options, 0)
        try:
            numbers = [int(part) + GRID.width // 2 for part in line.split(",")]
            for cell in zip(numbers[::2], numbers[1::2], strict=True):
                state = _play(state, cell)
            if state.outcome:
                raise Refusal("game_over")
        except (ValueError, Refusal) as error:
            raise SystemExit(f"{path}, line {number}: not a playable opening ({error})") from None
        states.append(state)
    if not states:
        raise SystemExit(f"{path} holds no opening")
    return states


def summary(points: list[float], openings: int | None = None) -> dict[str, object]:
    """Games come in pairs, which take the openings in turn. The error is a standard error, over those.

    Without a number of openings, each pair counts as one of its own.
    """
    by_opening = defaultdict(list)
    for game, point in enumerate(points):
        by_opening[game // 2 % (openings or len(points))].append(point)
    means = [statistics.mean(games) for games in by_opening.values()]
    error = round(100 * statistics.stdev(means) / len(means) ** 0.5, 1) if len(means) > 1 else None
    score = statistics.mean(points)
    return {
        "games": len(points),
        "wins": points.count(1),
        "draws": points.count(0.5),
        "losses": points.count(0),
        "score_percent": round(100 * score, 1),
        "error_percent": error,
        "elo": round(400 * math.log10(score / (1 - score))) if 0 < score < 1 else None,
    }


def settings(rule: Rule, ms: int, nodes: int | None) -> dict[str, int]:
    """The INFO that holds an engine to the nodes or, with none, to the time."""
    code = next(code for code, name in RULES.items() if name == rule)
    limits = {"timeout_turn": _NO_HURRY_MS, "max_node": nodes} if nodes else {"timeout_turn": ms}
    return {"rule": code, "timeout_match": 0, **limits}


def run(args: argparse.Namespace) -> dict[str, object]:
    read = (state for path in args.openings for state in read_openings(path, RowOptions(rule=args.rule)))
    openings = list({state.board: state for state in read}.values())
    info = settings(args.rule, args.ms, args.nodes)
    if missing([KERNEL]):
        with closing(Contestant(OWN_COMMAND, info)) as first_launch:
            first_launch.new_game(GRID)  # Compiles, so that the next start is a cached one.
    points: list[float] = []
    forfeits = [0, 0]
    started = time.perf_counter()
    with closing(Contestant(OWN_COMMAND, info)) as own:
        own.new_game(GRID)
        start_seconds = time.perf_counter() - started
        with closing(_opponent(args)) as opponent:
            for game in range(args.games or 2 * len(openings)):
                seat = game % 2
                guests = (opponent, own) if seat else (own, opponent)
                winner, forfeited = play_game(openings[game // 2 % len(openings)], guests, args.draw_after)
                points.append(0.5 if winner is None else float(winner == seat))
                forfeits[winner == seat] += forfeited
                print(f"game {game + 1}: {sum(points)} points", file=sys.stderr)
        memory = _peak_megabytes(own.process.pid)
    return {
        "rule": args.rule,
        **summary(points, len(openings)),
        "illegal_moves": {"ours": forfeits[0], "opponent's": forfeits[1]},
        "move_ms": {"ours": own.times(), "opponent's": opponent.times()},
        "nodes_per_second": round(own.nodes / (own.cpu_seconds or sum(own.seconds))),
        "cached_start_seconds": round(start_seconds, 2),
        "peak_memory_mb": memory,
    }


def _opponent(args: argparse.Namespace) -> Contestant:
    path, info = (
        args.opponent.absolute(),
        settings(args.rule, args.opponent_ms or args.ms, args.opponent_nodes),
    )
    return Contestant(OWN_COMMAND, info, path) if path.is_dir() else Contestant([str(path)], info)


def _play(state: RowState, cell: Cell) -> RowState:
    grid = state.options.grid
    if not grid.holds(cell):
        raise Refusal("off_board")
    return GOMOKU.apply(state, state.to_move, grid.name(cell))


def play_game(
    state: RowState, guests: tuple[Contestant, Contestant], draw_after: int | None = None
) -> tuple[int | None, bool]:
    """The winning seat, and whether it won by an illegal move of the other's."""
    for guest in guests:
        guest.new_game(GRID)
    while not state.outcome:
        if draw_after and len(state.moves) >= draw_after:
            return None, False
        try:
            state = _play(state, guests[state.to_move].move(state.position))
        except Refusal:
            return 1 - state.to_move, True
    return state.outcome.winner, False


def _peak_megabytes(pid: int) -> int | None:
    """Known only on Linux."""
    status = Path(f"/proc/{pid}/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((int(line.split()[1]) // 1024 for line in lines if line.startswith("VmHWM")), None)
