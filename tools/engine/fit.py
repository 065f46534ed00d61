"""Fits the network to self-play: scores to the chance of winning, priorities to the moves chosen."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ai.gomoku.kernel.lanes import WIDE, WIDTH
from game.ai.gomoku.patterns import ROLE_COUNT, ROLES, patterns
from game.ai.gomoku.weights import (
    ACCUMULATOR_SCALE,
    CONTEXT_SCALE,
    LIMITS,
    SIZES,
    Floats,
    Weights,
    line_units,
)
from tools.engine import points, windows
from tools.engine.samples import Group
from tools.engine.soap import Soap

_BATCH = 1024
_POLICY_LOSS_WEIGHT = 0.15
"""Of the moves' loss, beside the score's."""
_SWING_LOSS_WEIGHT = 0.015
_USUAL_SWING, _LEAST_SWING, _MOST_SWING = 0.4, 0.025, 2.5
"""In log odds."""
_LOWEST_LOG = -2.0
"""It keeps one great surprise from swamping a batch."""
_CLEAR_ODDS = 4.0
"""Past these log odds, swings are not learnt: they say only how soon the search saw the win."""
_DECAY = 0.03
"""Weight decay."""
_WARM_UP_STEPS = 50
_HELD_OUT = 0.03

Batch = tuple[Group, NDArray[np.int64]]


class Pass(NamedTuple):
    """What the network makes of a batch."""

    odds: Floats
    """The log odds of winning."""
    swings: Floats
    """By board: the kernel's `upside` and `downside`."""
    policy_loss: float
    gradients: Weights


def random_weights(seed: int = 0) -> Weights:
    rng = np.random.default_rng(seed)
    deviations = {
        "line_layer": 0.2,
        "embedding_layer": 0.02,
        "window_layer": 0.3,
        "first_layer": 0.1,
        "second_layer": 0.2,
        "score_layer": 0.1,
    }
    return Weights(
        **{
            name: rng.normal(0, deviations.get(name, 0.02), size).astype(np.float32)
            for name, size in SIZES.items()
        }
    )


def fit(start: Weights, groups: Sequence[Group], epochs: int, rate: float) -> Weights:
    """Descends at a falling rate. Some runs of samples are held out, to report the losses."""
    rng = np.random.default_rng(0)
    weights = Weights(*(table.copy() for table in start))
    optimisers = [Soap(table) for table in weights]
    step = 0
    for epoch in range(epochs):
        batches = _batches(groups, rng, held_out=False)
        for group, chosen in batches:
            step += 1
            lr = rate * min(step / _WARM_UP_STEPS, 1) * (1 - step / (epochs * len(batches) + 1))
            gradients = run(weights, group, chosen).gradients
            for table, gradient, optimiser in zip(weights, gradients, optimisers, strict=True):
                table -= lr * (optimiser.direction(gradient) + _DECAY * table)
            for name, limit in LIMITS.items():
                getattr(weights, name).clip(-limit, limit, out=getattr(weights, name))
        if held := _batches(groups, rng, held_out=True):
            error, loss = losses(weights, held)
            print(
                f"epoch {epoch + 1}: squared error {error:.5f}, log loss of moves {loss:.4f}", file=sys.stderr
            )
    return weights


