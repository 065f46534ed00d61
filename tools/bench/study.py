"""Time to open a large tree on the study board, to step through it, to change it and to save it.

Runs the real loop in a real window under Xvfb, with the engine analysing beside it. Each step has its wall
time and the window's processor time. Without a file, the tree is 40,000 random moves.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, cast

from game.core.colour import Colour, Stone
from game.rules.study import Study
from game.scenes.exchange.opening import open_file
from game.storage.formats import sgf_tree
from tools.bench.screen import bench_screen
from tools.driver import Driver

if TYPE_CHECKING:  # Opening the file imports it, as it does for a player.
    from game.scenes.games.in_a_row.study.scene import StudyScene

_MOVES, _LINE = 40_000, 20
_EDITS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="SGF or RenLib, with variations")


def run(args: argparse.Namespace) -> dict[str, object]:
    result: dict[str, object] = {}
    with bench_screen(1280, 800):
        for path in args.files or [None]:
            with tempfile.TemporaryDirectory() as folder, closing(Driver(Path(folder))) as game:
                game.shell.change(music_on=False)
                file = path or _random_tree(Path(folder, "random.sgf"))
                result[file.name] = _measure(game, file)
    return result


def _random_tree(path: Path) -> Path:
    study, rng = Study(), random.Random(0)
    cells, lines = list(study.options.grid.cells()), [[study.root]]
    for _ in range(_MOVES * 2 // _LINE):
        line = rng.choice(lines)[: rng.randrange(1, _LINE + 1)]
        free = sorted(set(cells) - {node.stone.cell for node in line if node.stone})
        for cell in rng.sample(free, _LINE + 1 - len(line)):
            line.append(line[-1].play(Stone(cell, Colour(1 - len(line) % 2))))
        lines.append(line)
    path.write_text(sgf_tree.write(study), "utf-8")
    return path


def _timed(*actions: Callable[[], object]) -> dict[str, float]:
    spans = []
    for action in actions:
        began, used = time.perf_counter(), time.process_time()
        action()
        spans.append((time.perf_counter() - began, time.process_time() - used))
    wall, processor = ([round(1000 * span, 1) for span in kind] for kind in zip(*spans, strict=True))
    slowest = {"slowest_ms": max(wall), "slowest_cpu_ms": max(processor)} if len(spans) > 1 else {}
    return {"ms": median(wall), "cpu_ms": median(processor)} | slowest


def _measure(game: Driver, path: Path) -> dict[str, object]:
    def open_it() -> None:
        open_file(game.shell, path, "renju")
        while not game.ui.regions.find("tree"):
            game.send()

    game.wait(1)
    steps: dict[str, object] = {"open": _timed(open_it)}
    scene = cast("StudyScene", game.shell.scene)
    editor = scene.desk.editor
    steps["moves"] = sum(node.stone is not None for node in editor.study.root.walk())
    game.until(lambda: scene.desk.analysis.lines, patience=600)
    game.wait(10, step=5)
    keys = ["right"] * 6 + ["down", "right", "right", "down", "left"] * 10
    steps["step"] = _timed(*(partial(game.key, key) for key in keys))

    def play() -> None:
        game.click(scene.place.centre(next(cell for cell in editor.view.free if not editor.child_at(cell))))

    game.key("home", "right", "right")
    steps["edit"] = _timed(*[play] * _EDITS)
    steps["save_in_the_pause"] = _timed(partial(game.send, dt=2))
    steps["saved_moves"] = game.shell.store.library.studies.entries()[0].moves
    return steps
