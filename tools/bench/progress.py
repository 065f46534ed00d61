"""Time that counting a full library of stored games costs the start, the window and the end of a game.

Runs the real loop in a real window under Xvfb. Figures are processor time.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import cycle
from pathlib import Path

from msgspec.structs import replace

from game.rules.catalogue import replay
from game.storage.store import Store
from tools.bench.arguments import at_least
from tools.bench.screen import bench_screen
from tools.driver import Driver
from tools.sample_games import assortment, lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=at_least(2), default=10_000)


def run(args: argparse.Namespace) -> dict[str, object]:
    with bench_screen(1280, 800), tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _start(folder / "warm-up")
        figures = {"start_empty_ms": _start(folder / "empty")}
        _fill(folder, args.games)
        figures["start_uncounted_ms"] = _start(folder)
        with closing(Driver(folder)) as game:
            turns = []
            while not game.shell.catch_up.done:
                turns.append(_ms(game.send))
            counted = len(game.shell.progress.history().results)
        figures |= {
            "counting_ms": round(sum(turns)),
            "counting_turns": len(turns),
            "turn_99_ms": sorted(turns)[len(turns) * 99 // 100],
            "longest_turn_ms": max(turns),
            "start_counted_ms": _start(folder),
        }
        with closing(Driver(folder)) as game:
            game.until(lambda: game.shell.catch_up.done)
            record = lines(60, finish=True)
            figures["finish_ms"] = _ms(partial(game.shell.progress.save, None, record, replay(record)))
            game.open("#library")
            figures["results_ms"] = _ms(partial(game.click, "#page 1"))
            figures["medals_ms"] = _ms(partial(game.click, "#page 2"))
    return {"games": args.games, "counted": counted} | figures


def _ms(action: Callable[[], object]) -> float:
    began = time.process_time()
    action()
    return round(1000 * (time.process_time() - began), 1)


def _start(folder: Path) -> float:
    """From opening the folder to the first frame."""
    games: list[Driver] = []
    spent = _ms(lambda: games.append(Driver(folder)))
    games[0].close()
    return spent


def _fill(folder: Path, games: int) -> None:
    """Finished games of every kind, no two alike; the newest has 2,000 turns."""
    played = [(record, match) for record in assortment() if (match := replay(record)).outcome]
    with closing(Store(folder)) as store:
        for number, (record, match) in zip(range(1, games), cycle(played)):
            if record.game == "lines":  # Its moves need its seed.
                other = replace(record, rules_version=2, options={"move_limit": 1000 + number})
            else:
                other = replace(record, seed=number)
            store.library.save(None, other, match)
        longest = lines(2000, finish=True)
        store.library.save(None, longest, replay(longest))
