"""Time to the home screen, memory, and processor use at rest, of the real window under Xvfb.

Everything is measured from outside the game's process, so it needs Linux. A megabyte is 2**20 bytes.
Memory is the window's own process. Processor use includes the worker, once that has loaded the engine.
"""

import argparse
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
TARGETS = {"window_s": 0.5, "memory_mb": 90, "idle_cpu_percent": 1.0}

_STILL_FOR = 0.7
_GIVE_UP_AFTER = 20.0
_LONGEST_COMPILATION = 90


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--runs", type=at_least(1), default=5, help="starts of each kind to take the median of"
    )
    parser.add_argument(
        "--seconds", type=at_least(1), default=10, help="how long to watch each screen at rest"
    )


def run(args: argparse.Namespace) -> dict[str, object]:
    with bench_screen() as screen, tempfile.TemporaryDirectory() as scratch:
        return _measure(screen, Path(scratch), args.runs, args.seconds)


def _measure(screen: Screen, scratch: Path, runs: int, seconds: int) -> dict[str, object]:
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
def _game(screen: Screen, folder: Path, command: list[str]) -> Iterator[tuple[int, float]]:
    """A running game, drawn and still: its process id, and the seconds that it took to draw."""
    deadline = time.perf_counter() + _GIVE_UP_AFTER
    while screen.pixels[::12, ::12].any() and time.perf_counter() < deadline:
        time.sleep(0.02)  # The last window is still closing.
    # The Python that a player would type, so that the hand-over to .venv is timed too.
    python = getattr(sys, "_base_executable", sys.executable)
    line = [python, str(Path(ROOT, "main.py")), *command, "--window", WINDOW, "--data-dir", str(folder)]
    began = time.perf_counter()
    with subprocess.Popen(line, env=screen.env, stdout=sys.stderr) as game:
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
    """A game against the computer loads it in the background, and compiles it the first time."""
    for _ in range(_LONGEST_COMPILATION):
        used = cpu_seconds(pid)
        time.sleep(1)
        if len(family(pid)) == 1 or cpu_seconds(pid) - used < 0.1:
            return


def _progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
