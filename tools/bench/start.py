"""Time to the home screen and to the first Gomoku reply, memory, and processor use at rest, under Xvfb.

Everything is measured from outside the game's process, so it needs Linux. A megabyte is 2**20 bytes.
Two checkouts start in turns and rest at the same time, each on a screen of its own.
The first reply is timed with an empty cache, from xdotool's click until the default level's move is saved.
"""

import argparse
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from statistics import median

from game.rules.catalogue import new_record, replay
from game.rules.lines import LinesOptions
from game.storage.store import Store
from tools.bench.arguments import at_least
from tools.bench.launcher import WINDOW, Launcher, Started
from tools.bench.processes import cpu_seconds, resident_mb
from tools.bench.screen import bench_screen
from tools.environment import ROOT
from tools.sample_games import in_a_row

AT_REST = {"home": [], "home_with_music": [], "lines": ["play", "lines"], "gomoku": ["play", "gomoku"]}
STORED_GAMES = 1000
TARGETS = {"window_s": 0.5, "memory_mb": 90, "idle_cpu_percent": 1.0, "cold_first_move_s": 1.0}
MOST_RATIO = 1.1
"""To the other checkout's figures at Home."""

_FIRST_MOVES = 3
_LONGEST_COMPILATION = 300
_SETTLED_SHARE = 0.04
_BOARD_POINT = (500, 472)
"""On the screen, near the middle of the Gomoku board."""
_FILL = "import pathlib, sys; from tools.bench.start import _fill; _fill(pathlib.Path(sys.argv[1]))"

Figures = dict[str, dict[str, float]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--runs", type=at_least(1), default=7, help="starts of each kind to take the median of"
    )
    parser.add_argument(
        "--seconds", type=at_least(1), default=10, help="how long to watch each screen at rest"
    )
    parser.add_argument("--first-move", action="store_true", help="measure only the cold first move")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="measure another checkout too")


def run(args: argparse.Namespace) -> dict[str, object]:
    if not shutil.which("xdotool"):
        sys.exit("This benchmark needs xdotool.")
    if args.against and not (args.against / "game/cli").is_dir():
        sys.exit(f"{args.against} is not a checkout of Quadrille.")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with ExitStack() as stack:
        checkouts = [Path(ROOT), *([args.against.resolve()] if args.against else [])]
        launchers = [Launcher(stack.enter_context(bench_screen()), checkout) for checkout in checkouts]
        if args.first_move:
            timed = (_cold_first_move(launcher, args.runs) for launcher in launchers)
            return dict(zip(("cold_first_move", "cold_first_move_against"), timed, strict=False))
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        ours, *others = _measure(launchers, scratch, args.runs, args.seconds)
        first_move = _cold_first_move(launchers[0], min(args.runs, _FIRST_MOVES))
    worst = {
        "window_s": max(ours["window_s_by_start"].values()),
        "memory_mb": max(ours["memory_mb_by_screen"].values()),
        "idle_cpu_percent": max(v for k, v in ours["idle_cpu_percent_by_screen"].items() if "music" not in k),
        "cold_first_move_s": first_move["slowest_s"],
    }
    return {
        **worst,
        "targets": TARGETS,
        "targets_met": all(worst[name] <= limit for name, limit in TARGETS.items()),
        **ours,
        "cold_first_move": first_move,
        **(_compare(ours, others[0]) if others else {}),
        "window": WINDOW,
        "runs": args.runs,
        "stored_games": STORED_GAMES,
        "load_average": round(os.getloadavg()[0], 2),
    }


def _compare(ours: Figures, other: Figures) -> dict[str, object]:
    ratios = {
        group: {name: round(figure / other[group][name], 2) for name, figure in figures.items()}
        for group, figures in ours.items()
    }
    at_home = [*ratios["window_s_by_start"].values()]
    at_home += [ratios[group]["home"] for group in ("memory_mb_by_screen", "idle_cpu_percent_by_screen")]
    return {"against": other, "ratios": ratios, "home_within_a_tenth": max(at_home) <= MOST_RATIO}


