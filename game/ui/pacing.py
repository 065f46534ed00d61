"""How often the loop turns: with the display while something moves, and seldom at rest."""

import time
from collections.abc import Callable

import pygame

USUAL_RATE = 60
_LIKELY_RATES = range(30, 1001)
_HIGHEST_RATE = 240
_IDLE_RATE = 20
_IDLE_AFTER_INPUT, _IDLE_AFTER_FRAME = 1.5, 0.25
_HAND_RESTS_AFTER = 0.25


def refresh_rate(display: int) -> int:
    """Virtual and remote screens give 0, or nonsense."""
    rates = pygame.display.get_desktop_refresh_rates()
    rate = rates[display] if display < len(rates) else 0
    return min(rate, _HIGHEST_RATE) if rate in _LIKELY_RATES else USUAL_RATE


def turn_rate(refresh: int, since_frame: float, since_input: float) -> int:
    """Turns a second. A blink or a wave now and then does not keep the loop at a fast display's rate."""
    if since_frame == 0 or since_input < _HAND_RESTS_AFTER:
        return refresh
    is_idle = since_input > _IDLE_AFTER_INPUT and since_frame > _IDLE_AFTER_FRAME
    return _IDLE_RATE if is_idle else min(refresh, USUAL_RATE)


class Pacer:
    """pygame's clock counts whole milliseconds, which makes 166 frames a second out of 144."""

    def __init__(
        self, clock: Callable[[], float] = time.perf_counter, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self._clock, self._sleep = clock, sleep
        self._due = self._turned = clock()

    def wait(self, rate: int) -> float:
        """Until the next turn. Returns the seconds since the last one."""
        now = self._clock()
        self._due = max(now, self._due + 1 / rate)
        self._sleep(self._due - now)
        last, self._turned = self._turned, self._clock()
        return self._turned - last
