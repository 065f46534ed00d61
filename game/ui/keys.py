"""Key presses, named alike on every keyboard layout."""

import sys
from typing import NamedTuple

import pygame
from pygame.event import Event

_NAMES = {
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_SPACE: "space",
    pygame.K_TAB: "tab",
    pygame.K_ESCAPE: "escape",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_PAGEUP: "page_up",
    pygame.K_PAGEDOWN: "page_down",
    **{pygame.K_F1 + index: f"f{index + 1}" for index in range(12)},
}
_COMMAND = pygame.KMOD_CTRL | (pygame.KMOD_GUI if sys.platform == "darwin" else 0)

ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
REPEATING = {*ARROWS, "backspace", "delete", "tab", "page_up", "page_down"}


class Key(NamedTuple):
    name: str
    ctrl: bool = False
    """Cmd counts too on macOS."""
    shift: bool = False
    alt: bool = False
    repeated: bool = False
    """The key is only being held."""

    @property
    def chord(self) -> str:
        """Such as "ctrl+shift+z"."""
        return "ctrl+" * self.ctrl + "alt+" * self.alt + "shift+" * self.shift + self.name

    @property
    def is_letter(self) -> bool:
        return len(self.name) == 1 and not (self.ctrl or self.alt)

    @property
    def activates(self) -> bool:
        return self.chord in ("enter", "space")


def read_key(event: Event) -> Key:
    """A Latin letter goes by its meaning (a German Z), any other by its place (a Russian S)."""
    code, place = event.key, getattr(event, "scancode", 0)
    name = _NAMES.get(code, "")
    if pygame.K_a <= code <= pygame.K_z:
        name = chr(code)
    elif not name and code > 127 and pygame.KSCAN_A <= place <= pygame.KSCAN_Z:
        name = chr(ord("a") + place - pygame.KSCAN_A)
    # Windows reports AltGr as Ctrl with Alt.
    alt = bool(event.mod & (pygame.KMOD_ALT | pygame.KMOD_MODE))
    return Key(name, bool(event.mod & _COMMAND) and not alt, bool(event.mod & pygame.KMOD_SHIFT), alt)


def shortcut_label(chord: str) -> str:
    return chord.replace("Ctrl", "Cmd") if sys.platform == "darwin" else chord
