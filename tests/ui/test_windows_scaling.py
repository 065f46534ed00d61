"""Windows measures a window in points, but the desktop and an input method's place in pixels."""

import pygame
import pytest
from pygame.event import Event

from game.scenes.menus import commands
from game.ui import window


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")

    def enlarge(desktop, density):
        class Window(pygame.Window):
            def get_surface(self):
                return pygame.Surface([round(length * density) for length in super().get_surface().size])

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


@pytest.mark.parametrize("density", [1, 1.5, 2])
def test_an_input_method_is_placed_at_its_field_in_pixels(windows, launch, monkeypatch, density):
    placed = []
    windows((3840, 2160), density)
    monkeypatch.setattr(pygame.key, "set_text_input_rect", placed.append)
    game = launch()
    commands.settings(game.shell)
    game.wait()
    field = game.ui.regions.find("name").rect
    game.send(Event(pygame.MOUSEBUTTONDOWN, pos=field.center, button=1))  # The mouse is in points.
    assert placed[-1] == [round(length * density) for length in field]
