"""Music and effects. Without a sound device everything here does nothing."""

import contextlib

import pygame

from game.core.resources import SOUNDS
from game.ui.i18n import N_

TRACKS = {
    "squared-paper": N_("Squared Paper"),
    "marbles": N_("Marbles"),
    "harbour-waltz": N_("Harbour Waltz"),
}
_FADE_SECONDS = 0.25


class Audio:
    def __init__(self) -> None:
        self.available = False
        self.effects_volume = 1.0
        self._effects: dict[str, pygame.mixer.Sound] = {}
        self._wanted: str | None = None
        self._playing: str | None = None
        self._music_volume = 1.0
        self._fade = 0.0

    def open(self) -> None:
        with contextlib.suppress(pygame.error):
            pygame.mixer.init(44100, -16, 2, 1024)
            pygame.mixer.set_num_channels(12)
            self.available = True

    def set_music(self, track: str | None, volume: float) -> None:
        self._wanted, self._music_volume = track, volume
        if self._playing:
            self._apply_volume()

    def play(self, effect: str) -> None:
        if not self.available or not self.effects_volume:
            return
        if effect not in self._effects:
            self._effects[effect] = pygame.mixer.Sound(SOUNDS / "effects" / f"{effect}.ogg")
        self._effects[effect].set_volume(self.effects_volume)
        self._effects[effect].play()

    def update(self, dt: float) -> None:
        """Fade by hand: the mixer's own fade-out blocks the next load."""
        if not self.available:
            return
        if self._wanted != self._playing and self._fade == 0:
            pygame.mixer.music.stop()
            self._playing = self._wanted
            if self._playing:
                pygame.mixer.music.load(SOUNDS / "music" / f"{self._playing}.ogg")
                self._apply_volume()
                pygame.mixer.music.play(loops=-1)
        target = float(self._playing is not None and self._wanted == self._playing)
        if self._fade != target:
            step = dt / _FADE_SECONDS
            self._fade = min(1, self._fade + step) if target else max(0, self._fade - step)
            self._apply_volume()

    def _apply_volume(self) -> None:
        pygame.mixer.music.set_volume(self._fade * self._music_volume)
