"""The network's weights, and how they become the kernel's integer tables.

The patterns' embeddings are not stored. A small network makes them, so similar lines get similar ones.
"""

from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.ai.gomoku.kernel.lanes import WIDE, WIDTH
from game.ai.gomoku.kernel.state import (
    ORDER_SCALE,
    POINTS,
    POLICY_BITS,
    STRIDE,
    THREAT_INPUTS,
    UNIT_BITS,
    State,
)
from game.ai.gomoku.patterns import FEATURES, ROLE_COUNT, ROLES, patterns
from game.ai.jit import fill
from game.rules.in_a_row import Rule

Floats: TypeAlias = NDArray[np.float32]

SHIPPED = Path(__file__).with_name("weights.npz")
ACCUMULATOR_SCALE = 1 / 8
"""The accumulator and the sum of the windows are scaled by this before the first layer."""
CONTEXT_SCALE = 0.1
"""Of the context layer, so that it learns at the rate of the others."""
POINT_FEATURES = WIDE // 2
"""For each side."""
DISTANCES = 15

_VERSION = 3
_LINE_UNITS = 128
_UNIT = 1 << UNIT_BITS
_FEATURE_UNIT = _UNIT * ACCUMULATOR_SCALE
_WINDOW_UNIT = _FEATURE_UNIT / 2
_FACTOR_UNIT = 1 << 16
"""Of `lanes.scaled`."""


class Weights(NamedTuple):
    """An axis of length 2 is for the side to move, then its opponent."""

    line_layer: Floats
    embedding_layer: Floats
    window_layer: Floats
    """Of the unit's own feature, the opponent's, and the same two half a row further on."""
    window_bias: Floats
    first_layer: Floats
    """For the accumulator, and for the sum of the windows."""
    threat_layer: Floats
    first_bias: Floats
    second_layer: Floats
    second_bias: Floats
    score_layer: Floats
    swing_layer: Floats
    """For the upside, and the downside."""
    policy_layer: Floats
    policy_bias: Floats
    context_layer: Floats
    distance_bias: Floats
    """By whether the mover is threatened, and the distance from each side's last stone."""


SIZES = {
    "line_layer": (FEATURES, _LINE_UNITS),
    "embedding_layer": (_LINE_UNITS, POINT_FEATURES),
    "window_layer": (4, POINT_FEATURES),
    "window_bias": (POINT_FEATURES,),
    "first_layer": (2, 2, POINT_FEATURES, WIDTH),
    "threat_layer": (2, THREAT_INPUTS, WIDTH),
    "first_bias": (ROLE_COUNT, WIDTH),
    "second_layer": (WIDTH, WIDTH),
    "second_bias": (WIDTH,),
    "score_layer": (WIDTH,),
    "swing_layer": (2, WIDTH),
    "policy_layer": (2, WIDTH, POINT_FEATURES),
    "policy_bias": (2, POINT_FEATURES),
    "context_layer": (2, POINT_FEATURES),
    "distance_bias": (2, DISTANCES, 2),
}
LIMITS = {"window_layer": 1.0, "context_layer": 1.6}
"""The largest weights that fit the kernel's 16-bit factors."""


@cache
def read(path: Path = SHIPPED) -> Weights:
    with np.load(path) as file:
        tables = {name: file.get(name) for name in SIZES}
        if file.get("version") != _VERSION or any(np.shape(tables[name]) != SIZES[name] for name in SIZES):
            raise ValueError(f"{path} does not hold weights of version {_VERSION}")
        return Weights(**{name: table.astype(np.float32) for name, table in tables.items()})


def write(weights: Weights, path: Path) -> None:
    halves = {name: table.astype(np.float16) for name, table in weights._asdict().items()}
    with path.open("wb") as file:
        np.savez(file, allow_pickle=False, version=_VERSION, **halves)


def line_units(weights: Weights, features: NDArray[np.uint8] | Floats) -> Floats:
    """The layer between patterns' features and their embeddings, for both directions of reading."""
    units: Floats = np.maximum(np.asarray(features, np.float32) @ weights.line_layer, 0)
    return units


