"""Colours, type and measures. Lengths are in units: a pixel of a 1280×800 window."""

from functools import lru_cache
from typing import NamedTuple

Colour = tuple[int, int, int]


def rgb(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


def css(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


@lru_cache(maxsize=1024)
def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


BLACK, WHITE = rgb("#000000"), rgb("#ffffff")
BAR = rgb("#0a101d")
WELL = rgb("#0e1728")
CARD = rgb("#18243a")
CARD_EDGE = rgb("#25324c")
CONTROL = rgb("#243451")
OUTLINE = rgb("#31446a")
SELECTED = rgb("#36507f")
TEXT = rgb("#eef3fb")
QUIET = rgb("#9db0cf")
DISABLED = rgb("#62749a")
ACCENT = rgb("#ffb938")
ON_ACCENT = rgb("#2a1c02")
GOOD = rgb("#4fd69c")
BAD = rgb("#ff6b6b")
FOCUS = rgb("#8fd3ff")

BALLS = tuple(map(rgb, ("#e8323c", "#ffcf24", "#25b757", "#3460ee", "#4fdcef", "#c247dd", "#ff8524")))

SMALLEST_WINDOW = (800, 560)
"""In the system's points."""

CARD_RADIUS = 18
CONTROL_RADIUS = 12
CONTROL_HEIGHT = 44
BAR_HEIGHT = 44
PADDING = 26
GAP = 14


class Style(NamedTuple):
    size: float
    bold: bool = False
    colour: Colour = TEXT
    tracking: float = 0
    """Extra room between letters, as a share of the size."""

    def tinted(self, colour: Colour) -> "Style":
        return self._replace(colour=colour)

    def sized(self, size: float) -> "Style":
        return self._replace(size=size)


DISPLAY = Style(60, bold=True)
HEADING = Style(26, bold=True)
SUBHEADING = Style(19, bold=True)
STRONG = Style(16, bold=True)
BODY = Style(16)
NOTE = Style(15, colour=QUIET)
CAPTION = Style(12.5, bold=True, colour=QUIET, tracking=0.09)
