"""Fits a style's weights: logistic regression for the evaluation, and softmax for the move ordering."""

import sys

import numpy as np
from numpy.typing import NDArray

from game.ai.gomoku.kernel.shapes import COMBINATIONS
from game.ai.gomoku.kernel.state import DISTANCES, EVEN_ODDS_SCALE, ORDER_SCALE, TERM_PARTS, Rows
from game.ai.gomoku.weights import TERMS, Ordering, Style, terms
from tools.engine.samples import Samples

Numbers = NDArray[np.float64]

_VALUE_PULL = 60.0
_ORDER_PULL = 6.0
"""How strongly a weight keeps to the one it starts from; rare terms would otherwise go wild."""
_STEPS = 900
_BATCH = 512


def fit_style(start: Style, samples: Samples, restricted: tuple[bool, bool]) -> Style:
    value, presence = _fit_evaluation(start, samples)
    calm = _fit_ordering(start.calm, samples.choices[0], restricted)
    return Style(value, presence, calm, _fit_ordering(start.threatened, samples.choices[1], restricted))


def _rows(numbers: Numbers, scale: float) -> Rows:
    rows: Rows = np.rint(numbers * scale).astype(int).reshape(2, -1).tolist()
    return rows


def _fit_evaluation(start: Style, samples: Samples) -> tuple[Rows, Rows]:
    features, chances = np.array(samples.features, np.float64), np.array(samples.chances)
    prior = np.concatenate([np.ravel(start.value) / TERM_PARTS, np.ravel(start.presence)]) / EVEN_ODDS_SCALE
    weights = np.zeros_like(prior)
    for _ in range(7):
        predicted = 0.5 + 0.5 * np.tanh(features @ weights / 2)
        slope = features.T @ (predicted - chances) + _VALUE_PULL * (weights - prior)
        curvature = (features.T * (predicted * (1 - predicted))) @ features
        weights -= np.linalg.solve(curvature + _VALUE_PULL * np.eye(len(prior)), slope)
    errors = [np.mean((0.5 + 0.5 * np.tanh(features @ w / 2) - chances) ** 2) for w in (prior, weights)]
    print(f"{len(chances)} positions, squared error {errors[0]:.4f} to {errors[1]:.4f}", file=sys.stderr)
    return _rows(weights[: 2 * TERMS], EVEN_ODDS_SCALE * TERM_PARTS), _rows(
        weights[2 * TERMS :], EVEN_ODDS_SCALE
    )


def _fit_ordering(
    start: Ordering, choices: list[NDArray[np.int16]], restricted: tuple[bool, bool]
) -> Ordering:
    if not choices:
        return start
    prior = np.concatenate([np.ravel(start.priority) / TERM_PARTS, np.ravel(start.closeness)]) / ORDER_SCALE
    weights, mean, spread = prior.copy(), np.zeros_like(prior), np.zeros_like(prior)
    chance = np.random.default_rng(0)
    losses = []
    for step in range(1, _STEPS + 1):  # Adam, at a falling rate.
        batch = [choices[index] for index in chance.integers(len(choices), size=_BATCH)]
        loss, slope = _ordering_slope(weights, batch, restricted)
        slope += _ORDER_PULL * (weights - prior) / len(choices)
        mean += 0.1 * (slope - mean)
        spread += 0.01 * (slope**2 - spread)
        weights -= 0.03 * (1 - step / _STEPS) * mean / (np.sqrt(spread / (1 - 0.99**step)) + 1e-6)
        losses.append(loss)
    print(f"{len(choices)} choices, log loss {np.mean(losses[-50:]):.3f}", file=sys.stderr)
    return Ordering(
        _rows(weights[: 2 * TERMS], ORDER_SCALE * TERM_PARTS), _rows(weights[2 * TERMS :], ORDER_SCALE)
    )


def _ordering_slope(
    weights: Numbers, batch: list[NDArray[np.int16]], restricted: tuple[bool, bool]
) -> tuple[float, Numbers]:
    columns = np.concatenate(batch).T.astype(np.intp)
    sizes = np.array([len(choice) for choice in batch])
    firsts = np.cumsum(sizes) - sizes
    counts = [terms(flag) for flag in restricted]
    rows = weights[: 2 * TERMS].reshape(2, -1).astype(np.float32)
    tables = [counts[0] @ rows[0], counts[1] @ rows[1], *weights[2 * TERMS :].reshape(2, -1)]
    odds = np.exp(np.sum([table[column] for table, column in zip(tables, columns, strict=True)], axis=0))
    errors = odds / np.repeat(np.add.reduceat(odds, firsts), sizes)
    loss = -np.log(errors[firsts]).mean()
    errors[firsts] -= 1
    slopes: list[NDArray[np.number]] = [
        np.bincount(columns[row], errors, COMBINATIONS).astype(np.float32) @ counts[row] for row in (0, 1)
    ]
    slopes += [np.bincount(column, errors, DISTANCES) for column in columns[2:]]
    return float(loss), np.concatenate(slopes, dtype=np.float64) / len(batch)