def _measure(launchers: list[Launcher], scratch: Path, runs: int, seconds: int) -> list[Figures]:
    sides = [(launcher, scratch / str(index)) for index, launcher in enumerate(launchers)]
    figures: list[Figures] = [defaultdict(dict) for _ in sides]
    for launcher, folder in sides:  # Each writes its own format, and does what only a first run does.
        subprocess.run([sys.executable, "-c", _FILL, folder / "stored"], cwd=launcher.checkout, check=True)
        with launcher.game(folder / "stored", []) as started:
            _settle([started.pid])
    for name, command in AT_REST.items():
        _progress(f"{name} at rest")
        with ExitStack() as stack:
            data = "new" if "music" in name else "stored"
            pids = [stack.enter_context(one.game(folder / data, command)).pid for one, folder in sides]
            _settle(pids)
            for own, pid, share in zip(figures, pids, _cpu_shares(pids, seconds), strict=True):
                own["idle_cpu_percent_by_screen"][name] = round(100 * share, 3)
                own["memory_mb_by_screen"][name] = resident_mb(pid)
                own["memory_mb_with_worker"][name] = resident_mb(pid, with_worker=True)
    starts: dict[tuple[int, str], list[Started]] = defaultdict(list)
    for number in range(runs):
        _progress(f"start {number + 1} of {runs}")
        for kind, data in (("first_run", f"empty-{number}"), ("stored_data", "stored")):
            for index, (launcher, folder) in enumerate(sides):
                with launcher.game(folder / data, []) as started:
                    starts[index, kind].append(started)
    for (index, kind), timed in starts.items():
        figures[index]["window_s_by_start"][kind] = round(median(one.seconds for one in timed), 3)
        figures[index]["slowest_s_by_start"][kind] = round(max(one.seconds for one in timed), 3)
        figures[index]["cpu_s_by_start"][kind] = round(median(one.cpu_seconds for one in timed), 3)
    return [dict(own) for own in figures]


def _cpu_shares(pids: list[int], seconds: float) -> list[float]:
    """Of a core, with their workers."""
    began, before = time.perf_counter(), list(map(cpu_seconds, pids))
    time.sleep(seconds)
    after, took = list(map(cpu_seconds, pids)), time.perf_counter() - began
    return [(last - first) / took for first, last in zip(before, after, strict=True)]


def _settle(pids: list[int]) -> None:
    """A window counts its stored games and compiles the kernels, and a game loads its computer player."""
    for _ in range(_LONGEST_COMPILATION // 2):
        if max(_cpu_shares(pids, 2)) < _SETTLED_SHARE:
            return
    sys.exit("The game did not come to rest.")


def _cold_first_move(launcher: Launcher, runs: int) -> dict[str, float]:
    waits, memory = [], []
    for number in range(runs):
        _progress(f"cold first move {number + 1} of {runs} in {launcher.checkout}")
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "data")
            with launcher.game(folder, ["play", "gomoku"], {"XDG_CACHE_HOME": scratch}) as started:
                click = ["xdotool", "mousemove", *map(str, _BOARD_POINT), "click", "--delay", "0", "1"]
                clicked = time.perf_counter()
                subprocess.run(click, env=launcher.screen.env, check=True)
                while not _has_reply(folder):
                    if time.perf_counter() > clicked + _LONGEST_COMPILATION:
                        sys.exit("The computer did not answer the first move.")
                    time.sleep(0.01)
                waits.append(time.perf_counter() - clicked)
                memory.append(resident_mb(started.pid, with_worker=True))
    return {
        "median_s": round(median(waits), 3),
        "slowest_s": round(max(waits), 3),
        "memory_mb_of_all_processes": max(memory),
    }


def _has_reply(folder: Path) -> bool:
    library = (folder / "library.sqlite3").as_uri()
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{library}?mode=ro", uri=True)) as database:
        return bool(database.execute("SELECT 1 FROM games WHERE moves = 2").fetchall())
    return False


def _fill(folder: Path) -> None:
    """A regular's folder: many finished games, two to continue, and the music off."""
    finished, going = in_a_row("a1 a2 b1 b2 c1 c2 d1 d2 e1"), in_a_row("a1 a2 b1 b2 c1 c2")
    with closing(Store(folder)) as store:
        store.change(music_on=False)
        for record in [finished] * (STORED_GAMES - 2) + [going, new_record("lines", LinesOptions(), 1)]:
            store.library.save(None, record, replay(record))


def _progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
