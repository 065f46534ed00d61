"""Moves and games lost to kills, zeroed pages and full disks, by the window's storage and by the server.

Even rounds try the one and odd rounds the other, each in real processes. It needs Linux.
"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

from tools.bench.arguments import at_least
from tools.bench.faults.disk import fill_disk, make_room, zero_page
from tools.bench.faults.server import ServerSubject
from tools.bench.faults.subject import Subject
from tools.bench.faults.window import WindowSubject

_FAULTS = ("kill", "kill_at_start", "full_then_room", "full_then_kill", "full_at_start")
_RUNS = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rounds", type=at_least(1), default=100)
    parser.add_argument(
        "--seed", type=at_least(0), default=0, help="the first round's; the next has one more"
    )


def run(args: argparse.Namespace) -> dict[str, object]:
    if sys.platform != "linux":
        raise SystemExit("This benchmark fills another process's disk in a way that needs Linux.")
    totals: dict[str, Counter[str]] = {"window": Counter(), "server": Counter()}
    bad = []
    for seed in range(args.seed, args.seed + args.rounds):
        name, kind = (("window", WindowSubject), ("server", ServerSubject))[seed % 2]
        random = Random(seed)
        with tempfile.TemporaryDirectory() as folder, closing(kind(Path(folder), random)) as subject:
            _play_round(subject, random)
        counts = subject.ledger.counts
        totals[name].update(counts, rounds=1)
        if counts["acknowledged_moves_lost"] or counts["readable_games_lost"]:
            bad.append(seed)
    both = totals["window"] + totals["server"]
    return {
        "rounds": args.rounds,
        "acknowledged_moves_lost": both["acknowledged_moves_lost"],
        "readable_games_lost": both["readable_games_lost"],
        "seeds_that_lost": bad,
        **{name: dict(sorted(counts.items())) for name, counts in totals.items()},
    }


def _play_round(subject: Subject, random: Random) -> None:
    """Three runs of the program, each with a fault. A page is zeroed before or during one of them."""
    zero_at = random.randrange(2 * _RUNS)

    def maybe_zero(moment: int) -> None:
        if moment == zero_at:
            subject.ledger.counts["zeroed_page"] += 1
            subject.ledger.excuse(zero_page(subject.path, subject.game_columns, random))

    subject.prepare()
    for number in range(_RUNS):
        fault = random.choice(_FAULTS)
        subject.ledger.counts[fault] += 1
        maybe_zero(2 * number)
        if fault == "kill_at_start":
            subject.launch()
            time.sleep(random.uniform(0, 0.03))
            subject.kill()
        subject.start(full=fault == "full_at_start")
        subject.play(random.randrange(1, 6))
        maybe_zero(2 * number + 1)
        if fault.startswith("full_then"):
            fill_disk(subject.pid, random.choice((0, random.randrange(200_000))))
        subject.play(random.randrange(1, 6))
        if fault in ("full_then_room", "full_at_start"):
            make_room(subject.pid)
            subject.play(random.randrange(3))
            subject.stop()
        else:
            subject.begin_move()
            time.sleep(random.uniform(0, 0.002))
            subject.kill()
    subject.start()
