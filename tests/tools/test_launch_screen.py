import shutil
import subprocess
import sys
import time

import pytest

from tools.virtual_screen import virtual_screen

ORANGE_WINDOW = """
import pygame, time
window = pygame.Window(size=(40, 20), position=(10, 30))
while True:
    pygame.event.pump()
    window.get_surface().fill((250, 120, 10))
    window.flip()
    time.sleep(0.02)
"""


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="Xvfb is not installed")
def test_the_virtual_screen_shows_what_a_window_draws():
    with virtual_screen(160, 120) as screen:
        assert screen.pixels.shape == (120, 160, 3)
        env = screen.env | {"SDL_FRAMEBUFFER_ACCELERATION": "0"}
        with subprocess.Popen([sys.executable, "-c", ORANGE_WINDOW], env=env) as window:
            deadline = time.monotonic() + 30
            while not screen.pixels[49, 49].any() and time.monotonic() < deadline:
                time.sleep(0.02)
            seen = screen.pixels.copy()
            window.kill()
    assert seen[30, 10].tolist() == seen[49, 49].tolist() == [250, 120, 10]
    assert not seen[50:].any()