def pattern_embeddings(weights: Weights, rule: Rule) -> NDArray[np.int16]:
    features, block = patterns(rule).features, 1024
    parts = [
        line_units(weights, features[:, start : start + block]).sum(axis=0) @ weights.embedding_layer
        for start in range(0, features.shape[1], block)
    ]
    own = np.array(np.rint(np.concatenate(parts) * _FEATURE_UNIT), np.int16)
    return np.hstack([own, own[patterns(rule).opposite]])


@cache
def distances() -> NDArray[np.uint8]:
    """By POINTS plus the difference of two points: an index into `distance_bias`, or 0 if they are far."""
    kinds = np.zeros(2 * POINTS, np.uint8)
    for dx, dy in product(range(-4, 5), repeat=2):
        short, long = sorted((abs(dx), abs(dy)))
        kinds[POINTS + dy * STRIDE + dx] = long * (long + 1) // 2 + short
    return kinds


def install(s: State, weights: Weights, rule: Rule, embeddings: NDArray[np.int16]) -> None:
    fill(s.pattern_of, patterns(rule).of_line[:, 0])
    s.embeddings[: len(embeddings)] = (
        embeddings if isinstance(s.embeddings, np.ndarray) else embeddings.tolist()
    )
    policy_scale = (ORDER_SCALE << POLICY_BITS) / _FEATURE_UNIT
    of_sums, of_windows = (_by_side(table, axis=0) for table in weights.first_layer)
    first_layer = np.concatenate([of_sums, of_windows * _FEATURE_UNIT / _WINDOW_UNIT], axis=1)
    context_layer = _by_side(weights.context_layer, axis=0) * CONTEXT_SCALE * policy_scale / _WINDOW_UNIT
    threat_sets = np.arange(1 << THREAT_INPUTS)[:, None] >> np.arange(THREAT_INPUTS) & 1
    for field, table, scale in (
        (s.window_layer, _factors(np.tile(weights.window_layer, 2) * _WINDOW_UNIT / _FEATURE_UNIT), 1),
        (s.window_bias, np.tile(weights.window_bias, 2), _WINDOW_UNIT),
        (s.context_layer, _factors(context_layer), 1),
        (s.first_layer, _paired(first_layer), _UNIT),
        (s.threat_layer, threat_sets @ np.rint(weights.threat_layer * _UNIT), _UNIT),
        (s.first_bias, weights.first_bias[list(ROLES[rule])], _UNIT**2),
        (s.second_layer, _paired(weights.second_layer), _UNIT),
        (s.second_bias, weights.second_bias, _UNIT**2),
        (s.score_layer, weights.score_layer, _UNIT),
        (s.swing_layer, weights.swing_layer, _UNIT),
        (s.policy_layer, _by_side(weights.policy_layer, axis=1), policy_scale),
        (s.policy_bias, _by_side(weights.policy_bias, axis=0), policy_scale * _UNIT),
        (s.distance_bias, weights.distance_bias[:, distances()].swapaxes(1, 2), ORDER_SCALE),
    ):
        fill(field, np.rint(table * scale).astype(np.int64))


def _by_side(table: Floats, axis: int) -> Floats:
    """The mover's and the opponent's weights, joined in the order of the sides, for each side to move."""
    return np.array([np.concatenate(list(table), axis), np.concatenate(list(table[::-1]), axis)])


def _factors(table: NDArray[np.floating]) -> NDArray[np.floating]:
    """As `lanes.scaled` reads them."""
    return np.clip(table * _FACTOR_UNIT, -_FACTOR_UNIT // 2, _FACTOR_UNIT // 2 - 1)


def _paired(layer: Floats) -> Floats:
    """As `lanes.weigh_pair` reads it."""
    *rest, inputs, units = layer.shape
    return layer.reshape(*rest, inputs // 2, 2, units).swapaxes(-1, -2).reshape(*rest, inputs // 2, 2 * units)
