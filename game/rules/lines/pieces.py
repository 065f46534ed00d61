"""What a cell can hold, as one byte: nothing, a ball's colour from 1 to 7, or a piece of Arcade."""

from collections.abc import Sequence

FREE = 0
MOST_COLOURS = 7
JOKER = 8
STONE = 16
BOMB = 32
"""Added to a colour."""

SIGNS = {
    ".": FREE,
    "*": JOKER,
    "#": STONE,
    **{sign: colour for colour, sign in enumerate("1234567", start=1)},
    **{sign: BOMB + colour for colour, sign in enumerate("abcdefg", start=1)},
}
"""How a position is written as text."""


def colour_of(piece: int) -> int:
    """0 for a free cell, a joker or a stone."""
    return piece % JOKER


def is_bomb(piece: int) -> bool:
    return piece > BOMB


def can_move(piece: int) -> bool:
    return piece not in (FREE, STONE)


def read_rows(rows: Sequence[str]) -> bytes:
    return bytes(SIGNS[sign] for row in rows for sign in row)
