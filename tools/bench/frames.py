"""Frame times of every screen at its busiest, through the real loop in a real window under Xvfb.

Each stop of each tour is played on for a number of frames while the pointer sweeps the window. Every frame
is drawn and shown. `whole_ms` is a frame that repaints every pixel, as those of a change of screen do.
"""

import argparse
import gc
import math
import sys
import time
from statistics import median

import pygame

from game.cli.arguments import window_size
from game.ui import theme
from tools.bench.screen import bench_screen
from tools.driver import Driver
from tools.screens import TOURS
from tools.screens.visit import visit


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--window", type=window_size, default=(1920, 1080), metavar="WxH")
    parser.add_argument("--frames", type=int, default=200, help="frames at each stop")
    parser.add_argument("--tour", nargs="+", choices=TOURS, default=TOURS)
    parser.add_argument("--theme", choices=theme.NAMES, default=theme.NAMES[0])


def _frame_ms(game: Driver, *events: pygame.Event) -> float:
    began = time.perf_counter()
    game.send(*events)
    return (time.perf_counter() - began) * 1000


def _measure(game: Driver, frames: int) -> dict[str, float]:
    (width, height), pointer = game.ui.surface.size, game.ui.regions.pointer
    places = [
        (width * (0.5 + 0.45 * math.sin(frame / 19)), height * (0.55 + 0.4 * math.sin(frame / 7)))
        for frame in range(max(1, frames))
    ]
    gc.collect()  # The tours before this one have left their windows behind.
    times = sorted(_frame_ms(game, pygame.Event(pygame.MOUSEMOTION, pos=place)) for place in places)
    ranks = {"median_ms": 0.5, "p99_ms": 0.99, "slowest_ms": 1}
    figures = {name: times[math.ceil(share * len(times)) - 1] for name, share in ranks.items()}
    figures["whole_ms"] = median(_frame_ms(game, pygame.Event(pygame.WINDOWEXPOSED)) for _ in range(5))
    game.hover(pointer or (0, 0))
    return {name: round(value, 2) for name, value in figures.items()}


def run(args: argparse.Namespace) -> dict[str, object]:
    scenes = {}
    with bench_screen(*args.window):
        for tour in args.tour:
            for stop, game in visit(tour, args.window, {"en": args.theme}):
                scenes[stop] = _measure(game, args.frames)
                print(stop, scenes[stop], file=sys.stderr)
    worst = max(scenes, key=lambda name: scenes[name]["p99_ms"])
    return {
        "p99_ms": scenes[worst]["p99_ms"],
        "worst": worst,
        "whole_ms": max(scene["whole_ms"] for scene in scenes.values()),
        "window": "{}x{}".format(*args.window),
        "scenes": scenes,
    }
