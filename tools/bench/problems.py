"""Count the forced wins that the Gomoku engine announces, and play each out to check it."""

import argparse
import re
import statistics
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from threading import Event, Thread

from msgspec.structs import replace

from game.ai.gomoku.protocol import RULES
from game.core.colour import Colour, Stone
from game.core.errors import Refusal
from game.core.grid import Cell
from game.rules.in_a_row import GOMOKU, RowOptions, RowState, SetUp
from game.storage.formats import move_text
from tools.bench.arguments import at_least
from tools.bench.contestant import Contestant
from tools.bench.gomoku import GRID, OWN_COMMAND, settings

_SIZE = 15
_WIN, _DECIDED = 30_000, 29_000
_SCORE = re.compile(r"score (-?\d+)|Eval (?:\+M(\d+)|\S+)")
"""In a MESSAGE, as our engine gives it and as Rapfi does."""
_DEFENCE_MS = 50
_NO_HURRY = 60
"""By CPU time, an engine is told that it has this many times as long, and is then stopped."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="move text, one 15×15 position a line")
    parser.add_argument(
        "--opponent", type=Path, metavar="PATH", help="Rapfi: it solves them too, and defends"
    )
    parser.add_argument("--rule", choices=RULES.values(), default="renju")
    parser.add_argument("--ms", type=at_least(1), default=1000, help="the time for each (default 1000)")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine; needs Linux")


def read_problems(path: Path, options: RowOptions) -> list[RowState]:
    try:
        games = move_text.split(path.read_text(encoding="utf-8-sig", errors="replace"))
    except OSError as error:
        raise SystemExit(f"cannot read {path}: {error.strerror}") from None
    states = []
    for number, game in enumerate(games, 1):
        try:
            states.append(_set_up(options, move_text.parse(game).cells))
        except Refusal as error:
            raise SystemExit(f"{path}, position {number}: not playable ({error})") from None
    if not states:
        raise SystemExit(f"{path} holds no position")
    return states


def _set_up(options: RowOptions, cells: Sequence[Cell | None]) -> RowState:
    """A problem's stones come in any order, so one of them may have been a foul when it was put down."""
    stones = (Stone((cell[0], _SIZE - 1 - cell[1]), Colour(n % 2)) for n, cell in enumerate(cells) if cell)
    return GOMOKU.start(replace(options, set_up=SetUp(tuple(stones), Colour(len(cells) % 2))), 0)


def announced_plies(messages: Iterable[str]) -> int:
    """The length of the win in an engine's last score, or 0 if that is no win."""
    scores = [found for message in messages if (found := _SCORE.search(message))]
    own, rapfis = scores[-1].groups() if scores else (None, None)
    return _WIN - int(own) if own and int(own) >= _DECIDED else int(rapfis or 0)


def run(args: argparse.Namespace) -> dict[str, object]:
    problems = read_problems(args.file, RowOptions(_SIZE, _SIZE, rule=args.rule))
    return _solve_all(args, problems)


class _Solver:
    def __init__(self, guest: Contestant, cpu_limit: float | None) -> None:
        self.guest, self._cpu_limit = guest, cpu_limit
        self.announced: set[int] = set()
        self._seconds: list[float] = []

    def solve(self, number: int, problem: RowState) -> tuple[Cell, int]:
        """The move, and the plies of the win that it announced."""
        self.guest.new_game(GRID)
        started = self._clock()
        move = self.move(problem)
        self._seconds.append(self._clock() - started)
        if plies := announced_plies(self.guest.messages):
            self.announced.add(number)
        return move, plies

    def move(self, state: RowState) -> Cell:
        if self._cpu_limit is None:
            return self.guest.move(state.position)
        done, end = Event(), self._clock() + self._cpu_limit

        def stop_in_time() -> None:
            while (left := end - self._clock()) > 0:
                if done.wait(max(left, 0.01)):
                    return
            self.guest.stop()

        timer = Thread(target=stop_in_time)
        timer.start()
        try:
            return self.guest.move(state.position)
        finally:
            done.set()
            timer.join()

    def result(self) -> dict[str, object]:
        return {
            "announced": len(self.announced),
            "mean_ms": round(1000 * statistics.mean(self._seconds)),
            "slowest_ms": round(1000 * max(self._seconds)),
        }

    def _clock(self) -> float:
        return time.perf_counter() if self._cpu_limit is None else self.guest.cpu_clock()


def _solve_all(args: argparse.Namespace, problems: list[RowState]) -> dict[str, object]:
    info = settings(args.rule, args.ms * (_NO_HURRY if args.cpu else 1), None)
    cpu_limit = args.ms / 1000 if args.cpu else None
    other = [str(args.opponent.absolute())] if args.opponent else None
    not_won, late = [], []
    with ExitStack() as stack:
        own = _Solver(stack.enter_context(closing(Contestant(OWN_COMMAND, info))), cpu_limit)
        rival = _Solver(stack.enter_context(closing(Contestant(other, info))), cpu_limit) if other else None
        defender = Contestant(other or OWN_COMMAND, settings(args.rule, _DEFENCE_MS, None))
        stack.callback(defender.close)
        for number, problem in enumerate(problems, 1):
            move, plies = own.solve(number, problem)
            if plies:
                end = _play_out(_play(problem, move), own, defender)
                if not end.outcome or end.outcome.winner != problem.to_move:
                    not_won.append(number)
                elif len(end.moves) - len(problem.moves) > plies:
                    late.append(number)
            rivals = f", the opponent's {rival.solve(number, problem)[1]}" if rival else ""
            print(f"position {number}: plies {plies}{rivals}", file=sys.stderr)
    result: dict[str, object] = {
        "positions": len(problems),
        "clock": "cpu" if args.cpu else "wall",
        "ours": {**own.result(), "not_won": not_won, "won_later_than_announced": late},
    }
    if rival:
        result["opponent"] = {**rival.result(), "only_its": sorted(rival.announced - own.announced)}
    return result


def _play_out(state: RowState, attacker: _Solver, defender: Contestant) -> RowState:
    """From after the attacker's first move, to the end of the game by the rules."""
    defender.new_game(GRID)
    defending = state.to_move
    while not state.outcome:
        move = defender.move(state.position) if state.to_move == defending else attacker.move(state)
        try:
            state = _play(state, move)
        except Refusal:
            if state.to_move != defending:
                break
            # An engine that must block on a forbidden point may play there. Any legal move loses as soon.
            state = _play(state, GOMOKU.view(state, defending, False).free[0])
    return state


def _play(state: RowState, cell: Cell) -> RowState:
    if not state.options.grid.holds(cell):
        raise Refusal("off_board")
    return GOMOKU.apply(state, state.to_move, state.options.grid.name(cell))
