"""The part of fitting that visits every point of every board, compiled.

A row of embeddings or features holds the mover's and then the opponent's.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from game.ai.gomoku.weights import Floats
from game.ai.jit import IS_COMPILED, numba
from tools.engine.samples import LISTED, NO_CHOICE, TAKEN

FunctionT = TypeVar("FunctionT", bound=Callable[..., object])


def _fast(function: FunctionT) -> FunctionT:
    return (
        cast(FunctionT, numba.njit(fastmath=True, error_model="numpy")(function)) if IS_COMPILED else function
    )


@_fast
def accumulate(
    batch: Any, row_of: NDArray[np.uint32], embeddings: Floats, points: Floats, totals: Floats
) -> None:
    """Fills in the features of each board's points, and adds them to its totals."""
    for board in range(len(batch)):
        patterns, kinds = batch[board]["patterns"], batch[board]["kinds"]
        for point in range(len(kinds)):
            if kinds[point] != TAKEN:
                a, b = row_of[patterns[point, 0]], row_of[patterns[point, 1]]
                c, d = row_of[patterns[point, 2]], row_of[patterns[point, 3]]
                for i in range(embeddings.shape[1]):
                    summed = embeddings[a, i] + embeddings[b, i] + embeddings[c, i] + embeddings[d, i]
                    feature = max(summed, np.float32(0))
                    points[board, point, i] = feature
                    totals[board, i] += feature


@_fast
def policy_loss(
    batch: Any,
    points: Floats,
    policy: Floats,
    distance_bias: Floats,
    gradients: tuple[Floats, Floats, Floats],
) -> float:
    """The summed log loss of the best moves. Adds its gradients for priority, policy and distance_bias."""
    d_priority, d_policy, d_distance_bias = gradients
    loss = 0.0
    for board in range(len(batch)):
        sample, odds = batch[board], d_priority[board]
        if sample["best"] == NO_CHOICE:
            continue
        listed, distances = np.flatnonzero(sample["kinds"] == LISTED), sample["distances"]
        near, d_near = distance_bias[sample["threatened"]], d_distance_bias[sample["threatened"]]
        top = -np.inf
        for point in listed:
            priority = near[distances[point, 0], 0] + near[distances[point, 1], 1]
            for i in range(policy.shape[1]):
                priority += policy[board, i] * points[board, point, i]
            odds[point], top = priority, max(top, priority)
        for point in listed:
            odds[point] = np.exp(np.float32(max(odds[point] - top, -30)))
        odds /= odds.sum()
        loss -= np.log(odds[sample["best"]])
        odds[sample["best"]] -= 1
        for point in listed:
            gradient = odds[point]
            d_near[distances[point, 0], 0] += gradient
            d_near[distances[point, 1], 1] += gradient
            for i in range(policy.shape[1]):
                d_policy[board, i] += gradient * points[board, point, i]
    return loss


@_fast
def backpropagate(
    batch: Any,
    row_of: NDArray[np.uint32],
    points: Floats,
    policy: Floats,
    gradients: tuple[Floats, Floats, Floats],
) -> None:
    """From the gradients of the priorities and the totals, adds those of the patterns' embeddings."""
    d_priority, d_total, d_embedding = gradients
    d_sum = np.zeros(policy.shape[1], np.float32)
    for board in range(len(batch)):
        patterns, kinds = batch[board]["patterns"], batch[board]["kinds"]
        for point in range(len(kinds)):
            if kinds[point] != TAKEN:
                gradient = d_priority[board, point]
                for i in range(len(d_sum)):
                    both = d_total[board, i] + gradient * policy[board, i]
                    d_sum[i] = both if points[board, point, i] > 0 else np.float32(0)
                for axis in range(4):
                    row = row_of[patterns[point, axis]]
                    for i in range(len(d_sum)):
                        d_embedding[row, i] += d_sum[i]


@_fast
def mark_patterns(batch: Any, seen: NDArray[np.bool_]) -> None:
    for board in range(len(batch)):
        patterns = batch[board]["patterns"]
        for point in range(len(patterns)):
            for axis in range(4):
                seen[patterns[point, axis]] = True
