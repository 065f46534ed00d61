"""Frame times of every screen at its busiest, through the real loop in a real window under Xvfb.

Each stop of each tour is played on for a number of frames, every one of them drawn and shown.
"""

import argparse
import math
import os
import sys
import time

import pygame

from game.cli import window_size
from tools.driver import Driver
from tools.screens import TOURS
from tools.screens.visit import visit
from tools.virtual_screen import NoScreen, virtual_screen


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--window", type=window_size, default=(1920, 1080), metavar="WxH")
    parser.add_argument("--frames", type=int, default=120, help="frames at each stop")
    parser.add_argument("--tour", nargs="+", choices=TOURS, default=TOURS)


def _frame_ms(game: Driver) -> float:
    game.ui.redraw()
    began = time.perf_counter()
    game.send()
    return (time.perf_counter() - began) * 1000


def run(args: argparse.Namespace) -> dict[str, object]:
    scenes = {}
    try:
        with virtual_screen(*args.window) as screen:
            os.environ.update(screen.env)
            for tour in args.tour:
                for stop, game in visit(tour, args.window, ["en"]):
                    times = sorted(_frame_ms(game) for _ in range(max(1, args.frames)))
                    ranks = {"median_ms": 0.5, "p99_ms": 0.99, "slowest_ms": 1}
                    scenes[stop] = {
                        name: round(times[math.ceil(q * len(times)) - 1], 2) for name, q in ranks.items()
                    }
                    print(stop, scenes[stop], file=sys.stderr)
            pygame.display.quit()  # Before its screen goes.
    except NoScreen as error:
        sys.exit(f"This benchmark needs a virtual screen: {error}.")
    worst = max(scenes, key=lambda name: scenes[name]["p99_ms"])
    return {
        "p99_ms": scenes[worst]["p99_ms"],
        "worst": worst,
        "window": "{}x{}".format(*args.window),
        "scenes": scenes,
    }
