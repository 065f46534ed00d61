"""Colours, type and measures. Lengths are in units: a pixel of a 1280×800 window.

Code names a colour by its role. The canvas asks its `Theme` for the value when it draws.
"""

import tomllib
from functools import cache, lru_cache
from typing import NamedTuple

from game.core.resources import ASSETS

RGB = tuple[int, int, int]


class Role(NamedTuple):
    name: str
    """Its key in each file of assets/themes/, such as "card" or "sea.foam"."""


class Mix(NamedTuple):
    start: "Colour"
    end: "Colour"
    share: float


Colour = Role | Mix


def mix(start: Colour, end: Colour, share: float) -> Colour:
    return start if share == 0 else end if share == 1 else Mix(start, end, share)


def css(colour: RGB) -> str:
    return "#" + bytes(colour).hex()


class Theme:
    def __init__(self, name: str, palette: dict[str, str]) -> None:
        self.name, self.palette = name, palette
        self.rgb = lru_cache(maxsize=1024)(self._rgb)

    def _rgb(self, colour: Colour) -> RGB:
        if isinstance(colour, Role):
            red, green, blue = bytes.fromhex(self.palette[colour.name].removeprefix("#"))
        else:
            pairs = zip(self.rgb(colour.start), self.rgb(colour.end), strict=True)
            red, green, blue = (round(a + (b - a) * colour.share) for a, b in pairs)
        return red, green, blue


@cache
def load(name: str = "night") -> Theme:
    tables = tomllib.loads((ASSETS / "themes" / f"{name}.toml").read_text(encoding="utf-8"))
    own = {
        f"{game}.{key}": code
        for game, table in tables.items()
        if game != "shared"
        for key, code in table.items()
    }
    return Theme(name, tables["shared"] | own)


BLACK = Role("black")
WHITE = Role("white")
BAR = Role("bar")
WELL = Role("well")
CARD = Role("card")
CARD_EDGE = Role("card_edge")
CONTROL = Role("control")
OUTLINE = Role("outline")
SELECTED = Role("selected")
TEXT = Role("text")
QUIET = Role("quiet")
DISABLED = Role("disabled")
ACCENT = Role("accent")
ON_ACCENT = Role("on_accent")
GOOD = Role("good")
BAD = Role("bad")
ON_BAD = Role("on_bad")
FOCUS = Role("focus")

BALLS = tuple(Role(f"ball_{number}") for number in range(1, 8))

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
