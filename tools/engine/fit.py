"""Fits the network to self-play: scores to the chance of winning, priorities to the moves chosen."""

import sys
from typing import NamedTuple

import numpy as np

from game.ai.gomoku.kernel.lanes import WIDTH
from game.ai.gomoku.weights import ACCUMULATOR_SCALE, SIZES, Floats, Weights, line_units
from tools.engine import points
from tools.engine.samples import BOARD, NO_CHOICE, Samples, all_patterns

_BATCH = 512
_POLICY_LOSS_WEIGHT = 0.15
"""Of the moves' loss, beside the score's."""
_DECAY = 0.03
"""Weight decay."""
_WARM_UP_STEPS = 100
_DEAD_SHARE = 0.02
"""A unit counts as dead if its gradient is below this share of the mean."""
_HELD_OUT = 0.03


class Pass(NamedTuple):
    """What the network makes of a batch."""

    odds: Floats
    """The log odds of winning."""
    policy_loss: float
    gradients: Weights


def random_weights(seed: int = 0) -> Weights:
    rng = np.random.default_rng(seed)
    deviations = {
        "line_layer": 0.2,
        "embedding_layer": 0.02,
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


def fit(start: Weights, samples: Samples, empty: Samples, epochs: int, rate: float) -> Weights:
    """Adam with weight decay, at a falling rate. Some runs of samples are held out, to report the losses."""
    rng = np.random.default_rng(0)
    held = np.arange(len(samples)) // _BATCH % round(1 / _HELD_OUT) == 1
    weights = Weights(*(table.copy() for table in start))
    means, squares = ([np.zeros_like(table) for table in weights] for _ in range(2))
    batches = max(1, int((~held).sum()) // _BATCH)
    for epoch in range(epochs):
        if epoch < epochs / 2:
            revive(
                weights,
                run(weights, samples, rng.integers(len(samples), size=_BATCH), empty).gradients,
                rng,
            )
        for index, chosen in enumerate(np.array_split(rng.permutation(np.flatnonzero(~held)), batches)):
            step = epoch * batches + index + 1
            lr = rate * min(step / _WARM_UP_STEPS, 1) * (1 - step / (epochs * batches + 1))
            gradients = run(weights, samples, chosen, empty).gradients
            for table, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient**2 - square)
                table -= lr * (mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-6) + _DECAY * table)
        if held.any():
            error, loss = losses(weights, samples[held], empty)
            print(
                f"epoch {epoch + 1}: squared error {error:.5f}, log loss of moves {loss:.4f}", file=sys.stderr
            )
    return weights


def revive(w: Weights, gradients: Weights, rng: np.random.Generator) -> None:
    """A dead ReLU gets no gradient. Each becomes a noisy copy of a live unit, and shares its output."""
    # For each layer: the gradients of some inputs, the input tables and the output tables, units last.
    layers = (
        (
            gradients.embedding_layer,
            [w.embedding_layer],
            [w.first_layer.swapaxes(1, 2), w.policy_layer, w.policy_bias],
        ),
        (
            gradients.threat_layer,
            [w.first_layer, w.threat_layer, w.first_bias],
            [w.second_layer.T, w.policy_layer.swapaxes(1, 2)],
        ),
        (gradients.second_layer, [w.second_layer, w.second_bias], [w.score_layer]),
    )
    for gradient, inputs, outputs in layers:
        activity = np.abs(gradient).reshape(-1, WIDTH).sum(axis=0)
        dead = np.flatnonzero(activity < _DEAD_SHARE * activity.mean())
        for unit, twin in zip(dead, np.argsort(-activity), strict=False):
            for table in inputs:
                table[..., unit] = table[..., twin] * rng.normal(1, 0.2, table.shape[:-1])
            for table in outputs:
                table[..., unit] = table[..., twin] * rng.uniform(0.2, 0.8, table.shape[:-1])
                table[..., twin] -= table[..., unit]


