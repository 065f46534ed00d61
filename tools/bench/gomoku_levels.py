"""Play each level of Gomoku, or of tic-tac-toe, against the one below, and a simple bot against the first."""

import argparse
import importlib
import random
import sys
import time
from itertools import pairwise

from game.ai.contract import Control, Question
from game.ai.roster import COMPUTERS
from game.ai.tic_tac_toe.sheet import Sheet
from game.core.errors import Refusal
from game.rules.in_a_row import GOMOKU, TIC_TAC_TOE, InARow, RowOptions, RowState, RowView
from tools.bench.arguments import at_least
from tools.bench.gomoku import OWN_OPENINGS, add_draw_argument, read_openings, summary

_BOT = "bot"
_GAMES = {rules.game: rules for rules in (GOMOKU, TIC_TAC_TOE)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", choices=_GAMES, default=GOMOKU.game)
    parser.add_argument(
        "--levels", nargs="+", metavar="LEVEL", help="each plays the one before (default: all)"
    )
    parser.add_argument("--games", type=at_least(1), default=100, help="for each pair of levels")
    parser.add_argument("--size", type=at_least(1), default=15)
    parser.add_argument("--length", type=at_least(1), default=5, help="marks in a row, for tic-tac-toe")
    parser.add_argument("--openings", action="store_true", help="start from balanced 15×15 Gomoku openings")
    add_draw_argument(parser)


def simple_bot(view: RowView, seed: int) -> str:
    """Only extends its longest line and blocks fours."""
    sheet, chance = Sheet(view), random.Random(f"{seed} {len(view.moves)}")
    cells = sheet.winning_cells(sheet.own) or sheet.winning_cells(sheet.opponent) or sheet.around_marks()
    return sheet.grid.name(
        max(cells, key=lambda cell: sheet.longest_series(cell, sheet.own) + chance.random())
    )


def run(args: argparse.Namespace) -> dict[str, object]:
    rules, known = _GAMES[args.game], COMPUTERS[args.game].levels
    levels = args.levels or [known[0], _BOT, *known][2 * (rules is TIC_TAC_TOE) :]
    if len(levels) < 2 or not {*levels} <= {_BOT, *known}:
        raise SystemExit(f"--levels takes two or more of: {_BOT} {' '.join(known)}")
    options = RowOptions(args.size, args.size, args.length)
    try:
        starts = [rules.start(options, 0)]
    except Refusal as refusal:
        raise SystemExit(f"{args.game} cannot be played so ({refusal})") from None
    if args.openings:
        starts = read_openings(OWN_OPENINGS, RowOptions())
    pairs = [pair for pair in pairwise(levels) if args.levels or pair[0] != _BOT]
    return {f"{upper} against {lower}": _match(rules, starts, upper, lower, args) for lower, upper in pairs}


def _match(
    rules: InARow, starts: list[RowState], upper: str, lower: str, args: argparse.Namespace
) -> dict[str, object]:
    player = importlib.import_module(COMPUTERS[rules.game].module)
    player.warm_up(Question(rules.view(starts[0], None, False), upper, 0), Control())
    points: list[float] = []
    slowest = 0.0
    for game in range(args.games):
        state, seat = starts[game // 2 % len(starts)], game % 2
        while not state.outcome and len(state.moves) != args.draw_after:
            view, level = rules.view(state, None, False), upper if state.to_move == seat else lower
            started = time.perf_counter()
            move = (
                simple_bot(view, game)
                if level == _BOT
                else player.choose_move(Question(view, level, game), Control())
            )
            slowest = max(slowest, time.perf_counter() - started)
            state = rules.apply(state, state.to_move, move)
        winner = state.outcome.winner if state.outcome else None
        points.append(0.5 if winner is None else float(winner == seat))
        print(f"{upper} against {lower}: {sum(points)} of {len(points)}", file=sys.stderr)
    return {
        **summary(points, len(starts) if len(starts) > 1 else None),
        "slowest_move_ms": round(1000 * slowest),
    }
