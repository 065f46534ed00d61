"""The window's memory over many games and many resizes, in a real window under Xvfb.

The games go round the four classics. Each is played at random to its end, through its own screen. The growth
is that of the second half of each run, when the caches have filled. It needs Linux.
"""

import argparse
import os
import tempfile
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any

from game.core.rng import Rng
from game.rules.catalogue import rules_for
from game.scenes.play.game_scene import GameScene
from tools.bench.arguments import at_least
from tools.bench.processes import resident_mb
from tools.bench.screen import bench_screen
from tools.driver import Driver

_WINDOW, _LARGEST = (1280, 800), (1920, 1080)
_TWO = {"opponent": "person"}
_GAMES: dict[str, dict[str, Any]] = {"lines": {}, "gomoku": _TWO, "sea-battle": _TWO, "tic-tac-toe": _TWO}
_MOVES_A_FRAME = 6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=at_least(4), default=200)
    parser.add_argument("--resizes", type=at_least(4), default=200)


def _play(game: Driver, name: str, chance: Rng) -> None:
    game.start(name, **_GAMES[name])
    scene = game.shell.scene
    assert isinstance(scene, GameScene)
    while not scene.snapshot.outcome:
        scene.table.submit(rules_for(name).random_move(scene.view, scene.snapshot.seat or 0, chance))
        scene.catch_up()
        if scene.snapshot.revision % _MOVES_A_FRAME == 0:
            game.send()
    game.wait(2, step=0.25)


def _follow(step: Callable[[], None], count: int) -> dict[str, float]:
    """The median of each quarter, which one large picture cannot sway."""
    sizes = []
    for _ in range(count):
        step()
        sizes.append(resident_mb(os.getpid()))
    quarter = len(sizes) // 4
    medians = [round(median(sizes[index * quarter : (index + 1) * quarter]), 1) for index in range(4)]
    figures = {f"quarter_{index + 1}_mb": size for index, size in enumerate(medians)}
    return figures | {"growth_mb": round(medians[3] - medians[1], 1), "peak_mb": round(max(sizes), 1)}


def run(args: argparse.Namespace) -> dict[str, object]:
    chance, names = Rng(1), cycle(_GAMES)
    with bench_screen(*_LARGEST), tempfile.TemporaryDirectory() as folder:
        game = Driver(Path(folder), _WINDOW)

        def resize() -> None:
            game.resize((chance.choice(range(800, _LARGEST[0])), chance.choice(range(560, _LARGEST[1]))))
            game.send()

        games = _follow(lambda: _play(game, next(names), chance), args.games)
        resizes = _follow(resize, args.resizes)
        game.close()
    return {"growth_mb": max(games["growth_mb"], resizes["growth_mb"]), "games": games, "resizes": resizes}
