"""Colours, type and measures. Lengths are in units: a pixel of a 1280×800 window.

Code names a colour by its role. The canvas asks its `Theme` for the value when it draws.
A role that a theme leaves out has its value in Night.
"""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import Literal, NamedTuple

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


MediumName = Literal["paint", "pen"]


class Manner(NamedTuple):
    """How a theme draws, apart from its colours."""

    medium: MediumName = "paint"
    flat: bool = False
    """Nothing casts a shadow or stands proud."""
    dimming: float = 1
    """How much of the usual darkness lies behind a dialog."""
    faintest: float = 0
    """The least opacity of a piece that is only remembered or suggested."""
    inks: Mapping[str, str] = {}
    """A role's colour in text and lines, where its colour as a fill would be too weak."""
    edges: Mapping[str, str] = {}
    """The role that outlines a fill, where the drawing names none."""
    pencilled: Sequence[str] = ()
    """The fills that show a pencil's strokes."""


class Theme:
    def __init__(self, name: str, palette: dict[str, str], manner: Manner | None = None) -> None:
        self.name, self.palette, self.manner = name, palette, manner or Manner()
        self.rgb = lru_cache(maxsize=1024)(partial(_resolve, palette))
        self.ink = lru_cache(maxsize=1024)(partial(_resolve, {**palette, **self.manner.inks}))
        self.edge = lru_cache(maxsize=1024)(self._edge)

    def _edge(self, fill: Colour | None) -> Role | None:
        name = fill and self.manner.edges.get(_main_role(fill).name)
        return Role(name) if name else None

    def is_pencilled(self, fill: Colour) -> bool:
        return _main_role(fill).name in self.manner.pencilled

    def faint(self, opacity: float) -> float:
        return opacity and max(opacity, self.manner.faintest)


def _resolve(palette: Mapping[str, str], colour: Colour) -> RGB:
    if isinstance(colour, Role):
        red, green, blue = bytes.fromhex(palette[colour.name].removeprefix("#"))
    else:
        pairs = zip(_resolve(palette, colour.start), _resolve(palette, colour.end), strict=True)
        red, green, blue = (round(a + (b - a) * colour.share) for a, b in pairs)
    return red, green, blue


def _main_role(colour: Colour) -> Role:
    while isinstance(colour, Mix):
        colour = colour.start if colour.share <= 0.5 else colour.end
    return colour


NAMES = ("night", "notebook", "contrast")


def load(name: str = NAMES[0]) -> Theme:
    """A name from a later version gives Night."""
    return _read(name if name in NAMES else NAMES[0])


@cache
def _read(name: str) -> Theme:
    tables = tomllib.loads((ASSETS / "themes" / f"{name}.toml").read_text(encoding="utf-8"))
    manner = Manner(**tables.pop("manner", {}))
    palette = ({} if name == NAMES[0] else load().palette) | tables.pop("shared")
    palette |= {f"{game}.{key}": code for game, table in tables.items() for key, code in table.items()}
    return Theme(name, palette, manner)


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
KNOB = Role("knob")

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
        return Style(self.size, self.bold, colour, self.tracking)

    def sized(self, size: float) -> "Style":
        return Style(size, self.bold, self.colour, self.tracking)


DISPLAY = Style(60, bold=True)
HEADING = Style(26, bold=True)
SUBHEADING = Style(19, bold=True)
STRONG = Style(16, bold=True)
BODY = Style(16)
NOTE = Style(15, colour=QUIET)
CAPTION = Style(12.5, bold=True, colour=QUIET, tracking=0.09)
