"""The small instruments that effects are built from. Each returns mono sound that peaks near 1."""

from collections.abc import Callable, Sequence

import numpy as np

from tools.audio.samples import RATE, Samples, band, frames
from tools.audio.score import pitch

# The modes of a struck body: (multiple of the lowest frequency, strength, share of the ringing time).
Body = Sequence[tuple[float, float, float]]
WOOD: Body = ((1, 1, 1), (1.58, 0.55, 0.7), (2.41, 0.4, 0.5), (3.9, 0.2, 0.3))
MARIMBA: Body = ((1, 1, 1), (4, 0.22, 0.3), (9.9, 0.04, 0.1))
GLASS: Body = ((1, 1, 1), (2, 0.22, 0.6), (3, 0.07, 0.4), (5.4, 0.03, 0.15))
BELL: Body = ((0.5, 0.25, 1), (1, 1, 0.9), (1.19, 0.35, 0.6), (1.5, 0.2, 0.5), (2, 0.45, 0.4), (3, 0.15, 0.2))
METAL: Body = ((1, 1, 1), (1.47, 0.7, 0.8), (2.09, 0.6, 0.7), (2.56, 0.4, 0.5), (4.1, 0.2, 0.3))
PURE: Body = ((1, 1, 1), (2, 0.08, 0.5))


def hertz(note: str | float) -> float:
    return 440 * 2 ** ((pitch(note) - 69) / 12) if isinstance(note, str) else note


def curve(seconds: float, *points: float) -> Samples:
    """A line through evenly spaced points."""
    return np.interp(np.linspace(0, len(points) - 1, frames(seconds)), np.arange(len(points)), points)


def decay(seconds: float, attack: float = 0.0015) -> Samples:
    """A rounded attack, then a fall of 60 dB that ends on zero."""
    time = np.arange(frames(seconds)) / RATE
    rise = np.sin(np.minimum(time / attack, 1) * np.pi / 2) ** 2
    return np.asarray(rise * (1000 ** (-time / seconds) - 0.001))


def swell(seconds: float, *points: float) -> Samples:
    """A smooth envelope from silence, through the points, to silence."""
    return np.sin(curve(seconds, 0, *points, 0) * np.pi / 2) ** 2


def mix(*layers: tuple[float, float, Samples]) -> Samples:
    """Add up layers of (start in seconds, strength, sound)."""
    total = np.zeros(max(frames(start) + len(sound) for start, _, sound in layers))
    for start, strength, sound in layers:
        total[frames(start) : frames(start) + len(sound)] += strength * sound
    return total


def tone(seconds: float, *notes: str | float) -> Samples:
    """A sine that slides through the notes."""
    pitches = np.exp(curve(seconds, *(np.log(hertz(note)) for note in notes)))
    return np.asarray(np.sin(2 * np.pi * np.cumsum(pitches) / RATE))


def struck(body: Body, note: str | float, seconds: float) -> Samples:
    modes = [(hertz(note) * multiple, strength, seconds * share) for multiple, strength, share in body]
    return mix(*((0, strength, tone(ring, f) * decay(ring)) for f, strength, ring in modes if f < 12000))


def tune(body: Body, notes: str, gap: float, ring: float) -> Samples:
    return mix(*((i * gap, 1, struck(body, note, ring)) for i, note in enumerate(notes.split())))


def bubble(seconds: float, *notes: str | float) -> Samples:
    return tone(seconds, *notes) * decay(seconds, 0.004)


def noise(seconds: float, low: float, high: float) -> Samples:
    white = np.random.RandomState(round(low + high)).standard_normal(frames(seconds))
    coloured = band(white, low, high)
    return np.asarray(coloured / (3 * coloured.std()))


def puff(seconds: float, low: float, high: float, attack: float = 0.002) -> Samples:
    return noise(seconds, low, high) * decay(seconds, attack)


def sweep(seconds: float, *centres: float) -> Samples:
    """Noise whose band slides through the centre frequencies."""
    octave = curve(seconds, *np.log2(centres))
    total = np.zeros(frames(seconds))
    for centre in np.arange(octave.min() - 0.5, octave.max() + 0.6, 0.5):
        nearness = np.exp(-(((octave - centre) / 0.45) ** 2))
        total += nearness * noise(seconds, 2 ** (centre - 0.25), 2 ** (centre + 0.25))
    return total


def pen(seconds: float, centres: Sequence[float], pressure: Sequence[float]) -> Samples:
    """A nib that lands and drags over the grain of paper."""
    grain = 1 + 0.9 * noise(seconds, 40, 220)
    return mix(
        (0, 0.3, struck(WOOD, 420, 0.03)),
        (0, 1, sweep(seconds, *centres) * grain * swell(seconds, *pressure)),
    )


def scatter(count: int, seconds: float, low: float, high: float, make: Callable[[float], Samples]) -> Samples:
    """Small sounds of mixed pitch that thin out and fade, like falling pieces."""
    chance = np.random.RandomState(count)
    layers = []
    for index in range(count):
        through = (index + (chance.uniform(-0.4, 0.4) if index else 0)) / count
        strength = (1 - 0.85 * through) * chance.uniform(0.5, 1)
        layers.append((seconds * through**1.4, strength, make(chance.uniform(low, high))))
    return mix(*layers)


def echo(seconds: float, seed: int = 0) -> Samples:
    """A room's answer to a clap, with unit energy. Its highs die first."""
    white = np.random.RandomState(seed).standard_normal(frames(seconds))
    ranges = ((180, 1500, 1), (1500, 4000, 0.7), (4000, 8000, 0.35))
    answer = mix(
        *(
            (0.018, 1, band(white, low, high)[: frames(seconds * share)] * decay(seconds * share, 0.015))
            for low, high, share in ranges
        )
    )
    return np.asarray(answer / np.linalg.norm(answer))


def room(sound: Samples, seconds: float = 0.6, wet: float = 0.12) -> Samples:
    answer = echo(seconds)
    size = len(sound) + len(answer)
    return mix(
        (0, 1, sound), (0, wet, np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(answer, size), size))
    )
