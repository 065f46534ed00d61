"""Lines Together played by computers: teams of one, two and three, on the same seeds for the same ticks."""

import argparse
import statistics
import time

from game.ai.cast import Rival, seat_name
from game.rules.catalogue import new_record
from game.rules.lines_together import LINES_TOGETHER, TICKS_A_SECOND, TogetherOptions
from game.rules.lines_together.commands import opening_seed
from game.table.crew import Crew
from game.table.team_host import TeamHost
from tools.bench.loopback import percentiles

_TEAMS = {
    "dragon": (Rival.DRAGON,),
    "dragon_owl": (Rival.DRAGON, Rival.OWL),
    "dragon_owl_walrus": (Rival.DRAGON, Rival.OWL, Rival.WALRUS),
    "chick_hare_frog": (Rival.CHICK, Rival.HARE, Rival.FROG),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=180, help="of game time")
    parser.add_argument("--teams", nargs="+", choices=_TEAMS, default=list(_TEAMS))
    parser.add_argument("--ball-each", action="store_true")


def play(
    team: tuple[Rival, ...], options: TogetherOptions, seed: int, ticks: int, times: list[float]
) -> TeamHost:
    """`times` gets the CPU seconds that the computers took in each tick."""
    host = TeamHost(new_record(LINES_TOGETHER.game, options, opening_seed(seed)))
    for rival in team:
        host.join(seat_name(rival), 0)
    crew = Crew(host, seed)
    while host.world.tick < ticks and not host.world.ended:
        host.run(host.world.tick + 1)
        began = time.process_time()
        crew.act()
        times.append(time.process_time() - began)
    return host


def run(args: argparse.Namespace) -> dict[str, object]:
    if args.seeds < 2 or args.seconds < 1:
        raise SystemExit("Give at least two seeds and one second.")
    options, ticks = TogetherOptions(ball_each=args.ball_each), args.seconds * TICKS_A_SECOND
    report: dict[str, object] = {"seeds": args.seeds, "ticks": ticks}
    first: list[int] = []
    for name in args.teams:
        times: list[float] = []
        worlds = [play(_TEAMS[name], options, seed, ticks, times).world for seed in range(args.seeds)]
        scores = [world.lines.score for world in worlds]
        first = first or scores
        report[name] = {
            "score": round(statistics.mean(scores), 1),
            "standard_error": round(statistics.stdev(scores) / args.seeds**0.5, 1),
            "seeds_above_first_team": sum(own > other for own, other in zip(scores, first, strict=True)),
            "balls_moved": round(statistics.mean(world.lines.moves for world in worlds), 1),
            "games_over": sum(world.ended is not None for world in worlds),
            "cpu_a_tick": percentiles(times),
        }
    return report
