"""Time to the home screen and to the first Gomoku reply, memory, and processor use at rest, under Xvfb.

Everything is measured from outside the game's process, so it needs Linux. A megabyte is 2**20 bytes.
Memory is the window's own process. Processor use includes the worker, once that has loaded the engine.
The first reply is timed with an empty cache, from xdotool's click until the default level's move is saved.
"""

import argparse
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from statistics import median

import numpy as np

from game.rules.catalogue import new_record, replay
from game.rules.lines import LinesOptions
from game.storage.store import Store
from tools.bench.arguments import at_least
from tools.bench.processes import cpu_seconds, family, resident_mb
from tools.bench.screen import bench_screen
from tools.environment import ROOT
from tools.sample_games import in_a_row
from tools.virtual_screen import Screen

WINDOW = "1280x800"
AT_REST = {"home": [], "lines": ["play", "lines"], "gomoku": ["play", "gomoku"]}
STORED_GAMES = 1000
TARGETS = {"window_s": 0.5, "memory_mb": 90, "idle_cpu_percent": 1.0, "cold_first_move_s": 1.0}

_STILL_FOR = 0.7
_GIVE_UP_AFTER = 20.0
_LONGEST_COMPILATION = 300
_BOARD_POINT = (500, 472)
"""On the screen, near the middle of the Gomoku board."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--runs", type=at_least(1), default=5, help="starts of each kind to take the median of"
    )
    parser.add_argument(
        "--seconds", type=at_least(1), default=10, help="how long to watch each screen at rest"
    )
    parser.add_argument("--first-move", action="store_true", help="measure only the cold first move")
    parser.add_argument(
        "--against", type=Path, metavar="CHECKOUT", help="time another checkout's cold first move too"
    )


def run(args: argparse.Namespace) -> dict[str, object]:
    if not shutil.which("xdotool"):
        sys.exit("This benchmark needs xdotool.")
    if args.against and not (args.against / "game/cli").is_dir():
        sys.exit(f"{args.against} is not a checkout of Quadrille.")
    with bench_screen() as screen, tempfile.TemporaryDirectory() as scratch:
        ours = _cold_first_move(screen, Path(ROOT), args.runs)
        result: dict[str, object] = {"cold_first_move": ours}
        if args.against:
            result["cold_first_move_against"] = _cold_first_move(screen, args.against, args.runs)
        if args.first_move:
            return result
        return _measure(screen, Path(scratch), args.runs, args.seconds, ours["slowest_s"]) | result


def _cold_first_move(screen: Screen, checkout: Path, runs: int) -> dict[str, float]:
    waits, memory = [], []
    for number in range(runs):
        _progress(f"cold first move {number + 1} of {runs} in {checkout}")
        with tempfile.TemporaryDirectory() as scratch:
            folder, cache = Path(scratch, "data"), {"XDG_CACHE_HOME": scratch}
            with _game(screen, folder, ["play", "gomoku"], checkout, cache) as (pid, _):
                click = ["xdotool", "mousemove", *map(str, _BOARD_POINT), "click", "--delay", "0", "1"]
                clicked = time.perf_counter()
                subprocess.run(click, env=screen.env, check=True)
                while not _has_reply(folder):
                    if time.perf_counter() > clicked + _LONGEST_COMPILATION:
                        sys.exit("The computer did not answer the first move.")
                    time.sleep(0.01)
                waits.append(time.perf_counter() - clicked)
                memory.append(resident_mb(pid, with_worker=True))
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


def _measure(screen: Screen, scratch: Path, runs: int, seconds: int, first_move: float) -> dict[str, object]:
    stored = scratch / "stored"
    _fill(stored)
    times: dict[str, list[float]] = {"first_run": [], "stored_data": []}
    memory, with_worker, cpu = {}, {}, {}
    for number in range(runs):
        _progress(f"start {number + 1} of {runs}")
        with _game(screen, scratch / f"empty-{number}", []) as (pid, drawn_after):
            times["first_run"].append(drawn_after)
            memory["home_with_music"] = resident_mb(pid)
        with _game(screen, stored, []) as (_, drawn_after):
            times["stored_data"].append(drawn_after)
    for name, command in AT_REST.items():
        _progress(f"{name} at rest")
        with _game(screen, stored, command) as (pid, _):
            _wait_for_engine(pid)
            began, used = time.perf_counter(), cpu_seconds(pid)
            time.sleep(seconds)
            cpu[name] = round(100 * (cpu_seconds(pid) - used) / (time.perf_counter() - began), 2)
            memory[name], with_worker[name] = resident_mb(pid), resident_mb(pid, with_worker=True)
    starts = {kind: round(median(values), 3) for kind, values in times.items()}
    worst = {
        "window_s": max(starts.values()),
        "memory_mb": max(memory.values()),
        "idle_cpu_percent": max(cpu.values()),
        "cold_first_move_s": first_move,
    }
    return {
        **worst,
        "targets": TARGETS,
        "targets_met": all(worst[name] <= limit for name, limit in TARGETS.items()),
        "window_s_by_start": starts,
        "slowest_start_s": round(max(map(max, times.values())), 3),
        "memory_mb_by_screen": memory,
        "memory_mb_with_worker": with_worker,
        "idle_cpu_percent_by_screen": cpu,
        "window": WINDOW,
        "runs": runs,
        "stored_games": STORED_GAMES,
    }


def _fill(folder: Path) -> None:
    """A regular's folder: many finished games, two to continue, and the music off."""
    finished, going = in_a_row("a1 a2 b1 b2 c1 c2 d1 d2 e1"), in_a_row("a1 a2 b1 b2 c1 c2")
    with closing(Store(folder)) as store:
        store.change(music_on=False)
        for record in [finished] * (STORED_GAMES - 2) + [going, new_record("lines", LinesOptions(), 1)]:
            store.library.save(None, record, replay(record))


