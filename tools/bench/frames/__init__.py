"""Frame times of every screen in each theme, through the real loop in a real window under Xvfb.

A screen's frames are all that are drawn on the tour's way to it in each theme, with first frames, fades and
moves, and those of a pointer that then sweeps the window. `p99_ms` is the worst screen's 99th percentile.
"""

import argparse
import json
import math
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any

from game.cli.arguments import window_size
from game.ui import theme
from tools.bench.screen import bench_screen
from tools.environment import ROOT
from tools.screens import TOURS

_TOURS = [*TOURS, "moves"]
_LANGUAGES = dict(zip(theme.NAMES, cycle(("en", "zh", "ru"))))
"""The language that each theme is measured in."""

Figures = dict[str, float]
Stop = dict[str, Any]
"""A line from `timer`."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--window", type=window_size, default=(1920, 1080), metavar="WxH")
    parser.add_argument("--frames", type=int, default=200, help="of the sweep, shared among the themes")
    parser.add_argument("--tour", nargs="+", choices=_TOURS, default=_TOURS)
    parser.add_argument("--theme", nargs="+", choices=theme.NAMES, default=theme.NAMES)
    parser.add_argument(
        "--clock",
        choices=("wall", "cpu"),
        default="wall",
        help="cpu is the window's own processor time: steadier on a busy machine, but without the X server's",
    )
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="measure another checkout too")


def percentile(times: Sequence[float], share: float) -> float:
    """By nearest rank."""
    return sorted(times)[math.ceil(share * len(times)) - 1] if times else 0


def screen_figures(stops: list[Stop]) -> Figures:
    """Of one screen, from its stop in each theme."""
    way, sweep, firsts = ([ms for stop in stops for ms in stop[part]] for part in ("way", "sweep", "firsts"))
    times = way + sweep
    figures = {
        "frames": len(times),
        "median_ms": percentile(times, 0.5),
        "p99_ms": percentile(times, 0.99),
        "sweep_p99_ms": percentile(sweep, 0.99),
        "first_ms": max(firsts, default=0),
        "slowest_ms": percentile(times, 1),
        "whole_ms": max(stop["whole"] for stop in stops),
    }
    return {name: round(value, 2) for name, value in figures.items()}


def summary(screens: dict[str, Figures]) -> dict[str, Any]:
    """Each figure is that of the screen where it is worst, except the median."""
    result: dict[str, Any] = {"screens": len(screens)}
    if screens:
        result["median_ms"] = round(median(screen["median_ms"] for screen in screens.values()), 2)
        for figure in ("p99", "sweep_p99", "first", "slowest", "whole"):
            value, name = max((screen[f"{figure}_ms"], name) for name, screen in screens.items())
            result |= {f"{figure}_ms": value, f"{figure}_at": name}
    return result


def _stops(checkout: Path, plan: dict[str, Any]) -> Iterator[Stop]:
    """From a new process, so that nothing is left over from another theme."""
    command = [sys.executable, str(Path(__file__).with_name("timer.py")), json.dumps(plan)]
    env = os.environ | {"PYTHONPATH": str(checkout.resolve()), "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    with subprocess.Popen(command, cwd=checkout, env=env, stdout=subprocess.PIPE, text=True) as timer:
        assert timer.stdout
        yield from map(json.loads, timer.stdout)
    if timer.returncode:
        sys.exit(f"The tours of {checkout} could not be taken.")


def _measure(checkout: Path, args: argparse.Namespace) -> dict[str, Any]:
    """A checkout without themes takes as many passes, in the same languages."""
    passes: dict[str, list[Stop]] = {}
    failed, share = [], math.ceil(args.frames / len(args.theme))
    for index, name in enumerate(args.theme):
        plan = {
            "window": args.window,
            "clock": args.clock,
            "tours": args.tour,
            "sweep": (index * share, (index + 1) * share),
            "language": _LANGUAGES[name],
            "settings": {"theme": name} if (checkout / "assets/themes").is_dir() else {},
        }
        for stop in _stops(checkout, plan):
            if "failed" in stop:
                failed.append(f"{stop['failed']} ({_LANGUAGES[name]})")
            else:
                passes.setdefault(stop["stop"], []).append(stop)
    screens = {name: screen_figures(stops) for name, stops in passes.items()}
    for name, figures in screens.items():
        print(checkout.name, name, figures, file=sys.stderr)
    return summary(screens) | {"failed_tours": failed}


def run(args: argparse.Namespace) -> dict[str, object]:
    if args.against and not (args.against / "tools/screens").is_dir():
        sys.exit(f"{args.against} is not a checkout of Quadrille.")
    with bench_screen(*args.window):
        result = {"window": "{}x{}".format(*args.window), "clock": args.clock} | _measure(Path(ROOT), args)
        if args.against:
            result["against"] = other = _measure(args.against, args)
            if other["screens"] and result["screens"]:
                result["p99_ratio"] = round(result["p99_ms"] / other["p99_ms"], 2)
    return result
