"""Windows measures a window in points, but the desktop and an input method's place in pixels."""

import pygame
import pytest

from game.ui import window


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")

    def enlarge(desktop, density):
        class Window(pygame.Window):
            def get_surface(self):
                return pygame.Surface([round(length * density) for length in self.size])

        monkeypatch.setattr(pygame, "Window", Window)
        monkeypatch.setattr(pygame.display, "get_driver", lambda: "windows")
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])

    return enlarge


@pytest.mark.parametrize(
    ("desktop", "density", "remembered", "pixels"),
    [
        ((1920, 1080), 1, None, (1280, 800)),
        ((1920, 1080), 1.5, None, (1452, 908)),
        ((1920, 1080), 2, None, (1600, 908)),
        ((1366, 768), 1.5, None, (1200, 645)),
        ((1920, 1080), 1.5, (1280, 800), (1920, 984)),
    ],
)
def test_the_first_window_and_its_title_bar_fit_the_desktop(windows, desktop, density, remembered, pixels):
    windows(desktop, density)
    opened = window.open_window(None, remembered)
    shown = opened.get_surface().size
    opened.destroy()
    assert shown == pixels
