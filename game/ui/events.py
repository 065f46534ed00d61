"""Turning pygame's events into presses, keys and text for the regions of the last frame."""

import math
from collections.abc import Callable

import pygame
from pygame.event import Event

from game.ui.context import Ui
from game.ui.keys import REPEATING, Key, read_key
from game.ui.layout import Point
from game.ui.regions import LEFT, RIGHT, Press, Region

DOUBLE_CLICK_SECONDS = 0.4


class Dispatcher:
    def __init__(self, ui: Ui, shortcut: Callable[[Key], bool]) -> None:
        """`shortcut` gets the keys that the focused control does not use."""
        self._ui = ui
        self._shortcut = shortcut
        self._last_press: tuple[float, Point, str] = (-math.inf, (0, 0), "")
        self._ctrl_held = False
        self._taking_text = False
        self.units_a_point = 1.0

    def handle(self, event: Event) -> None:
        regions = self._ui.regions
        self._ui.input_at = self._ui.time
        match event.type:
            case pygame.MOUSEMOTION:
                regions.by_keyboard = False
                regions.move(self._point(event))
            case pygame.MOUSEBUTTONDOWN if event.button in (LEFT, RIGHT):
                self._press(self._point(event), event.button)
            case pygame.MOUSEBUTTONUP if event.button == LEFT:
                self._click(regions.release(self._point(event)))
            case pygame.MOUSEWHEEL:
                regions.turn_wheel(getattr(event, "precise_y", event.y))
            case pygame.WINDOWLEAVE:
                regions.move(None)
            case pygame.WINDOWFOCUSLOST:
                self._ui.held_keys.clear()
                self._ctrl_held = False
            case pygame.KEYDOWN:
                self._key_down(read_key(event))
            case pygame.KEYUP:
                key = read_key(event)
                self._ui.held_keys.pop(key.name, None)
                self._ctrl_held = key.ctrl
            case pygame.TEXTINPUT if regions.typing and not self._ctrl_held:
                regions.typing.type(event.text)
            case pygame.TEXTEDITING if regions.typing:
                regions.typing.compose(event.text)

    def follow_focus(self) -> None:
        """An input method is on only in a text field; elsewhere it would swallow the shortcuts."""
        typing = self._ui.regions.typing is not None
        if typing != self._taking_text:
            self._taking_text = typing
            (pygame.key.start_text_input if typing else pygame.key.stop_text_input)()
        if typing and (field := self._ui.regions.find(self._ui.regions.focus)):
            pygame.key.set_text_input_rect([round(length / self.units_a_point) for length in field.rect])

    def _point(self, event: Event) -> Point:
        return event.pos[0] * self.units_a_point, event.pos[1] * self.units_a_point

    def _press(self, point: Point, button: int) -> None:
        when, where, layer = self._last_press
        regions = self._ui.regions
        double = self._ui.time - when < DOUBLE_CLICK_SECONDS and math.dist(where, point) < 6
        self._last_press = (-math.inf if double else self._ui.time, point, regions.top_layer)
        # The second half of a double click must not land on the screen that the first half opened.
        if not double or layer == regions.top_layer:
            regions.press(Press(point, button, double))

    def _click(self, region: Region | None) -> None:
        if region and region.click:
            self._ui.audio.play("click")
            region.click()

    def _key_down(self, key: Key) -> None:
        self._ctrl_held = key.ctrl
        regions = self._ui.regions
        repeated = key.name in self._ui.held_keys
        if not key.name or (repeated and key.name not in REPEATING):
            return
        self._ui.held_keys[key.name] = key = key._replace(repeated=repeated)
        focused = regions.find(regions.focus)
        regions.by_keyboard |= key.name == "escape"  # So that what it opens shows its focus.
        if focused and focused.keys and focused.keys(key):
            regions.by_keyboard = True
        elif focused and focused.click and key.activates:
            self._click(focused)
        elif not self._shortcut(key) and regions.navigate(key):
            regions.by_keyboard = True
