"""The window: opening it sharp and at a size that fits, and its scale."""

import math
import os
import sys

import pygame

from game.ui import fonts, i18n, sprites
from game.ui.sprites import Size
from game.ui.theme import SMALLEST_WINDOW

DESIGN_SIZE = (1280, 800)
SMALLEST_LAYOUT = (1000, 700)
"""No screen needs to scroll in this many units. Small windows use it, to keep their text readable."""
TIGHTEST_LAYOUT = (940, 515)
"""Larger text leaves fewer units, but never fewer than these."""
TEXT_SIZES = (100, 125, 150)
_READABLE = 0.9
"""Points a unit that a small window keeps if it can."""
_TITLE_BAR = 32


class NoScreen(Exception):
    """There is no display to open a window on."""


def open_window(size: Size | None, remembered: Size | None) -> pygame.Window:
    """A window of exactly `size`; else as remembered, or as suits the desktop."""
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK", "1")
    # What ties the window to its menu entry. Importing pygame has set the first to the script's name.
    os.environ["SDL_VIDEO_X11_WMCLASS"] = os.environ["SDL_VIDEO_WAYLAND_WMCLASS"] = "Quadrille"
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        if driver in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
            raise NoScreen("no display was found")
        if driver == "x11":
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        desktop, density = _desktop()
        size = size or fit_desktop(desktop, remembered, density)
        window = pygame.Window("Quadrille", size, resizable=True, allow_high_dpi=True)
        window.minimum_size = smallest_window(desktop, density)
        window.get_surface()
    except pygame.error as error:
        raise NoScreen(str(error)) from error
    pygame.font.init()
    fonts.forget()
    window.set_icon(sprites.sprite("sprites/app-icon", (256, 256) if sys.platform == "darwin" else (96, 96)))
    pygame.key.set_repeat(320, 55)
    pygame.key.stop_text_input()
    return window


def system_language() -> str:
    preferred = [locale["language"] for locale in pygame.system.get_pref_locales()]
    if sys.platform == "linux":  # SDL puts LANG first, where gettext programs put it last.
        names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES")
        preferred = [locale for name in names for locale in os.environ.get(name, "").split(":")] + preferred
    return i18n.match_language(preferred) or "en"


def _desktop() -> tuple[Size, float]:
    """Its size in points, as a window's is, and what that was divided by: Windows gives it in pixels."""
    width, height = pygame.display.get_desktop_sizes()[0]
    density = 1.0
    if pygame.display.get_driver() == "windows":
        probe = pygame.Window(size=(400, 400), hidden=True, allow_high_dpi=True)
        density = probe.get_surface().width / probe.size[0]
        probe.destroy()
    return (round(width / density), round(height / density)), density


def fit_desktop(desktop: Size, remembered: Size | None, density: float = 1) -> Size:
    if remembered:
        # The window is centred, so its title bar needs as much room below as above.
        width, height = min(remembered[0], desktop[0]), min(remembered[1], desktop[1] - 2 * _TITLE_BAR)
    else:
        share = min(desktop[0] * 0.92 / DESIGN_SIZE[0], desktop[1] * 0.84 / DESIGN_SIZE[1])
        share = share if share <= 1 else max(1, share * 0.88)
        width, height = round(DESIGN_SIZE[0] * share), round(DESIGN_SIZE[1] * share)
    smallest = smallest_window(desktop, density)
    return max(smallest[0], width), max(smallest[1], height)


def smallest_window(desktop: Size, density: float) -> Size:
    """Where a much enlarged desktop has no room for the usual one, it shrinks as far as pixels allow."""
    room = desktop[0], desktop[1] * 0.84
    width, height = (
        round(min(usual, max(usual / density, fits)))
        for usual, fits in zip(SMALLEST_WINDOW, room, strict=True)
    )
    return width, height


def scale_for(pixels: Size, density: float, text_size: int = 100) -> float:
    """Pixels a unit, given the window's pixels, its pixels a point and the text size in per cent."""
    designed = min(pixels[0] / DESIGN_SIZE[0], pixels[1] / DESIGN_SIZE[1])
    readable = min(pixels[0] / SMALLEST_LAYOUT[0], pixels[1] / SMALLEST_LAYOUT[1], _READABLE * density)
    tightest = min(pixels[0] / TIGHTEST_LAYOUT[0], pixels[1] / TIGHTEST_LAYOUT[1])
    return max(min(max(designed, readable) * text_size / 100, tightest), 0.25)


def make_room(window: pygame.Window, text_size: int) -> None:
    """Enlarge a window that is too small for the text, as far as the desktop allows."""
    desktop, density = _desktop()
    wanted = size_for_text(window.size, text_size)
    width, height = fit_desktop(desktop, wanted, density)
    size = max(width, window.size[0]), max(height, window.size[1])
    if size != window.size:
        window.size, window.position = size, pygame.WINDOWPOS_CENTERED


def size_for_text(size: Size, text_size: int) -> Size:
    """The least size, from this one up, with room for the text."""
    scale = max(_READABLE, size[1] / DESIGN_SIZE[1]) * text_size / 100
    width, height = (
        max(has, math.ceil(units * scale - 1e-6)) for has, units in zip(size, TIGHTEST_LAYOUT, strict=True)
    )
    return width, height
