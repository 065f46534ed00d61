"""A private X display, for the benchmarks and tests that drive the real window."""

import os
import select
import shutil
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


class NoScreen(RuntimeError):
    """Xvfb is not installed, or did not start."""


@dataclass(frozen=True)
class Screen:
    display: str
    pixels: NDArray[np.uint8]
    """What is on the screen, live: rows, then columns, then red, green and blue. Copy it to keep it."""

    @property
    def env(self) -> dict[str, str]:
        """This process's environment, pointed at the screen and at a silent sound device."""
        return os.environ | {"DISPLAY": self.display, "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}


@contextmanager
def virtual_screen(width: int = 1440, height: int = 900) -> Iterator[Screen]:
    """Run Xvfb on a free display. Raises `NoScreen`."""
    if not shutil.which("Xvfb"):
        raise NoScreen("Xvfb is not installed (on Debian and Ubuntu, its package is xvfb)")
    with tempfile.TemporaryDirectory(prefix="quadrille-screen-") as folder:
        log = Path(folder, "log")
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24", "-fbdir", folder]
        command += ["-nolisten", "tcp", "-nocursor", "-noreset"]
        with (
            log.open("wb") as errors,
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors) as xvfb,
        ):
            try:
                assert xvfb.stdout
                ready, _, _ = select.select([xvfb.stdout], [], [], 30)
                if not ready or not (number := xvfb.stdout.readline().decode().strip()):
                    raise NoScreen(f"Xvfb did not start: {log.read_text(errors='replace').strip()}")
                yield Screen(f":{number}", _map_pixels(Path(folder, "Xvfb_screen0")))
            finally:
                xvfb.terminate()


def _map_pixels(dump: Path) -> NDArray[np.uint8]:
    """Xvfb keeps its screen in an XWD file: a header, a colour table, then four bytes a pixel."""
    with dump.open("rb") as file:
        header = struct.unpack(">25I", file.read(100))
    size, width, height, big_endian, colours = (header[field] for field in (0, 4, 5, 7, 19))
    raw = np.memmap(dump, np.uint8, "r", offset=size + 12 * colours, shape=(height, width, 4))
    return np.asarray(raw[:, :, 1:] if big_endian else raw[:, :, 2::-1])
