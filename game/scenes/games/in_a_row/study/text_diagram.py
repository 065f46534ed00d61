"""A position as text, for a chat that takes no pictures."""

from collections.abc import Mapping

from game.core.grid import Cell, column_name
from game.rules.in_a_row import RowPosition

SIGNS = "XO"
"""Black's and White's."""

_MARGIN = 2


def diagram_rows(position: RowPosition, labels: Mapping[Cell, str], numbered: bool) -> list[str]:
    """Only the part of the board that is in use, since a chat is narrow."""
    grid = position.options.grid
    numbers = {cell: str(number) for number, cell in enumerate(position.moves, 1)} if numbered else {}
    # A label is in small letters, so that an X or an O is always a stone.
    signs = {cell: "".join(label.lower().split())[:2] for cell, label in labels.items()}
    signs |= {cell: SIGNS[colour] + numbers.get(cell, "") for cell, colour in position.stones.items()}
    used = list(signs) or [(grid.width // 2, grid.height // 2)]
    columns, rows = (
        range(max(0, min(line) - _MARGIN), min(side, max(line) + _MARGIN + 1))
        for line, side in zip(zip(*used, strict=True), grid[:2], strict=True)
    )
    table = [[f"{grid.row_number(y):2}", *(signs.get((x, y), ".") for x in columns)] for y in rows]
    table.append(["  ", *map(column_name, columns)])
    width = max(len(sign) for row in table for sign in row[1:])
    return [
        " ".join(sign.ljust(width) if index else sign for index, sign in enumerate(row)).rstrip()
        for row in table
    ]
