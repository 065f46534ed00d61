"""Filtering, measuring and encoding of sound held as floats, one row a frame."""

import subprocess
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

RATE = 44100
_RAW = ["-t", "f32", "-r", str(RATE)]
# The two K-weighting biquads of ITU-R BS.1770, which gives them for 48 kHz.
_K_WEIGHTING = (
    ((1.53512485958697, -2.69169618940638, 1.19839281085285), (1.0, -1.69065929318241, 0.73248077421585)),
    ((1.0, -2.0, 1.0), (1.0, -1.99004745483398, 0.99007225036621)),
)


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def peak(sound: Samples) -> float:
    """The highest sample, in dB below full scale."""
    return float(20 * np.log10(np.abs(sound).max()))


def band(sound: Samples, low: float, high: float) -> Samples:
    """Keep `low` to `high` Hz, with gentle slopes. The sound is treated as a loop."""
    hertz = np.maximum(np.fft.rfftfreq(len(sound), 1 / RATE), 1e-6)
    response = 1 / np.sqrt((1 + (low / hertz) ** 6) * (1 + (hertz / high) ** 6))
    return np.fft.irfft(np.fft.rfft(sound.T) * response, len(sound)).T


@cache
def _k_response(size: int) -> NDArray[np.complex128]:
    delay = np.exp(-2j * np.pi * np.fft.rfftfreq(size, 1 / RATE) / 48000)
    shelf, high_pass = (np.polyval(b[::-1], delay) / np.polyval(a[::-1], delay) for b, a in _K_WEIGHTING)
    return np.asarray(shelf * high_pass)


def _window_powers(sound: Samples, seconds: float) -> Samples:
    """K-weighted power in overlapping windows. Mono counts twice, as both speakers play it."""
    width = frames(seconds)
    channels = np.pad(np.atleast_2d(sound.T), ((0, 0), (0, max(0, width - len(sound)))))
    size = 1 << channels.shape[1].bit_length()
    weighted = np.fft.irfft(np.fft.rfft(channels, size) * _k_response(size), size)[:, : channels.shape[1]]
    energy = np.concatenate(([0], np.cumsum(2 * (weighted**2).mean(axis=0))))
    return np.asarray((energy[width:] - energy[:-width])[:: width // 4] / width)


def _lufs(power: float) -> float:
    return float(10 * np.log10(power) - 0.691)


def loudness(sound: Samples) -> float:
    """Integrated loudness in LUFS, gated so that rests do not count."""
    powers = _window_powers(sound, 0.4)
    powers = powers[powers > 1.17e-7]  # -70 LUFS
    return _lufs(powers[powers > powers.mean() / 10].mean())


def burst_loudness(sound: Samples) -> float:
    """The loudest tenth of a second in LUFS, which suits sounds too short for `loudness`."""
    return _lufs(_window_powers(sound, 0.1).max())


def seam(loop: Samples) -> float:
    """The kink where a loop restarts, over the sharpest one within 10 ms. A click is well above 1."""
    near = frames(0.01)
    kinks = np.abs(np.diff(np.concatenate((loop[-near:], loop[:near])), n=2, axis=0))
    return float(kinks[near - 2 : near].max() / max(kinks[: near - 2].max(), kinks[near:].max()))


def write_ogg(path: Path, sound: Samples, quality: float) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    source = [*_RAW, "-c", str(sound.size // len(sound)), "-"]
    # -R fixes the stream's serial number, so that the same sound gives the same bytes.
    command = ["sox", "-R", *source, "-C", str(quality), "--comment", "", str(path)]
    subprocess.run(command, input=sound.astype(np.float32).tobytes(), check=True)


def write_loop(path: Path, loop: Samples, quality: float) -> None:
    """Vorbis codes a file's two ends apart, which can leave a step: move the cut until they meet."""
    for milliseconds in range(40):
        write_ogg(path, np.roll(loop, frames(milliseconds / 1000), axis=0), quality)
        if seam(read_ogg(path)) < 0.6:
            return
    raise ValueError(f"{path} clicks wherever the loop is cut; raise its quality")


def read_ogg(path: Path) -> Samples:
    raw = subprocess.run(["sox", "-R", str(path), *_RAW, "-c", "2", "-"], capture_output=True, check=True)
    return np.frombuffer(raw.stdout, np.float32).reshape(-1, 2).astype(np.float64)
