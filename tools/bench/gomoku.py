"""Play the Gomoku engine against any Gomocup engine, from balanced openings with colours swapped."""

import argparse
import statistics
import sys
import time
from contextlib import closing
from pathlib import Path

from game.ai.gomoku.protocol import RULES
from game.core.errors import Refusal
from game.core.grid import Cell
from game.rules.in_a_row import GOMOKU, RowOptions, RowState, Rule
from tools.bench.arguments import at_least
from tools.bench.gomocup_host import EngineFailure, Guest

OWN_OPENINGS = Path(__file__).with_name("gomoku_openings.txt")
_SIZE = 15
OWN_COMMAND = (sys.executable, "-m", "game.ai.gomoku.pbrain")
_NO_HURRY_MS = 60_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--opponent", type=Path, required=True, metavar="PATH", help="a Gomocup engine")
    parser.add_argument(
        "--opponent-nodes", type=at_least(1), metavar="N", help="default: the same time as ours"
    )
    parser.add_argument("--ms", type=at_least(1), default=200, help="our time for a move (default 200)")
    parser.add_argument(
        "--nodes", type=at_least(1), metavar="N", help="hold our engine to nodes instead of time"
    )
    parser.add_argument("--rule", choices=RULES.values(), default="freestyle")
    parser.add_argument("--games", type=at_least(1), help="default: two for each opening")
    parser.add_argument(
        "--openings",
        type=Path,
        nargs="+",
        default=[OWN_OPENINGS],
        metavar="FILE",
        help="one a line, as dx,dy pairs from the centre",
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
            numbers = [int(part) + _SIZE // 2 for part in line.split(",")]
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


def summary(points: list[float]) -> dict[str, object]:
    """The error is a standard error, over pairs of games, since a pair shares its opening."""
    pairs = [statistics.mean(points[start : start + 2]) for start in range(0, len(points), 2)]
    error = round(100 * statistics.stdev(pairs) / len(pairs) ** 0.5, 1) if len(pairs) > 1 else None
    return {
        "games": len(points),
        "wins": points.count(1),
        "draws": points.count(0.5),
        "losses": points.count(0),
        "score_percent": round(100 * statistics.mean(points), 1),
        "error_percent": error,
    }


def settings(rule: Rule, ms: int, nodes: int | None) -> dict[str, int]:
    """The INFO that holds an engine to the nodes or, with none, to the time."""
    code = next(code for code, name in RULES.items() if name == rule)
    limits = {"timeout_turn": _NO_HURRY_MS, "max_node": nodes} if nodes else {"timeout_turn": ms}
    return {"rule": code, "timeout_match": 0, **limits}


def run(args: argparse.Namespace) -> dict[str, object]:
    options = RowOptions(_SIZE, _SIZE, rule=args.rule)
    openings = [state for path in args.openings for state in read_openings(path, options)]
    try:
        return _match(args, openings)
    except EngineFailure as failure:
        raise SystemExit(str(failure)) from None


def _match(args: argparse.Namespace, openings: list[RowState]) -> dict[str, object]:
    def info(nodes: int | None) -> dict[str, int]:
        return settings(args.rule, args.ms, nodes)

    with closing(Guest(OWN_COMMAND, info(args.nodes))) as first_launch:
        first_launch.new_game(_SIZE)  # Compiles if need be, so that the next start is a cached one.
    points: list[float] = []
    forfeits = [0, 0]
    started = time.perf_counter()
    with closing(Guest(OWN_COMMAND, info(args.nodes))) as own:
        own.new_game(_SIZE)
        start_seconds = time.perf_counter() - started
        with closing(Guest([str(args.opponent.absolute())], info(args.opponent_nodes))) as opponent:
            for game in range(args.games or 2 * len(openings)):
                seat = game % 2
                guests = (opponent, own) if seat else (own, opponent)
                winner, forfeited = play_game(openings[game // 2 % len(openings)], guests)
                points.append(0.5 if winner is None else float(winner == seat))
                forfeits[winner == seat] += forfeited
                print(f"game {game + 1}: {sum(points)} points", file=sys.stderr)
        memory = _peak_megabytes(own.process.pid)
    return {
        "rule": args.rule,
        **summary(points),
        "illegal_moves": {"ours": forfeits[0], "opponent's": forfeits[1]},
        "nodes_per_second": round(own.nodes / own.thinking) if own.thinking else None,
        "slowest_move_ms": round(1000 * own.slowest),
        "cached_start_seconds": round(start_seconds, 2),
        "peak_memory_mb": memory,
    }


def _play(state: RowState, cell: Cell) -> RowState:
    grid = state.options.grid
    if not grid.holds(cell):
        raise Refusal("off_board")
    return GOMOKU.apply(state, state.to_move, grid.name(cell))


def play_game(state: RowState, guests: tuple[Guest, Guest]) -> tuple[int | None, bool]:
    """The winning seat, and whether it won by an illegal move of the other's."""
    for guest in guests:
        guest.new_game(_SIZE)
    while not state.outcome:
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
