"""The pieces, and the cross-fade from one to another.

The mixer streams one piece at a time, and decoding a whole one takes 17 MB and holds up all sound. So at a
change only the next moments of the old piece are decoded. They fade on a channel while the new one streams.
"""

import math
from io import BytesIO
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import pygame

from game.core.resources import SOUNDS
from game.ui.i18n import N_

if TYPE_CHECKING:
    from game.ui.ogg import Ogg

TRACKS = {
    "squared-paper": N_("Squared Paper"),
    "marbles": N_("Marbles"),
    "harbour-waltz": N_("Harbour Waltz"),
    "slate-and-shell": N_("Slate and Shell"),
    "open-road": N_("Open Road"),
    "chain-reaction": N_("Chain Reaction"),
}
HOME_TRACK = "squared-paper"

RATE, BUFFER_FRAMES = 44100, 1024
CHANNELS = 3
"""The mixer's first channels are kept for pieces that are fading out."""
_FRAME_BYTES = 4
_CROSS_FADE_SECONDS = 1.5
_SWITCH_SECONDS = 0.25
_SLACK_FRAMES = RATE // 2
"""The stream plays on while its next moments are decoded."""


def _path(track: str) -> Path:
    return SOUNDS / "music" / f"{track}.ogg"


def excerpt(piece: "Ogg", start: int, frames: int) -> bytes:
    """Samples in the mixer's format, going round the loop if need be."""
    start %= piece.frames
    stop = min(start + frames, piece.frames)
    file, end = piece.cut(start, stop)
    samples = pygame.mixer.Sound(file=BytesIO(file)).get_raw()
    first = len(samples) - (end - start) * _FRAME_BYTES
    rest = frames - (stop - start)
    return samples[first:][: (stop - start) * _FRAME_BYTES] + (excerpt(piece, 0, rest) if rest else b"")


class _Tail(Thread):
    """Enough of a piece to fade out with, decoded beside the loop."""

    def __init__(self, track: str, first: int) -> None:
        super().__init__(name="music")
        self.track, self.first = track, first
        self.piece_frames, self.samples = 1, b""
        self.start()

    def run(self) -> None:
        from game.ui.ogg import Ogg

        piece = Ogg(_path(self.track).read_bytes())
        self.piece_frames = piece.frames
        self.samples = excerpt(piece, self.first, round(_CROSS_FADE_SECONDS * RATE) + _SLACK_FRAMES)

    def serves(self, track: str, position: int) -> bool:
        return track == self.track and 0 <= position - self.first <= _SLACK_FRAMES


class Music:
    def __init__(self) -> None:
        self.playing: str | None = None
        self._wanted: str | None = None
        self._volume = 1.0
        self._fade = 0.0
        self._fade_seconds = _SWITCH_SECONDS
        self._entered_at: dict[str, int] = {}
        """In seconds. A piece goes on from where it was left, so that not only its opening is heard."""
        self._changes = 0
        self._tail: _Tail | None = None

    def close(self) -> None:
        if self._tail:
            self._tail.join()

    def set(self, track: str | None, volume: float) -> None:
        self._wanted = track
        if volume != self._volume:
            self._volume = volume
            if self.playing:
                self._apply_volume()

    def update(self, dt: float) -> None:
        """The stream is faded by hand: the mixer's own fade-out blocks the next load."""
        if self._wanted and self._wanted != self.playing:
            if not self.playing or self._hand_over(self.playing):
                self._start(self._wanted)
        elif self._wanted and self._fade < 1:
            self._fade = min(1, self._fade + dt / self._fade_seconds)
            self._apply_volume()
        elif self.playing and not self._wanted:
            self._fade = max(0, self._fade - dt / _SWITCH_SECONDS)
            self._apply_volume()
            for channel in map(pygame.mixer.Channel, range(CHANNELS)):
                if tail := channel.get_sound():
                    tail.set_volume(min(tail.get_volume(), self._fade * self._volume))
            if self._fade == 0:
                pygame.mixer.music.stop()
                self._entered_at.pop(self.playing, None)
                self.playing = None

    def _start(self, track: str) -> None:
        self._fade_seconds = _CROSS_FADE_SECONDS if self.playing else _SWITCH_SECONDS
        self.playing, self._fade = track, 0
        pygame.mixer.music.load(_path(track))
        self._apply_volume()
        pygame.mixer.music.play(loops=-1, start=self._entered_at.get(track, 0))

    def _hand_over(self, track: str) -> bool:
        """Moves the playing piece to a channel, at the very frame that it has reached. False until it can."""
        if self._tail and self._tail.is_alive():
            return False
        position = self._position(track)
        if not (self._tail and self._tail.serves(track, position)):
            # The position runs a little ahead of the mixer until the stream is paused.
            self._tail = _Tail(track, max(0, position - 4 * BUFFER_FRAMES))
            return False
        tail, self._tail = self._tail, None
        self._changes += 1
        channel = pygame.mixer.Channel(self._changes % CHANNELS)
        channel.stop()
        channel.set_volume(1)
        pygame.mixer.music.pause()
        reached = self._position(track)
        if rest := memoryview(tail.samples)[max(0, reached - tail.first) * _FRAME_BYTES :]:
            sound = pygame.mixer.Sound(buffer=rest)
            sound.set_volume(pygame.mixer.music.get_volume())
            channel.play(sound)
            channel.fadeout(round(1000 * _CROSS_FADE_SECONDS))
        self._entered_at[track] = reached % tail.piece_frames // RATE
        return True

    def _position(self, track: str) -> int:
        """In frames. Exact while paused, as the mixer takes whole buffers."""
        buffers = round(pygame.mixer.music.get_pos() / 1000 * RATE / BUFFER_FRAMES)
        return self._entered_at.get(track, 0) * RATE + buffers * BUFFER_FRAMES

    def _apply_volume(self) -> None:
        pygame.mixer.music.set_volume(math.sin(self._fade * math.pi / 2) * self._volume)
