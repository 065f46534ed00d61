"""What kind of Color Lines a game is."""

from datetime import date
from typing import Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.grid import Grid
from game.core.rules import DAILY, PUZZLE
from game.rules.lines.pieces import MOST_COLOURS, SIGNS

Preview = Literal["cells", "colours", "none"]
Shape = Literal["lines", "squares", "blocks"]

FIRST_DAY = date(1900, 1, 1)
SIZES = range(3, 16)
COLOUR_COUNTS = range(3, MOST_COLOURS + 1)
LENGTHS = range(3, 8)
ARRIVALS = range(7)
CUSTOM, CHALLENGE = "custom", "challenge"


class LinesOptions(Struct, frozen=True, forbid_unknown_fields=True):
    preview: Preview = "cells"
    day: date | UnsetType = UNSET
    """Makes this the board of that day: the date deals the balls, whatever the seed."""
    size: int = 9
    colours: int = 7
    length: int = 5
    """Of a line. Squares and blocks ignore it."""
    shape: Shape = "lines"
    arrivals: int = 3
    """New balls after a move that clears nothing. With 0, an empty board wins."""
    arcade: bool = False
    """Deals jokers, bombs and stones, and counts combos and levels, which add to `colours` and `arrivals`."""
    start: tuple[str, ...] = ()
    """A position to start from: `size` rows of `SIGNS`."""
    move_limit: int | None = None

    @property
    def grid(self) -> Grid:
        return Grid(self.size, self.size)

    @property
    def fewest(self) -> int:
        """The fewest balls that vanish together."""
        return {"lines": self.length, "squares": 4, "blocks": 7}[self.shape]


CLASSIC = LinesOptions()
MODES = {
    "classic": CLASSIC,
    "arcade": LinesOptions(colours=5, arcade=True),
    "easy": LinesOptions(size=7, colours=5, length=4),
    "large": LinesOptions(size=13, arrivals=5),
    "squares": LinesOptions(shape="squares"),
    "blocks": LinesOptions(colours=6, shape="blocks"),
}


def mode_of(options: LinesOptions) -> str:
    """A key of `MODES`; `CHALLENGE` with a given start, a move limit or no new balls; else `CUSTOM`."""
    if options.start or options.move_limit or not options.arrivals:
        return CHALLENGE
    plain = replace(options, preview="cells", day=UNSET)
    return next((mode for mode, preset in MODES.items() if preset == plain), CUSTOM)


def table_of(options: LinesOptions) -> str:
    """The name of the top ten in which such games compete."""
    mode = mode_of(options)
    if mode == CUSTOM:
        shape = "arcade " * options.arcade + options.shape
        mode = f"{CUSTOM} {options.size} {options.colours} {options.fewest} {options.arrivals} {shape}"
    return {"classic": options.preview, CHALLENGE: CHALLENGE}.get(mode, f"{mode} {options.preview}")


def variant_of(options: LinesOptions) -> str:
    if not options.arrivals:
        return PUZZLE
    return table_of(options) if options.day is UNSET else DAILY + options.day.isoformat()


def check(options: LinesOptions) -> None:
    for name, allowed in (
        ("size", SIZES),
        ("colours", COLOUR_COUNTS),
        ("length", LENGTHS),
        ("arrivals", ARRIVALS),
    ):
        if getattr(options, name) not in allowed:
            raise Refusal("bad_options", f"{name} must be from {allowed[0]} to {allowed[-1]}")
    if options.shape == "lines" and options.length > options.size:
        raise Refusal("bad_options", "a line is longer than the board")
    if options.move_limit is not None and options.move_limit < 1:
        raise Refusal("bad_options", "move_limit must be at least 1")
    if options.day is not UNSET and (options != LinesOptions(day=options.day) or options.day < FIRST_DAY):
        raise Refusal("bad_options", "no day has such a board")
    if not options.start and not options.arrivals:
        raise Refusal("bad_options", "a game without new balls needs a start")
    if options.start and [len(row) for row in options.start] != [options.size] * options.size:
        raise Refusal("bad_options", f"the start must be {options.size} rows of {options.size} signs")
    if unknown := set("".join(options.start)) - SIGNS.keys():
        raise Refusal("bad_options", f"the start has the unknown sign {min(unknown)!r}")
