"""The table of even openings. A seed deals from it, so it may change only with the rules' version."""

from collections.abc import Iterator, Sequence
from functools import cache

import msgspec

from game.core.grid import Cell
from game.core.resources import ASSETS
from game.rules.in_a_row.options import RowOptions, Rule
from game.rules.in_a_row.symmetry import SYMMETRIES

STONES = 3
"""Black, White and Black, so White is to move."""
_GRID = RowOptions().grid


def images(cells: Sequence[Cell]) -> Iterator[tuple[Cell, ...]]:
    """Turned and mirrored, in all eight ways."""
    centre = (_GRID.width // 2, _GRID.height // 2)
    return (tuple(symmetry.of(cell, centre) for cell in cells) for symmetry in SYMMETRIES)


def even_openings(options: RowOptions) -> list[tuple[Cell, ...]]:
    """None but for the tournament board, since the edges take part in the balance."""
    return _read(options.rule) if options.grid == _GRID else []


@cache
def _read(rule: Rule) -> list[tuple[Cell, ...]]:
    table = msgspec.json.decode((ASSETS / "even-openings.json").read_bytes(), type=dict[Rule, list[str]])
    return [image for text in table[rule] for image in images([*map(_GRID.parse, text.split())])]
