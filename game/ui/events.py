"""Turning pygame's events into presses, keys and text for the regions of the last frame."""

from collections.abc import Callable

import pygame
from pygame.event import Event

from game.ui.context import Ui
from game.ui.keys import REPEATING, Key, read_key
from game.ui.layout import Point
from game.ui.regions import LEFT, RIGHT, Press, Region
from game.ui.slips import DOUBLE_CLICK_SECONDS as DOUBLE_CLICK_SECONDS
from game.ui.slips import Clicks, StrayWords


class Dispatcher:
    def __init__(self, ui: Ui, shortcut: Callable[[Key], bool]) -> None:
        """`shortcut` gets the keys that the focused control does not use."""
        self._ui = ui
        self._shortcut = shortcut
        self._clicks, self._stray_words = Clicks(), StrayWords()
        self._ctrl_held = False
        self._taking_text = False
        self.units_a_point = 1.0

    def handle(self, event: Event) -> None:
        regions = self._ui.regions
        self._ui.input_at = self._ui.time
        match event.type:
            case pygame.MOUSEMOTION:
                regions.by_keyboard = False
                self._clicks.move(self._point(event))
                regions.move(self._point(event))
            case pygame.MOUSEBUTTONDOWN if event.button in (LEFT, RIGHT):
                self._press(self._point(event), event.button)
            case pygame.MOUSEBUTTONUP if event.button == LEFT or regions.right_dragging:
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
            case pygame.TEXTINPUT if not self._ctrl_held:
                if event.text.strip():
                    regions.answer_field()
                if regions.typing:
                    regions.typing.type(event.text)
            case pygame.TEXTEDITING:
                if event.text:
                    regions.answer_field()
                if regions.typing:
                    regions.typing.compose(event.text)

    def follow_focus(self) -> None:
        """An input method is on only in a text field; elsewhere it would swallow the shortcuts."""
        regions = self._ui.regions
        field = regions.find(regions.focus) if regions.typing else regions.asking
        typing = field is not None
        if typing != self._taking_text:
            self._taking_text = typing
            (pygame.key.start_text_input if typing else pygame.key.stop_text_input)()
        if field:
            # Windows places an input method's list in pixels, the others in points.
            scale = self._ui.scale if pygame.display.get_driver() == "windows" else 1 / self.units_a_point
            pygame.key.set_text_input_rect([round(length * scale) for length in field.rect])

    def _point(self, event: Event) -> Point:
        return event.pos[0] * self.units_a_point, event.pos[1] * self.units_a_point

    def _press(self, point: Point, button: int) -> None:
        now, regions = self._ui.time, self._ui.regions
        self._stray_words.end()
        self._clicks.move(point)
        regions.move(point)
        if not self._clicks.lands_on_news(now, regions, regions.find(regions.hovered)):
            regions.press(Press(point, button, self._clicks.press(now, regions, point)))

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
        if key.is_letter:
            regions.answer_field()
        if not regions.typing and self._stray_words.swallow(self._ui.time, key):
            return
        focused = regions.find(regions.focus)
        regions.by_keyboard |= key.name == "escape"  # So that what it opens shows its focus.
        if focused and focused.keys and focused.keys(key):
            regions.by_keyboard = True
        elif focused and focused.click and key.activates:
            self._click(focused)
        elif self._shortcut(key):
            pass
        elif regions.navigate(key):
            regions.by_keyboard = True
        elif key.is_letter:
            self._stray_words.begin(self._ui.time)
