"""Make the Gomoku board's wood: python -m tools.art.wood"""

import numpy as np
import pygame
from numpy.typing import NDArray

from game.core.resources import ASSETS

SIZE = 1024
LIGHT, DARK = np.array([243, 207, 140]), np.array([198, 146, 72])


def streaks(rng: np.random.Generator, along: float, across: float) -> NDArray[np.float64]:
    """Noise blurred by so many pixels along the grain and across it."""
    frequencies = np.fft.fftfreq(SIZE)
    blur = np.exp(-20 * ((frequencies[:, None] * along) ** 2 + (frequencies[None, :] * across) ** 2))
    noise = np.fft.ifft2(np.fft.fft2(rng.normal(size=(SIZE, SIZE))) * blur).real
    return np.asarray(noise / noise.std())


def main() -> None:
    rng = np.random.default_rng(15)
    x, y = np.mgrid[0:SIZE, 0:SIZE] / SIZE
    rings = (y * 46 + 0.55 * streaks(rng, 230, 38) + 0.05 * streaks(rng, 40, 6)) % 1
    late_wood = np.sin(np.pi * rings**2.2) ** 3
    shade = 0.16 + 0.24 * x + 0.26 * y + late_wood * (0.085 + 0.03 * streaks(rng, 120, 14))
    shade += 0.028 * streaks(rng, 26, 0.7) + 0.03 * streaks(rng, 150, 7)
    pixels = LIGHT + (DARK - LIGHT) * shade[..., None]
    pygame.image.save(pygame.surfarray.make_surface(pixels.astype(np.uint8)), ASSETS / "sprites" / "wood.jpg")


if __name__ == "__main__":
    main()