def losses(weights: Weights, samples: Samples, empty: Samples) -> tuple[float, float]:
    """The mean squared error of the chances, and the mean log loss of the best moves."""
    parts = np.array_split(np.arange(len(samples)), len(samples) // _BATCH + 1)
    passes = [run(weights, samples, part, empty) for part in parts]
    errors = _chance(np.concatenate([done.odds for done in passes])) - samples["chance"]
    choices = np.count_nonzero(samples["best"] != NO_CHOICE)
    return float(np.mean(errors**2)), sum(done.policy_loss for done in passes) / choices


def _chance(odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2), np.float32)


def _zeros(*size: int) -> Floats:
    return np.zeros(size, np.float32)


def run(w: Weights, samples: Samples, chosen: np.ndarray, empty: Samples) -> Pass:
    """The forward pass of the kernel's `evaluation` in floating point, then backpropagation."""
    batch = samples.take(chosen)
    boards, size, known = np.concatenate([batch, empty]), len(batch), all_patterns()
    roles = np.eye(len(empty), dtype=np.float32)[batch["role"]]
    threats = batch["threats"].reshape(size, -1).astype(np.float32)

    seen = np.zeros(len(known.opposite), np.bool_)
    points.mark_patterns(boards, seen)
    seen[known.opposite[seen]] = True
    row_of = (np.cumsum(seen) - 1).astype(np.uint32)
    features, opposite = known.features[:, seen], row_of[known.opposite[seen]]
    units = line_units(w, features)
    both_ways = units[0] + units[1]
    embeddings = both_ways @ w.embedding_layer

    at_points = np.empty((len(boards), len(BOARD), 2 * WIDTH), np.float32)
    totals = _zeros(len(boards), 2 * WIDTH)
    points.accumulate(boards, row_of, np.hstack([embeddings, embeddings[opposite]]), at_points, totals)
    inputs = (totals[:size] - roles @ totals[size:]) * ACCUMULATOR_SCALE
    first_layer, policy_layer = w.first_layer.reshape(-1, WIDTH), np.hstack(list(w.policy_layer))
    first = np.maximum(
        inputs @ first_layer + threats @ w.threat_layer.reshape(-1, WIDTH) + roles @ w.first_bias, 0
    )
    second = np.maximum(first @ w.second_layer + w.second_bias, 0)
    odds = second @ w.score_layer
    policy = np.vstack([first @ policy_layer + w.policy_bias.ravel(), _zeros(len(empty), 2 * WIDTH)])

    d_moves = _zeros(len(boards), len(BOARD)), _zeros(size, 2 * WIDTH), np.zeros_like(w.distance_bias)
    policy_loss = points.policy_loss(batch, at_points, policy, w.distance_bias, d_moves)
    d_priority, d_policy, d_distance_bias = (gradient * _POLICY_LOSS_WEIGHT for gradient in d_moves)
    d_odds = _chance(odds) - batch["chance"]
    d_second = np.outer(d_odds, w.score_layer) * (second > 0)
    d_first = (d_second @ w.second_layer.T + d_policy @ policy_layer.T) * (first > 0)
    d_total = d_first @ first_layer.T * ACCUMULATOR_SCALE
    d_pair = _zeros(len(embeddings), 2 * WIDTH)
    points.backpropagate(
        boards, row_of, at_points, policy, (d_priority, np.vstack([d_total, -roles.T @ d_total]), d_pair)
    )
    d_embedding = d_pair[:, :WIDTH] + d_pair[opposite, WIDTH:]
    d_unit = (d_embedding @ w.embedding_layer.T) * (units > 0)
    gradients = Weights(
        line_layer=np.vstack(list(features)).astype(np.float32).T @ np.vstack(list(d_unit)),
        embedding_layer=both_ways.T @ d_embedding,
        first_layer=(inputs.T @ d_first).reshape(w.first_layer.shape),
        threat_layer=(threats.T @ d_first).reshape(w.threat_layer.shape),
        first_bias=roles.T @ d_first,
        second_layer=first.T @ d_second,
        second_bias=d_second.sum(axis=0),
        score_layer=d_odds @ second,
        policy_layer=np.array(np.hsplit(first.T @ d_policy, 2)),
        policy_bias=d_policy.sum(axis=0).reshape(2, -1),
        distance_bias=d_distance_bias,
    )
    return Pass(odds, policy_loss, gradients)
