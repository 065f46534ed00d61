"""Time to open Your games with a full library, to filter and scroll it, and to scrub a 2,000-turn replay.

Runs the real loop in a real window under Xvfb. Each step has its wall time and its processor time.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING, cast

import pygame

from game.cli.arguments import window_size
from game.rules.catalogue import replay
from game.storage.store import Store
from tools.bench.arguments import at_least
from tools.bench.screen import bench_screen
from tools.driver import Driver
from tools.sample_games import assortment, keep, lines

if TYPE_CHECKING:  # The first click imports these, as it does for a player.
    from game.scenes.library.replay import ReplayScene
    from game.scenes.library.scene import LibraryScene

TARGET_MS = 200
_FRAMES = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=at_least(2), default=10_000)
    parser.add_argument("--window", type=window_size, default=(1280, 800), metavar="WxH")


def run(args: argparse.Namespace) -> dict[str, object]:
    with bench_screen(*args.window), tempfile.TemporaryDirectory() as folder:
        _fill(Path(folder), args.games)
        with closing(Driver(Path(folder), args.window)) as game:
            steps = _measure(game)
    opening = steps["open"]["ms"]
    return {"open_ms": opening, "target_met": opening <= TARGET_MS, "games": args.games, "steps": steps}


def _fill(folder: Path, games: int) -> None:
    """Games of every kind; the newest is the long one."""
    played = [(record, replay(record)) for record in assortment()]
    with closing(Store(folder)) as store:
        store.change(music_on=False)
        for record, match in islice(cycle(played), games - 1):
            store.library.save(None, record, match)
        keep(store.library, lines(2000))


def _timed(action: Callable[[], object], times: int = 1) -> dict[str, float]:
    began, used = time.perf_counter(), time.process_time()
    for _ in range(times):
        action()
    spans = {"ms": time.perf_counter() - began, "cpu_ms": time.process_time() - used}
    return {name: round(1000 * span / times, 1) for name, span in spans.items()}


def _measure(game: Driver) -> dict[str, dict[str, float]]:
    game.wait(1)
    game.shell.go_home()
    steps = {"home": _timed(game.send)}
    game.wait(1)
    steps["open"] = _timed(partial(game.click, "#library"))
    listing = cast("LibraryScene", game.shell.scene).listing

    def finish_thumbnails() -> None:
        while not listing.complete:
            game.send()

    steps["then_thumbnails"] = _timed(finish_thumbnails)
    game.wait(1)
    game.hover("#games")
    steps["scroll_frame"] = _timed(partial(game.send, pygame.Event(pygame.MOUSEWHEEL, y=-1)), _FRAMES)
    for name, control in (("filter_won", "#ending 2"), ("results", "#page 1")):
        steps[name] = _timed(partial(game.click, control))
    for control in ("#page 0", "#ending 0"):
        game.open(control)
    steps["open_long_replay"] = _timed(partial(game.click, "#replay"))
    game.wait(1)
    transport = cast("ReplayScene", game.shell.scene).transport

    def scrub() -> None:
        transport.go((transport.position + 777) % transport.last)
        game.send()

    steps["scrub_frame"] = _timed(scrub, _FRAMES)
    return steps
