"""The kernel's `windows` in floating point. A table is by board, row, column and feature."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.ai.gomoku.kernel.lanes import WIDE
from game.ai.gomoku.kernel.state import TILE
from game.ai.gomoku.weights import Floats

_UNITS = np.arange(WIDE)
_SOURCES = _UNITS ^ np.array([[0], [WIDE // 2], [WIDE // 4], [WIDE // 2 ^ WIDE // 4]])
"""The features that each unit weighs."""


@cache
def tiling(points: int) -> tuple[int, NDArray[np.int64]]:
    """Of a square board: the tiles along a side, and each point's tile."""
    size = math.isqrt(points)
    across, (rows, columns) = math.ceil(size / TILE), np.divmod(np.arange(points), size)
    return across, rows // TILE * across + columns // TILE


def to_tiles(windows: Floats) -> Floats:
    """For each tile, the sum over the four windows that hold it."""
    pairs = windows[:, 1:] + windows[:, :-1]
    return pairs[:, :, 1:] + pairs[:, :, :-1]


def to_windows(tiles: Floats) -> Floats:
    """For each window, the sum over its tiles. Each of these two carries the other's gradient back."""
    return to_tiles(np.pad(tiles, ((0, 0), (1, 1), (1, 1), (0, 0))))


def mixing(window_layer: Floats) -> Floats:
    """The layer as a matrix from features to units."""
    matrix = np.zeros((WIDE, WIDE), np.float32)
    matrix[_SOURCES, _UNITS] = np.tile(window_layer, 2)
    return matrix


def layer_gradient(d_mixing: Floats) -> Floats:
    return of_both_sides(d_mixing[_SOURCES, _UNITS])


def of_both_sides(gradient: Floats) -> Floats:
    """For a table that the two sides share."""
    return gradient[..., : WIDE // 2] + gradient[..., WIDE // 2 :]


def times(table: Floats, matrix: Floats) -> Floats:
    """As one product, which is far quicker than one for each row."""
    return (table.reshape(-1, WIDE) @ matrix).reshape(table.shape)
