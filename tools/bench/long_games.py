"""How long a long game of Color Lines holds the window: on Open, on Continue and at each move.

The times are the processor's, in the real loop without a screen. Each step has a new process.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game.storage.record_file import write_record
from tools.driver import Driver, use_no_screen
from tools.sample_games import lines

_ROOT = Path(__file__).parents[2]
_TURNS = (2000, 20_000)
_TIMED_MOVES = 20
# This file measures, and the folder that it is run in gives the game.
_RUN = "import runpy, sys; runpy.run_path(sys.argv[1])['measure'](*sys.argv[2:])"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--against", type=Path, metavar="FOLDER", help="another checkout, to measure as well")


def run(args: argparse.Namespace) -> dict[str, object]:
    checkouts = {"this": _ROOT} | ({"other": args.against} if args.against else {})
    result: dict[str, object] = {}
    for turns in _TURNS:
        moves = [move.text for move in lines(turns).moves[-_TIMED_MOVES:]]
        record = lines(turns - _TIMED_MOVES)
        for name, checkout in checkouts.items():
            figures: dict[str, float] = {}
            with tempfile.TemporaryDirectory() as folder:
                write_record(Path(folder, "long.quadrille"), record)
                for step in (["open"], ["continue", *moves]):
                    command = [sys.executable, "-B", "-c", _RUN, __file__, folder, *step]
                    figures |= json.loads(subprocess.check_output(command, cwd=checkout).splitlines()[-1])
            result[f"{name}_{turns}"] = figures
    return result


def measure(folder: str, step: str, *moves: str) -> None:
    use_no_screen()
    with closing(Driver(Path(folder, "data"))) as game:
        game.wait(1)
        if step == "open":
            dropped = pygame.Event(pygame.DROPFILE, file=str(Path(folder, "long.quadrille")))
            frames = [_ms(partial(game.send, dropped))]
        else:
            frames = [_ms(partial(game.click, next(t for t in game.texts if t.startswith("Continue"))))]
        while game.shell.overlays:
            frames.append(_ms(game.send))
        figures = {f"{step}_ms": sum(frames), f"{step}_longest_frame_ms": max(frames)}
        scene: Any = game.shell.scene
        played, drawn = [], []
        for move in moves:
            played.append(_ms(partial(scene.table.submit, move)))
            drawn.append(max(_ms(partial(game.send, dt=0.5)) for _ in range(4)))
        if moves:
            figures |= {"first_move_ms": played[0], "move_and_save_ms": statistics.median(played)}
            figures["frame_after_move_ms"] = statistics.median(drawn)
    print(json.dumps({name: round(value, 1) for name, value in figures.items()}))


def _ms(action: Callable[[], object]) -> float:
    began = time.thread_time()
    action()
    return 1000 * (time.thread_time() - began)
