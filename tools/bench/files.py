"""Opening large files in the window: a RenjuNet database and a tree of variations, both made up."""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import pygame

from game.core.colour import Colour, Stone
from game.rules.study import Study
from game.storage.formats import sgf_tree
from tools.bench.processes import resident_mb
from tools.driver import Driver, use_no_screen

_PLAYERS = 9000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=170_000, help="in the database")
    parser.add_argument("--moves", type=int, default=40_000, help="in the tree")


def _write_database(path: Path, games: int) -> None:
    random = Random(1)
    points = [f"{column}{row}" for column in "bcdefghijklmn" for row in range(2, 15)]
    with path.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0"?>\n<database><rules><rule id="1" name="RIF"/></rules><players>\n')
        file.writelines(f'<player id="{n}" name="Jüri" surname="Иванов{n}"/>\n' for n in range(_PLAYERS))
        file.write("</players><games>\n")
        for number in range(games):
            black, white = random.sample(range(_PLAYERS), 2)
            file.write(
                f'<game id="{number}" publisher="51" tournament="7" round="3" rule="1" black="{black}" '
                f'white="{white}" bresult="1" btime="12" wtime="30" opening="11" alt="j8,i7" swap="R">\n'
                f"<move>{' '.join(random.sample(points, random.randint(15, 70)))}</move>\n</game>\n"
            )
        file.write("</games></database>\n")


def _write_tree(path: Path, moves: int) -> None:
    random, study = Random(1), Study()
    cells = list(study.options.grid.cells())
    for _ in range(moves // 10):
        node = study.root
        for index, cell in enumerate(random.sample(cells, 10)):
            node = node.play(Stone(cell, Colour(index % 2)))
        node.comment = "黑棋必胜"
    path.write_text(sgf_tree.write(study), "utf-8")


def _timed(game: Driver, event: pygame.Event, done: Callable[[], object]) -> dict[str, object]:
    """In the processor's time, frame by frame."""
    frames, events, peak = list[float](), [event], 0.0
    while events or not done():
        start = time.process_time()
        game.send(*events)
        frames.append(time.process_time() - start)
        events, peak = [], max(peak, resident_mb(os.getpid()))
        if sum(frames) > 60:
            raise TimeoutError(f"still showing {game.texts}")
    return {
        "seconds": round(sum(frames), 2),
        "longest frame, ms": round(1000 * max(frames)),
        "peak memory, MB": peak,
    }


def run(args: argparse.Namespace) -> dict[str, object]:
    use_no_screen()
    with tempfile.TemporaryDirectory() as folder:
        database, tree = Path(folder, "games.rif"), Path(folder, "tree.sgf")
        _write_database(database, args.games)
        _write_tree(tree, args.moves)
        game = Driver(Path(folder, "data"))
        try:
            result: dict[str, object] = {
                "database, MB": database.stat().st_size // 10**6,
                "memory at Home, MB": resident_mb(os.getpid()),
            }
            drop = pygame.Event(pygame.DROPFILE, file=str(database))
            result["list"] = _timed(game, drop, lambda: game.shows("to choose from"))
            game.wait(30, step=0.1)  # The names are gathered meanwhile.
            typed = pygame.Event(pygame.TEXTINPUT, text="juri иванов1")
            result["search"] = _timed(game, typed, lambda: not game.shows(f"{args.games:,} games"))
            game.key("escape")
            home, drop = game.shell.scene, pygame.Event(pygame.DROPFILE, file=str(tree))
            result["tree"] = _timed(game, drop, lambda: game.shell.scene is not home)
            return result
        finally:
            game.close()
