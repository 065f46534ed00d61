"""Plays the real loop without a person: real events in, drawn text and pixels out."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import pygame
from pygame.event import Event

from game.app import App, Launch
from game.scenes.games.base import BaseKind
from game.scenes.shell.shell import Network
from game.ui.cache import PICTURES
from game.ui.canvas import Label
from game.ui.layout import Point

SceneT = TypeVar("SceneT")

_FRAME = 1 / 60
_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}


def use_no_screen() -> None:
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"


class StrictApp(App):
    """Lets an unexpected error through, where the game would show a message."""

    def recover(self, error: Exception) -> None:
        raise error


class Driver:
    """Points are in units, which are pixels in a window of 1280×800."""

    def __init__(
        self,
        data_dir: Path,
        size: tuple[int, int] = (1280, 800),
        language: str | None = "en",
        seed: int | None = 1,
        app_type: type[App] = StrictApp,
    ) -> None:
        PICTURES.clock = lambda: 0  # No art is put off, however slow the machine is.
        self.app = app_type(
            Launch(data_dir, language, size, seed, Network("127.0.0.1", discovery=False, port=0))
        )
        self.shell, self.ui = self.app.shell, self.app.ui
        self.sounds: list[str] = []
        """The effects played so far."""
        play = self.ui.audio.play

        def listen(effect: str) -> None:
            self.sounds.append(effect)
            play(effect)

        self.ui.audio.play = listen  # type: ignore[method-assign]
        self.send()

    def close(self) -> None:
        self.app.close()

    def send(self, *events: Event, dt: float = _FRAME) -> None:
        self.app.step(events, dt)

    def wait(self, seconds: float = 1, step: float = 0.1) -> None:
        """Let the game's clock run; this takes no real time beyond drawing."""
        for _ in range(round(seconds / step)):
            self.send(dt=step)

    def until(self, done: Callable[[], object], patience: float = 60) -> None:
        """Run the loop while another process works."""
        began = time.monotonic()
        while not done():
            if (waited := time.monotonic() - began) > patience:
                raise TimeoutError(f"still showing {self.texts}")
            time.sleep(0.005 if waited < 0.25 else 0.025)  # Frames take the processor from a long job.
            self.send(dt=0.1)

    def kind(self, game: str) -> BaseKind:
        kind = self.shell.games[game]
        assert isinstance(kind, BaseKind)
        return kind

    def start(self, game: str, **choices: object) -> None:
        """Begin a new game with these changes to its set-up."""
        setup = self.kind(game).setup()
        setup.set(**choices)
        setup.play()
        self.send()
        self.send(dt=0.5)

    def scene(self, expected: type[SceneT]) -> SceneT:
        assert isinstance(self.shell.scene, expected), self.shell.scene
        return self.shell.scene

    def resize(self, size: tuple[int, int]) -> None:
        self.app.window.size = size
        pygame.event.clear()
        self.send()

    @property
    def texts(self) -> list[str]:
        """What the top layer shows."""
        return [label.text for label in self.ui.labels]

    def shows(self, text: str) -> bool:
        """Also when the text is wrapped over lines."""
        return "".join(text.split()) in "".join("".join(self.texts).split())

    def label(self, text: str, index: int = 0) -> Label:
        found = [label for label in self.ui.labels if label.text == text]
        if len(found) <= index:
            raise LookupError(f"{text!r} is not among {self.texts}")
        return found[index]

    def colour_at(self, point: Point) -> tuple[int, ...]:
        return tuple(self.ui.surface.get_at(self._pixel(point)))[:3]

    def screenshot(self, path: Path) -> None:
        pygame.image.save(self.ui.surface, path)

    def locate(self, target: str | Point) -> Point:
        """A point, a drawn text, or "#" and a region's key. A control is scrolled into sight first."""
        if not isinstance(target, str):
            return target
        self._scroll_to(target[1:])
        if not target.startswith("#"):
            return self.label(target).rect.center
        if region := self.ui.regions.find(target[1:]):
            return region.rect.center
        raise LookupError(f"{target} is not among {[region.key for region in self.ui.regions.all]}")

    def _scroll_to(self, key: str) -> None:
        """With the wheel, over the outermost area that hides the control."""
        for _ in range(50):
            region = self.ui.regions.find(key)
            if not region or not region.extent or region.holds(region.rect.center):
                return
            x, y = region.rect.center
            areas = [a.rect for a in self.ui.regions.all if a.wheel and a.rect.left <= x <= a.rect.right]
            if area := next((rect for rect in areas if not rect.top <= y <= rect.bottom), None):
                self.scroll((area.left + 2, area.clip(self.ui.bounds).centery), 1 if y < area.top else -1)

    def hover(self, target: str | Point) -> None:
        self.send(Event(pygame.MOUSEMOTION, pos=self._pixel(self.locate(target))))

    def press(self, target: str | Point, button: int = 1) -> None:
        self.send(Event(pygame.MOUSEBUTTONDOWN, pos=self._pixel(self.locate(target)), button=button))

    def release(self, target: str | Point, button: int = 1) -> None:
        self.send(Event(pygame.MOUSEBUTTONUP, pos=self._pixel(self.locate(target)), button=button))

    def click(self, target: str | Point, button: int = 1) -> None:
        pos = self._pixel(self.locate(target))
        kinds = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        self.send(*(Event(kind, pos=pos, button=button) for kind in kinds))

    def open(self, target: str | Point) -> None:
        """Click, and let what that opens come to rest."""
        x, y = self.locate(target)
        self.click((x, y))
        # The hand moves, so the next click here is not the rest of a double click.
        self.send(*(Event(pygame.MOUSEMOTION, pos=self._pixel(at)) for at in ((x + 20, y), (x, y))), dt=0.5)

    def open_mode(self, game: str, key: str) -> None:
        """From the game's card at Home, or from its More."""
        if self.ui.regions.find(f"{key} {game}"):
            self.open(f"#{key} {game}")
        else:
            self.open(f"#more {game}")
            self.open(next(mode.title for mode in self.kind(game).modes() if mode.key == key))

    def scroll(self, target: str | Point, turns: int) -> None:
        self.hover(target)
        self.send(Event(pygame.MOUSEWHEEL, y=turns))

    def key(self, *chords: str) -> None:
        """Chords such as "ctrl+z", with pygame's key names."""
        for chord in chords:
            self.send(*key_events(chord))

    def type(self, text: str) -> None:
        self.send(Event(pygame.TEXTINPUT, text=text))

    def write(self, text: str) -> None:
        """Latin text as a keyboard sends it: a key, then its character."""
        for character in text:
            self.send(*typing_events(character), dt=0.15)

    def _pixel(self, point: Point) -> tuple[int, int]:
        return self.ui.px(point[0]), self.ui.px(point[1])


def key_events(chord: str) -> tuple[Event, Event]:
    *modifiers, name = chord.split("+")
    code, mod = pygame.key.key_code(name), sum(_MODIFIERS[modifier] for modifier in modifiers)
    return Event(pygame.KEYDOWN, key=code, mod=mod), Event(pygame.KEYUP, key=code, mod=0)


def typing_events(character: str) -> tuple[Event, ...]:
    name = "space" if character == " " else character.lower()
    down, up = key_events("shift+" * character.isupper() + name)
    return down, Event(pygame.TEXTINPUT, text=character), up
