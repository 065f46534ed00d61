"""Takes a checkout's tours at 60 frames a second, and prints each stop's frame times as a line of JSON.

It is run by its path, in the checkout that it measures, so it may use only what release 1 has too.
"""

import gc
import json
import math
import multiprocessing
import random
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

import pygame
from pygame.event import Event

from game.ui.cache import PICTURES
from tools.driver import Driver
from tools.screens import TOURS
from tools.screens.lines import building_move

_FRAME = 1 / 60
_CLOCKS = {"wall": time.perf_counter, "cpu": time.thread_time}
_GOMOKU = "h8 h9 i7 g9 i9 g7 i8 i10 g8 f8 j8 a1 k8"


class TimedDriver(Driver):
    """Where a tour leaps ahead in time, it plays every frame between. It times those that draw."""

    def __init__(
        self, folder: Path, size: tuple[int, int], language: str, clock: Callable[[], float]
    ) -> None:
        self._clock, self._drew = clock, False
        self._times: list[float] = []
        self._firsts: list[float] = []
        super().__init__(folder, size, language)
        PICTURES.clock = clock
        self.ui.audio.open()
        end_frame = self.ui.end_frame

        def note_drawing() -> None:
            self._drew = True
            end_frame()

        self.ui.end_frame = note_drawing  # type: ignore[method-assign]
        self._shown = self._top()

    def _top(self) -> object:
        return [self.shell.scene, *self.shell.overlays][-1]

    def send(self, *events: Event, dt: float = _FRAME) -> None:
        frames = max(1, round(dt / _FRAME))
        for frame in range(frames):
            self._drew, began = False, self._clock()
            self.app.step(() if frame else events, dt / frames)
            if self._drew:
                self._times.append((self._clock() - began) * 1000)
                if self._shown is not self._top():
                    self._shown = self._top()
                    self._firsts.append(self._times[-1])

    def until(self, done: Callable[[], object], patience: float = 60) -> None:
        """Beside another process it keeps the real pace, or the wait would add thousands of easy frames."""
        deadline, clock = time.monotonic() + 3 * patience, pygame.Clock()
        while not done():
            if time.monotonic() > deadline:
                raise TimeoutError(f"still showing {self.texts}")
            if not self._drew or multiprocessing.active_children():
                clock.tick(1 / _FRAME)
            self.send()

    def take_times(self) -> tuple[list[float], list[float]]:
        """Those since the last call, and among them the first frames of screens and dialogs."""
        taken, self._times, self._firsts = (self._times, self._firsts), [], []
        return taken


def moves(game: Driver) -> Iterator[str]:
    """The other tours make most moves in one leap. Here each is clicked, and plays out."""
    game.start("lines")
    scene: Any = game.shell.scene
    while not scene.view.score and not scene.snapshot.outcome:
        for cell in building_move(scene.view.board):
            game.click(scene.place.centre(cell))
            game.wait(0.4)
    yield "lines-moves"
    game.start("gomoku", opponent="person")
    scene = game.shell.scene
    for name in _GOMOKU.split():
        game.click(scene.place.centre(scene.place.grid.parse(name)))
        game.wait(0.4)
    yield "gomoku-moves"


def _measure(game: TimedDriver, frames: range) -> dict[str, object]:
    way, firsts = game.take_times()
    (width, height), pointer = game.ui.surface.size, game.ui.regions.pointer
    for frame in frames:
        place = width * (0.5 + 0.45 * math.sin(frame / 19)), height * (0.55 + 0.4 * math.sin(frame / 7))
        game.send(Event(pygame.MOUSEMOTION, pos=place))
    sweep, late_firsts = game.take_times()
    for _ in range(3):
        game.send(Event(pygame.WINDOWEXPOSED))
    whole, _firsts = game.take_times()
    game.hover(pointer or (0, 0))
    return {"way": way, "sweep": sweep, "firsts": firsts + late_firsts, "whole": median(whole)}


def _take(tour: Callable[[Driver], Iterator[str]], plan: dict[str, Any]) -> None:
    random.seed(1)
    with tempfile.TemporaryDirectory(prefix="quadrille-tour-") as folder:
        game = TimedDriver(Path(folder), tuple(plan["window"]), plan["language"], _CLOCKS[plan["clock"]])
        try:
            game.shell.change(folder=folder, language=plan["language"], **plan["settings"])
            game.send()
            game.take_times()  # The window's opening is measured by `start`.
            gc.unfreeze()
            gc.collect()  # The tours before this one have left their windows behind.
            gc.freeze()  # As `App.run` does.
            for stop in tour(game):
                print(json.dumps({"stop": stop} | _measure(game, range(*plan["sweep"]))), flush=True)
        finally:
            game.close()


def main(plan: dict[str, Any]) -> None:
    for name, tour in (TOURS | {"moves": moves}).items():
        if name in plan["tours"]:
            try:
                _take(tour, plan)
            except Exception:
                traceback.print_exc()
                print(json.dumps({"failed": name}), flush=True)


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
