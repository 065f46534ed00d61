"""Fits the network to self-play: scores to the chance of winning, priorities to the moves chosen."""

import sys
from typing import NamedTuple

import numpy as np

from game.ai.gomoku.kernel.lanes import WIDTH
from game.ai.gomoku.weights import SIZES, TOTAL_SHARE, Floats, Weights, line_units
from tools.engine import points
from tools.engine.samples import BOARD, NO_CHOICE, Samples, all_views

_BATCH = 512
_CHOICE_SHARE = 0.15
"""Of the moves' loss, beside the score's."""
_DECAY = 0.03
_WARM_UP_STEPS = 100
_FAINT_LIFE = 0.02
_HELD_OUT = 0.03


class Pass(NamedTuple):
    """What the network makes of a batch."""

    odds: Floats
    """The log odds of winning."""
    choice_loss: float
    slopes: Weights


def random_weights(seed: int = 0) -> Weights:
    chance = np.random.default_rng(seed)
    spreads = {
        "line_layer": 0.2,
        "trait_layer": 0.02,
        "first_layer": 0.1,
        "second_layer": 0.2,
        "score_layer": 0.1,
    }
    return Weights(
        **{
            name: chance.normal(0, spreads.get(name, 0.02), size).astype(np.float32)
            for name, size in SIZES.items()
        }
    )


