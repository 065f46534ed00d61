"""The real program in a real window, clicked with xdotool."""

import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
import pytest

from game.storage.store import Store
from tools.virtual_screen import virtual_screen

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


@pytest.fixture(scope="module")
def screen():
    with virtual_screen(1280, 800) as screen:
        yield screen


def wait_for(done):
    deadline = time.monotonic() + 40
    while not done():
        assert time.monotonic() < deadline
        time.sleep(0.03)


@contextmanager
def running(screen, folder, *arguments, **env):
    def xdotool(*words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=screen.env, check=True, capture_output=True, timeout=40).stdout

    wait_for(lambda: not screen.pixels[20, 600].any())
    command = [sys.executable, "-m", "game", "--data-dir", folder, "--window", "1280x800", "--lang", "en"]
    with subprocess.Popen([*command, *arguments], env=screen.env | env, stderr=subprocess.PIPE) as game:
        try:
            wait_for(lambda: screen.pixels[20, 600].any())
            xdotool("windowfocus", xdotool("search", "--onlyvisible", "--pid", game.pid).split()[-1].decode())
            yield xdotool
        finally:
            game.kill()
        assert b"Traceback" not in game.stderr.read()


def test_a_killed_game_continues_from_its_last_move_without_a_sound_device(screen, tmp_path):
    store = Store(tmp_path)
    store.change(setups={"gomoku": {"opponent": "person"}})
    store.close()

    def stones_are_drawn():
        return screen.pixels[427, 411].max() < 90 and screen.pixels[728, 110].min() > 180

    with running(screen, tmp_path, "play", "gomoku", SDL_AUDIODRIVER="none such") as xdotool:
        xdotool("mousemove", 420, 422, "click", 1, "mousemove", 119, 723, "click", 1, "mousemove", 5, 795)
        wait_for(stones_are_drawn)
    with running(screen, tmp_path) as xdotool:
        assert not stones_are_drawn()
        assert xdotool("search", "--class", "^Quadrille$")  # As the menu entry names it.
        xdotool("mousemove", 460, 684, "click", 1)  # Continue, on Gomoku's card.
        wait_for(stones_are_drawn)


def test_music_plays_at_the_start_and_m_silences_it(screen, tmp_path):
    tape = tmp_path / "sound.raw"

    def loudness():
        data = tape.read_bytes() if tape.exists() else b""
        samples = np.frombuffer(data[: len(data) // 4 * 4][-88_200:], np.int16)
        return np.abs(samples.astype(int)).max(initial=0)

    with running(screen, tmp_path, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(tape)) as xdotool:
        wait_for(lambda: loudness() > 1500)
        xdotool("key", "m")
        wait_for(lambda: loudness() == 0)
        xdotool("key", "m")
        wait_for(lambda: loudness() > 1500)
