"""SGF's names and values, for the readers of a game and of a whole tree."""

import re
from functools import lru_cache
from itertools import islice
from string import ascii_letters

from sgfmill import sgf_grammar

from game import __version__
from game.core.errors import Refusal
from game.core.grid import Cell, Grid
from game.storage.formats.transcript import MOST_MOVES, board

VALUE = r"\[[^\\\]]*+(?:\\.[^\\\]]*+)*+\]"
VALUES = re.compile(VALUE, re.DOTALL)
PROPERTY = rf"(\w[\w-]{{0,63}})\s*+((?:{VALUE}\s*+)++)"
"""Programs add names of their own, such as 5A for the fifth moves that were offered."""
POINT = re.compile(r"[a-zA-Z]{2}")
_SIZE = re.compile(r"([0-9]{1,4})(?:\s*[:x×*]\s*([0-9]{1,4}))?")


@lru_cache(maxsize=256)
def short_name(name: str) -> str:
    """Old files spell names out, as in AddBlack. Of those with a lone B or W, only two are moves."""
    short = re.sub("[a-z]", "", name) if name.isalpha() else name
    if short in ("B", "W") and name not in ("B", "W", "Black", "White"):
        return name
    return short or name.upper()


def each(values: str, limit: int | None = None) -> list[str]:
    """A property's values, still escaped."""
    return [value[0][1:-1] for value in islice(VALUES.finditer(values), limit and max(0, limit))]


def unescape(value: str) -> str:
    if "\\" not in value:
        return value
    text: bytes = sgf_grammar.text_value(value.encode(errors="replace"))
    return text.decode()


def escape(text: str) -> str:
    escaped: bytes = sgf_grammar.escape_text(text.encode(errors="replace"))
    return escaped.decode()


def size_of(text: str) -> Grid | None:
    if not text:
        return None
    if not (found := _SIZE.fullmatch(text)):
        raise Refusal("bad_size", text)
    return board(int(found[1]), int(found[2] or found[1]))


def cell_of(point: str) -> Cell:
    return ascii_letters.index(point[0]), ascii_letters.index(point[1])


def point_of(cell: Cell) -> str:
    return ascii_letters[cell[0]] + ascii_letters[cell[1]]


def cells_of(value: str) -> list[Cell]:
    """A point, or a rectangle from one corner to the other; nothing if it is neither."""
    corners = value.strip().split(":", 1)
    if not all(POINT.fullmatch(corner) for corner in corners):
        return []
    (left, top), (right, bottom) = cell_of(corners[0]), cell_of(corners[-1])
    cells = [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]
    return cells if len(cells) <= MOST_MOVES else []


def is_pass(point: str, grid: Grid | None) -> bool:
    return point in ("", "pass") or (point == "tt" and (grid is None or max(grid.width, grid.height) <= 19))


def root_text(grid: Grid, facts: dict[str, str]) -> str:
    """The properties of a file's first node, in the order of the alphabet but for FF."""
    size = str(grid.width) if grid.width == grid.height else f"{grid.width}:{grid.height}"
    facts = facts | {"GM": "4", "CA": "UTF-8", "AP": f"Quadrille:{__version__}", "SZ": size}
    return "FF[4]" + "".join(f"{name}[{escape(value)}]" for name, value in sorted(facts.items()) if value)