def _batches(groups: Sequence[Group], rng: np.random.Generator, held_out: bool) -> list[Batch]:
    batches: list[Batch] = []
    for group in groups:
        held = np.arange(len(group.samples)) // _BATCH % round(1 / _HELD_OUT) == 1
        rows = rng.permutation(np.flatnonzero(held == held_out))
        if len(rows):
            batches += [(group, part) for part in np.array_split(rows, max(1, len(rows) // _BATCH))]
    return [batches[index] for index in rng.permutation(len(batches))]


def losses(weights: Weights, batches: Sequence[Batch]) -> tuple[float, float]:
    """The mean squared error of the chances, and the mean log loss of the best moves."""
    errors, loss, choices = [], 0.0, 0
    for group, chosen in batches:
        done = run(weights, group, chosen)
        errors.append(_chance(done.odds) - group.samples["chance"][chosen])
        loss += done.policy_loss
        choices += int(np.count_nonzero(group.samples["best"][chosen] != points.NO_CHOICE))
    return float(np.mean(np.concatenate(errors) ** 2)), loss / choices


def _chance(odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2), np.float32)


def _errors(odds: Floats, chance: Floats) -> Floats:
    """How far the target lay above the score and below it, as ratios to the usual."""
    error = 2 * np.arctanh(0.9999 * (2 * chance - 1)) - odds
    sizes = np.clip(np.stack([error, -error], axis=1), 0, _MOST_SWING) + _LEAST_SWING
    return np.asarray(sizes / _USUAL_SWING, np.float32)


def _swing_gradient(swings: Floats, odds: Floats, chance: Floats) -> Floats:
    """Takes each error to be exponential, with the swing as the log of its mean."""
    surprise = _errors(odds, chance) * np.exp(-np.maximum(swings, _LOWEST_LOG))
    gradient = (1 - surprise) * (np.abs(odds) < _CLEAR_ODDS)[:, None]
    return np.asarray(gradient * _SWING_LOSS_WEIGHT, np.float32)


def _zeros(*size: int) -> Floats:
    return np.zeros(size, np.float32)


def run(w: Weights, group: Group, chosen: NDArray[np.int64]) -> Pass:
    """The forward pass of the kernel's `evaluation` in floating point, then backpropagation."""
    boards, size, known = (
        np.concatenate([group.samples.take(chosen), group.empty]),
        len(chosen),
        patterns(group.rule),
    )
    batch, width = boards[:size], w.embedding_layer.shape[1]
    sides = np.eye(2, dtype=np.float32)[batch["side"]]
    roles = sides @ np.eye(ROLE_COUNT, dtype=np.float32)[list(ROLES[group.rule])]
    threats = batch["threats"].reshape(size, -1).astype(np.float32)

    seen = points.renumber(boards, known.opposite)
    features, opposite = (
        known.features[:, seen].astype(np.float32),
        np.searchsorted(seen, known.opposite[seen]),
    )
    units = line_units(w, features)
    both_ways = units[0] + units[1]
    own = both_ways @ w.embedding_layer
    embeddings = np.hstack([own, own[opposite]])

    across, tile_of = windows.tiling(boards["kinds"].shape[1])
    listed, square = (len(boards), across**2, WIDE), (len(boards), across, across, WIDE)
    tiles, mixing = _zeros(*listed), windows.mixing(w.window_layer)
    points.accumulate(boards, embeddings, tile_of, tiles)
    sums = windows.to_windows(tiles.reshape(square))
    window_units = np.maximum(windows.times(sums, mixing) + np.tile(w.window_bias, 2), 0)
    totals = np.hstack([tiles.sum(axis=1), window_units.sum(axis=(1, 2))])
    inputs = (totals[:size] - sides @ totals[size:]) * ACCUMULATOR_SCALE
    first_layer, policy_layer = w.first_layer.reshape(-1, WIDTH), np.hstack(list(w.policy_layer))
    first = np.maximum(
        inputs @ first_layer + threats @ w.threat_layer.reshape(-1, WIDTH) + roles @ w.first_bias, 0
    )
    second = np.maximum(first @ w.second_layer + w.second_bias, 0)
    odds, swings = second @ w.score_layer, second @ w.swing_layer.T
    near, context = windows.to_tiles(window_units).reshape(listed), w.context_layer.ravel() * CONTEXT_SCALE
    policy = near * context
    policy[:size] += (first @ policy_layer + w.policy_bias.ravel())[:, None]

    d_moves = _zeros(*boards["kinds"].shape), _zeros(*listed), np.zeros_like(w.distance_bias)
    policy_loss = points.policy_loss(batch, embeddings, tile_of, policy, w.distance_bias, d_moves)
    d_priority, d_tile_policy, d_distance_bias = (gradient * _POLICY_LOSS_WEIGHT for gradient in d_moves)
    d_policy, d_odds = d_tile_policy[:size].sum(axis=1), _chance(odds) - batch["chance"]
    d_swings = _swing_gradient(swings, odds, batch["chance"])
    d_second = (np.outer(d_odds, w.score_layer) + d_swings @ w.swing_layer) * (second > 0)
    d_first = (d_second @ w.second_layer.T + d_policy @ policy_layer.T) * (first > 0)
    d_inputs = d_first @ first_layer.T * ACCUMULATOR_SCALE
    d_totals = np.vstack([d_inputs, -sides.T @ d_inputs])[:, None, None]
    d_window = windows.to_windows((d_tile_policy * context).reshape(square)) + d_totals[..., WIDE:]
    d_window *= window_units > 0
    d_tiles = windows.to_tiles(windows.times(d_window, mixing.T)) + d_totals[..., :WIDE]
    d_pair = np.zeros_like(embeddings)
    points.backpropagate(boards, embeddings, tile_of, policy, (d_priority, d_tiles.reshape(listed), d_pair))
    d_embedding = d_pair[:, :width] + d_pair[opposite, width:]
    d_unit = (d_embedding @ w.embedding_layer.T) * (units > 0)
    gradients = Weights(
        line_layer=features[0].T @ d_unit[0] + features[1].T @ d_unit[1],
        embedding_layer=both_ways.T @ d_embedding,
        window_layer=windows.layer_gradient(sums.reshape(-1, WIDE).T @ d_window.reshape(-1, WIDE)),
        window_bias=windows.of_both_sides(d_window.sum(axis=(0, 1, 2))),
        first_layer=(inputs.T @ d_first).reshape(w.first_layer.shape),
        threat_layer=(threats.T @ d_first).reshape(w.threat_layer.shape),
        first_bias=roles.T @ d_first,
        second_layer=first.T @ d_second,
        second_bias=d_second.sum(axis=0),
        score_layer=d_odds @ second,
        swing_layer=d_swings.T @ second,
        policy_layer=np.array(np.hsplit(first.T @ d_policy, 2)),
        policy_bias=d_policy.sum(axis=0).reshape(2, -1),
        context_layer=np.einsum("btf,btf->f", d_tile_policy, near).reshape(2, -1) * CONTEXT_SCALE,
        distance_bias=d_distance_bias,
    )
    return Pass(odds, swings, policy_loss, gradients)