def fit(start: Weights, samples: Samples, bare: Samples, epochs: int, rate: float) -> Weights:
    """Adam with weight decay, at a falling rate. Some runs of samples are held out, to report the losses."""
    chance = np.random.default_rng(0)
    held = np.arange(len(samples)) // _BATCH % round(1 / _HELD_OUT) == 1
    weights = Weights(*(table.copy() for table in start))
    means, spreads = ([np.zeros_like(table) for table in weights] for _ in range(2))
    batches = max(1, int((~held).sum()) // _BATCH)
    for epoch in range(epochs):
        if epoch < epochs / 2:
            revive(
                weights,
                run(weights, samples, chance.integers(len(samples), size=_BATCH), bare).slopes,
                chance,
            )
        for index, chosen in enumerate(np.array_split(chance.permutation(np.flatnonzero(~held)), batches)):
            step = epoch * batches + index + 1
            pace = rate * min(step / _WARM_UP_STEPS, 1) * (1 - step / (epochs * batches + 1))
            slopes = run(weights, samples, chosen, bare).slopes
            for table, slope, mean, spread in zip(weights, slopes, means, spreads, strict=True):
                mean += 0.1 * (slope - mean)
                spread += 0.01 * (slope**2 - spread)
                table -= pace * (mean / (np.sqrt(spread / (1 - 0.99**step)) + 1e-6) + _DECAY * table)
        if held.any():
            error, loss = losses(weights, samples[held], bare)
            print(
                f"epoch {epoch + 1}: squared error {error:.5f}, log loss of moves {loss:.4f}", file=sys.stderr
            )
    return weights


def revive(w: Weights, slopes: Weights, chance: np.random.Generator) -> None:
    """A unit that is never positive learns nothing more. Each such becomes a rough twin of a live one."""
    # For each layer: the slopes of some inputs, the input tables and the output tables, units last.
    layers = (
        (slopes.trait_layer, [w.trait_layer], [w.first_layer.swapaxes(1, 2), w.focus_layer, w.focus_bias]),
        (
            slopes.threat_layer,
            [w.first_layer, w.threat_layer, w.first_bias],
            [w.second_layer.T, w.focus_layer.swapaxes(1, 2)],
        ),
        (slopes.second_layer, [w.second_layer, w.second_bias], [w.score_layer]),
    )
    for slope, inputs, outputs in layers:
        life = np.abs(slope).reshape(-1, WIDTH).sum(axis=0)
        dead = np.flatnonzero(life < _FAINT_LIFE * life.mean())
        for unit, twin in zip(dead, np.argsort(-life), strict=False):
            for table in inputs:
                table[..., unit] = table[..., twin] * chance.normal(1, 0.2, table.shape[:-1])
            for table in outputs:
                table[..., unit] = table[..., twin] * chance.uniform(0.2, 0.8, table.shape[:-1])
                table[..., twin] -= table[..., unit]


def losses(weights: Weights, samples: Samples, bare: Samples) -> tuple[float, float]:
    """The mean squared error of the chances, and the mean log loss of the best moves."""
    parts = np.array_split(np.arange(len(samples)), len(samples) // _BATCH + 1)
    passes = [run(weights, samples, part, bare) for part in parts]
    errors = _chance(np.concatenate([done.odds for done in passes])) - samples["chance"]
    choices = np.count_nonzero(samples["best"] != NO_CHOICE)
    return float(np.mean(errors**2)), sum(done.choice_loss for done in passes) / choices


def _chance(odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2), np.float32)


def _zeros(*size: int) -> Floats:
    return np.zeros(size, np.float32)


def run(w: Weights, samples: Samples, chosen: np.ndarray, bare: Samples) -> Pass:
    """The kernel's `evaluation` in floating point, and then back again for the slopes of the summed loss."""
    batch = samples.take(chosen)
    boards, size, known = np.concatenate([batch, bare]), len(batch), all_views()
    roles = np.eye(len(bare), dtype=np.float32)[batch["role"]]
    threats = batch["threats"].reshape(size, -1).astype(np.float32)

    seen = np.zeros(len(known.opposite), np.bool_)
    points.mark_views(boards, seen)
    seen[known.opposite[seen]] = True
    row_of = (np.cumsum(seen) - 1).astype(np.uint32)
    features, opposite = known.features[:, seen], row_of[known.opposite[seen]]
    units = line_units(w, features)
    both_ways = units[0] + units[1]
    traits = both_ways @ w.trait_layer

    at_points = np.empty((len(boards), len(BOARD), 2 * WIDTH), np.float32)
    totals = _zeros(len(boards), 2 * WIDTH)
    points.add_up(boards, row_of, np.hstack([traits, traits[opposite]]), at_points, totals)
    inputs = (totals[:size] - roles @ totals[size:]) * TOTAL_SHARE
    first_layer, focus_layer = w.first_layer.reshape(-1, WIDTH), np.hstack(list(w.focus_layer))
    first = np.maximum(
        inputs @ first_layer + threats @ w.threat_layer.reshape(-1, WIDTH) + roles @ w.first_bias, 0
    )
    second = np.maximum(first @ w.second_layer + w.second_bias, 0)
    odds = second @ w.score_layer
    focus = np.vstack([first @ focus_layer + w.focus_bias.ravel(), _zeros(len(bare), 2 * WIDTH)])

    by_moves = _zeros(len(boards), len(BOARD)), _zeros(size, 2 * WIDTH), np.zeros_like(w.closeness)
    choice_loss = points.judge_moves(batch, at_points, focus, w.closeness, by_moves)
    by_priority, by_focus, by_closeness = (slope * _CHOICE_SHARE for slope in by_moves)
    by_odds = _chance(odds) - batch["chance"]
    by_second = np.outer(by_odds, w.score_layer) * (second > 0)
    by_first = (by_second @ w.second_layer.T + by_focus @ focus_layer.T) * (first > 0)
    by_total = by_first @ first_layer.T * TOTAL_SHARE
    by_pair = _zeros(len(traits), 2 * WIDTH)
    points.pass_back(
        boards, row_of, at_points, focus, (by_priority, np.vstack([by_total, -roles.T @ by_total]), by_pair)
    )
    by_trait = by_pair[:, :WIDTH] + by_pair[opposite, WIDTH:]
    by_unit = (by_trait @ w.trait_layer.T) * (units > 0)
    slopes = Weights(
        line_layer=np.vstack(list(features)).astype(np.float32).T @ np.vstack(list(by_unit)),
        trait_layer=both_ways.T @ by_trait,
        first_layer=(inputs.T @ by_first).reshape(w.first_layer.shape),
        threat_layer=(threats.T @ by_first).reshape(w.threat_layer.shape),
        first_bias=roles.T @ by_first,
        second_layer=first.T @ by_second,
        second_bias=by_second.sum(axis=0),
        score_layer=by_odds @ second,
        focus_layer=np.array(np.hsplit(first.T @ by_focus, 2)),
        focus_bias=by_focus.sum(axis=0).reshape(2, -1),
        closeness=by_closeness,
    )
    return Pass(odds, choice_loss, slopes)
