"""Music and effects. Without a sound device everything here does nothing."""

import contextlib

import pygame

from game.core.resources import SOUNDS
from game.ui.music import BUFFER_FRAMES, CHANNELS, RATE, Music

_EFFECT_CHANNELS = 12


class Audio:
    def __init__(self) -> None:
        self.available = False
        self.effects_volume = 1.0
        self.music = Music()
        self._effects: dict[str, pygame.mixer.Sound] = {}

    def open(self) -> None:
        import pygame.mixer  # The window opens without it and its decoders.

        with contextlib.suppress(pygame.error):
            # The cross-fade counts frames, so the mixer keeps the files' format whatever the device's.
            pygame.mixer.init(RATE, -16, 2, BUFFER_FRAMES, allowedchanges=0)
            pygame.mixer.set_num_channels(CHANNELS + _EFFECT_CHANNELS)
            pygame.mixer.set_reserved(CHANNELS)
            self.available = True

    def play(self, effect: str) -> None:
        if not self.available or not self.effects_volume:
            return
        if effect not in self._effects:
            self._effects[effect] = pygame.mixer.Sound(SOUNDS / "effects" / f"{effect}.ogg")
        self._effects[effect].set_volume(self.effects_volume)
        self._effects[effect].play()

    def update(self, dt: float) -> None:
        if self.available:
            self.music.update(dt)
