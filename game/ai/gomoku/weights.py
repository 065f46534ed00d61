"""The network's weights, and how they become the kernel's integer tables.

The traits of views are not stored: a small network of its own makes them, so that like lines get like traits.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.ai.gomoku.kernel.lanes import WIDTH
from game.ai.gomoku.kernel.state import DISTANCES, ORDER_SCALE, THREAT_INPUTS, UNIT_BITS, State
from game.ai.gomoku.views import FEATURES, ROLE_COUNT, ROLES, views
from game.ai.jit import fill
from game.rules.in_a_row import Rule

Floats: TypeAlias = NDArray[np.float32]

SHIPPED = Path(__file__).with_name("weights.npz")
TOTAL_SHARE = 1 / 8
"""The board's total of a trait is scaled by this before the first layer."""

_VERSION = 2
_LINE_UNITS = 96
_UNIT = 1 << UNIT_BITS


class Weights(NamedTuple):
    """An axis of length 2 is for the side to move, then its opponent."""

    line_layer: Floats
    trait_layer: Floats
    first_layer: Floats
    threat_layer: Floats
    first_bias: Floats
    second_layer: Floats
    second_bias: Floats
    score_layer: Floats
    focus_layer: Floats
    focus_bias: Floats
    closeness: Floats
    """By whether the mover is threatened, and the distance from each side's last stone."""


SIZES = {
    "line_layer": (FEATURES, _LINE_UNITS),
    "trait_layer": (_LINE_UNITS, WIDTH),
    "first_layer": (2, WIDTH, WIDTH),
    "threat_layer": (2, THREAT_INPUTS, WIDTH),
    "first_bias": (ROLE_COUNT, WIDTH),
    "second_layer": (WIDTH, WIDTH),
    "second_bias": (WIDTH,),
    "score_layer": (WIDTH,),
    "focus_layer": (2, WIDTH, WIDTH),
    "focus_bias": (2, WIDTH),
    "closeness": (2, DISTANCES, 2),
}


@cache
def read(path: Path = SHIPPED) -> Weights:
    with np.load(path) as file:
        if file.get("version") != _VERSION or any(np.shape(file.get(name)) != SIZES[name] for name in SIZES):
            raise ValueError(f"{path} does not hold weights of version {_VERSION}")
        return Weights(**{name: file[name].astype(np.float32) for name in SIZES})


def write(weights: Weights, path: Path) -> None:
    halves = {name: table.astype(np.float16) for name, table in weights._asdict().items()}
    with path.open("wb") as file:
        np.savez(file, allow_pickle=False, version=_VERSION, **halves)


def line_units(weights: Weights, features: NDArray[np.uint8]) -> Floats:
    """The layer between views' features and their traits, for both directions of reading."""
    units: Floats = np.maximum(features.astype(np.float32) @ weights.line_layer, 0)
    return units


def view_traits(weights: Weights, rule: Rule) -> NDArray[np.int16]:
    features, block = views(rule).features, 1024
    parts = [
        line_units(weights, features[:, start : start + block]).sum(axis=0) @ weights.trait_layer
        for start in range(0, features.shape[1], block)
    ]
    return np.array(np.rint(np.concatenate(parts) * _UNIT * TOTAL_SHARE), np.int16)


def install(s: State, weights: Weights, rule: Rule, traits: NDArray[np.int16]) -> None:
    fill(s.view_of, views(rule).of_line)
    s.traits[: len(traits)] = traits if isinstance(s.traits, np.ndarray) else traits.tolist()
    focus_scale = ORDER_SCALE / TOTAL_SHARE
    for field, table, scale in (
        (s.first_layer, weights.first_layer, _UNIT),
        (s.threat_layer, weights.threat_layer, _UNIT),
        (s.first_bias, weights.first_bias[list(ROLES[rule])], _UNIT**2),
        (s.second_layer, weights.second_layer, _UNIT),
        (s.second_bias, weights.second_bias, _UNIT**2),
        (s.score_layer, weights.score_layer, _UNIT),
        (s.focus_layer, weights.focus_layer, focus_scale),
        (s.focus_bias, weights.focus_bias, focus_scale * _UNIT),
        (s.closeness, weights.closeness, ORDER_SCALE),
    ):
        fill(field, np.rint(table * scale).astype(np.int64))