@contextmanager
def _game(
    screen: Screen,
    folder: Path,
    command: list[str],
    checkout: Path | None = None,
    env: dict[str, str] | None = None,
) -> Iterator[tuple[int, float]]:
    """A running game, drawn and still: its process id, and the seconds that it took to draw."""
    deadline = time.perf_counter() + _GIVE_UP_AFTER
    while screen.pixels[::12, ::12].any() and time.perf_counter() < deadline:
        time.sleep(0.02)  # The last window is still closing.
    # The Python that a player would type, so that the hand-over to .venv is timed too.
    python = getattr(sys, "_base_executable", sys.executable)
    program = [sys.executable, "-m", "game"] if checkout else [python, str(Path(ROOT, "main.py"))]
    line = [*program, *command, "--window", WINDOW, "--data-dir", str(folder)]
    began = time.perf_counter()
    with subprocess.Popen(line, env=screen.env | (env or {}), cwd=checkout, stdout=sys.stderr) as game:
        try:
            yield game.pid, _drawn_at(screen, game) - began
            if game.poll() is not None or (folder / "errors.log").exists():
                sys.exit("The game failed while it was being measured.")
        finally:
            game.terminate()
            with suppress(subprocess.TimeoutExpired):
                game.wait(5)
            game.kill()


def _drawn_at(screen: Screen, game: subprocess.Popen[bytes]) -> float:
    """When the screen first looked as it does once settled. A blank or fading window does not count."""
    deadline = time.perf_counter() + _GIVE_UP_AFTER
    frames = [(time.perf_counter(), screen.pixels[::12, ::12].copy())]
    while (now := time.perf_counter()) < deadline and game.poll() is None:
        changed_at, last = frames[-1]
        frame = screen.pixels[::12, ::12].copy()
        if not np.array_equal(frame, last):
            frames.append((time.perf_counter(), frame))
        elif now - changed_at > _STILL_FOR and len(np.unique(last.reshape(-1, 3), axis=0)) > 20:
            window, settled = last.any(axis=2), last.astype(int)
            return next(
                when
                for when, seen in frames
                if (abs(seen - settled).max(axis=2) <= 12)[window].mean() >= 0.98
            )
        time.sleep(0.005)
    sys.exit("The game drew no still picture." if game.poll() is None else "The game ended before it drew.")


def _wait_for_engine(pid: int) -> None:
    """The first start compiles it in the background, and a game against a strong level loads it."""
    for _ in range(_LONGEST_COMPILATION):
        used = cpu_seconds(pid)
        time.sleep(1)
        if len(family(pid)) == 1 or cpu_seconds(pid) - used < 0.1:
            return


def _progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
