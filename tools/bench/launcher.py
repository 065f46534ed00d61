"""Starts a checkout's real window on a virtual screen, and sees from outside when it is drawn."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tools.bench.processes import own_cpu_seconds
from tools.environment import ROOT
from tools.virtual_screen import Screen

WINDOW = "1280x800"

_STILL_FOR = 0.7
_GIVE_UP_AFTER = 30.0
_HAND_OVER = "import os, sys; os.execv(sys.argv[1], sys.argv[1:])"
"""As main.py does to .venv. Another checkout's own main.py would install one."""


class Started(NamedTuple):
    pid: int
    seconds: float
    cpu_seconds: float
    """The processor time of those seconds, which a busy machine changes far less."""


class Launcher(NamedTuple):
    screen: Screen
    checkout: Path

    @contextmanager
    def game(self, folder: Path, command: list[str], env: dict[str, str] | None = None) -> Iterator[Started]:
        """A running game, drawn and still."""
        deadline = time.perf_counter() + _GIVE_UP_AFTER
        while self.screen.pixels[::12, ::12].any() and time.perf_counter() < deadline:
            time.sleep(0.02)  # The last window is still closing.
        # The Python that a player would type, so that the hand-over to .venv is timed too.
        python = getattr(sys, "_base_executable", sys.executable)
        program = (
            ["main.py"] if self.checkout == Path(ROOT) else ["-c", _HAND_OVER, sys.executable, "-m", "game"]
        )
        options = ["--window", WINDOW, "--data-dir", str(folder), "--host", "127.0.0.1", "--no-discovery"]
        began = time.perf_counter()
        with subprocess.Popen(
            [python, *program, *command, *options],
            env=self.screen.env | (env or {}),
            cwd=self.checkout,
            stdout=sys.stderr,
        ) as game:
            try:
                drawn_at, used = self._drawn(game)
                yield Started(game.pid, drawn_at - began, used)
                if game.poll() is not None or (folder / "errors.log").exists():
                    sys.exit("The game failed while it was being measured.")
            finally:
                game.terminate()
                with suppress(subprocess.TimeoutExpired):
                    game.wait(5)
                game.kill()

    def _drawn(self, game: subprocess.Popen[bytes]) -> tuple[float, float]:
        """When the screen first looked as it does once settled, and the game's processor time by then.

        A blank or fading window does not count.
        """
        deadline, pixels = time.perf_counter() + _GIVE_UP_AFTER, self.screen.pixels[::12, ::12]
        frames = [(time.perf_counter(), 0.0, pixels.copy())]
        while (now := time.perf_counter()) < deadline and game.poll() is None:
            changed_at, _, last = frames[-1]
            if not np.array_equal(frame := pixels.copy(), last):
                frames.append((time.perf_counter(), own_cpu_seconds(game.pid), frame))
            elif now - changed_at > _STILL_FOR and len(np.unique(last.reshape(-1, 3), axis=0)) > 20:
                window, settled = last.any(axis=2), last.astype(int)
                return next(
                    (when, used)
                    for when, used, seen in frames
                    if (abs(seen - settled).max(axis=2) <= 12)[window].mean() >= 0.98
                )
            time.sleep(0.005)
        sys.exit(
            "The game drew no still picture." if game.poll() is None else "The game ended before it drew."
        )
