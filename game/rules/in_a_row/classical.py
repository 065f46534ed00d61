"""Renju's 26 openings: thirteen direct ones, D1 to D13, and thirteen indirect, I1 to I13."""

from game.rules.in_a_row.even import images
from game.rules.in_a_row.options import RowOptions
from game.rules.in_a_row.position import RowPosition

_GRID = RowOptions().grid
_THIRD_MOVES = {
    ("D", "h9"): "h10 i10 j10 i9 j9 i8 j8 h7 i7 j7 h6 i6 j6",
    ("I", "i9"): "j10 j9 j8 j7 j6 i8 i7 i6 h7 h6 g7 g6 f6",
}
_CODES = {
    tuple(map(_GRID.parse, ("h8", second, third))): f"{letter}{number}"
    for (letter, second), thirds in _THIRD_MOVES.items()
    for number, third in enumerate(thirds.split(), 1)
}


def classical_opening(position: RowPosition) -> str | None:
    """Its code, such as D4, if the first three moves are one of the 26, however turned."""
    if position.options.grid != _GRID or position.set_up or any(count < 3 for count in position.passes):
        return None
    return next((_CODES[image] for image in images(position.moves[:3]) if image in _CODES), None)
