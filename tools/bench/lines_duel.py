"""Simulated games of Lines Duel: how long they last between equals, the ladder, and whether stalling pays."""

import argparse
import math
import statistics
from itertools import pairwise
from typing import NamedTuple

from game.ai.contract import Control, Question
from game.ai.lines_duel.player import choose_move
from game.ai.roster import levels_of, pause_before_move
from game.core.rng import SEED_LIMIT, Rng
from game.rules.catalogue import new_record
from game.rules.lines_duel import LINES_DUEL, DuelOptions, stones_for
from game.rules.lines_duel.duel import PATIENCE
from game.table.host import Host
from game.table.race import LEAD_IN
from tools.bench.arguments import at_least

_LEVELS = levels_of(LINES_DUEL.game)
_STALLS = {"never moves": math.inf, "moves at the last moment": PATIENCE[0] - 0.5}


class StandIn(NamedTuple):
    level: str
    pause: float | None = None
    """Before each move, in place of the level's own pace."""


class Played(NamedTuple):
    host: Host
    seconds: float
    stones: int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--part", nargs="+", choices=("equals", "ladder", "stalling"), default=["equals"])
    parser.add_argument("--levels", nargs="+", choices=_LEVELS, default=_LEVELS)
    parser.add_argument("--games", type=at_least(1), default=10, help="for each pair")


def play(players: tuple[StandIn, StandIn], seed: int) -> Played:
    """With the real host and its clock, in simulated time."""
    host, chance = Host(new_record(LINES_DUEL.game, DuelOptions(), seed)), Rng(seed)
    now, stones, race = 0.0, 0, host.race
    assert race is not None

    def pause(seat: int) -> float:
        return players[seat].pause or pause_before_move(LINES_DUEL.game, players[seat].level, chance)

    moves_at = [LEAD_IN + pause(seat) for seat in (0, 1)]
    host.run_race(True, now)
    while not host.match.outcome:
        now = min(*moves_at, now + min(race.left(now), *race.waits(now)) + 1e-6)
        if move := race.overdue(now):
            host.force(move)
        else:
            seat = moves_at.index(now)
            question = Question(
                host.match.view(seat), players[seat].level, chance.below(SEED_LIMIT), seat=seat
            )
            host.play(seat, choose_move(question, Control()))
            stones += stones_for(host.match.view(seat).sides[seat].events)
            moves_at[seat] += pause(seat)
        host.run_race(True, now)
    return Played(host, now - LEAD_IN, stones)


def _series(first: StandIn, second: StandIn, games: int) -> dict[str, object]:
    played = [play((first, second), seed) for seed in range(games)]
    outcomes = [outcome for game in played if (outcome := game.host.match.outcome)]
    seconds = [round(game.seconds) for game in played]
    return {
        "first_wins": sum(outcome.winner == 0 for outcome in outcomes),
        "on_points": sum(outcome.reason == "score" for outcome in outcomes),
        "shortest_seconds": min(seconds),
        "median_seconds": statistics.median(seconds),
        "median_stones": statistics.median(game.stones for game in played),
    }


def run(args: argparse.Namespace) -> dict[str, object]:
    pairs: dict[str, tuple[StandIn, StandIn]] = {}
    if "equals" in args.part:
        pairs |= {f"{level} against itself": (StandIn(level), StandIn(level)) for level in args.levels}
    if "ladder" in args.part:
        pairs |= {
            f"{high} against {low}": (StandIn(high), StandIn(low)) for low, high in pairwise(args.levels)
        }
    for name, pause in _STALLS.items() if "stalling" in args.part else ():
        pairs |= {f"{level} that {name}": (StandIn(level, pause), StandIn(level)) for level in args.levels}
    return {name: _series(*pair, args.games) for name, pair in pairs.items()}
