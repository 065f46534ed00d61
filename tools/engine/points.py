"""The part of fitting that visits every point of every board, compiled.

A row of embeddings or features holds the mover's and then the opponent's. Each pass sums the embeddings
again, which is quicker than keeping a batch's features in memory. The policy is by board and tile.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from game.ai.gomoku.kernel.lanes import WIDE
from game.ai.gomoku.weights import Floats
from game.ai.jit import IS_COMPILED, numba

FunctionT = TypeVar("FunctionT", bound=Callable[..., object])
Tiling = NDArray[np.int64]

TAKEN, EMPTY, LISTED = range(3)
NO_CHOICE = -1
_NEGLIGIBLE = 0.0003
"""A move that is given less chance than this is left out of the gradient."""


def fast(function: FunctionT) -> FunctionT:
    return (
        cast(FunctionT, numba.njit(fastmath=True, error_model="numpy")(function)) if IS_COMPILED else function
    )


@fast
def accumulate(batch: Any, embeddings: Floats, tile_of: Tiling, tiles: Floats) -> None:
    """Adds the features of each board's points to its tiles."""
    for board in range(len(batch)):
        patterns, kinds = batch[board]["patterns"], batch[board]["kinds"]
        for point in range(len(kinds)):
            if kinds[point] != TAKEN:
                a, b, c, d = patterns[point, 0], patterns[point, 1], patterns[point, 2], patterns[point, 3]
                tile = tile_of[point]
                for i in range(WIDE):
                    summed = embeddings[a, i] + embeddings[b, i] + embeddings[c, i] + embeddings[d, i]
                    tiles[board, tile, i] += max(summed, np.float32(0))


@fast
def policy_loss(
    batch: Any,
    embeddings: Floats,
    tile_of: Tiling,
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
        listed = np.flatnonzero(sample["kinds"] == LISTED)
        patterns, distances = sample["patterns"], sample["distances"]
        near, d_near = distance_bias[sample["threatened"]], d_distance_bias[sample["threatened"]]
        top = -np.inf
        for point in listed:
            a, b, c, d = patterns[point, 0], patterns[point, 1], patterns[point, 2], patterns[point, 3]
            tile = tile_of[point]
            priority = near[distances[point, 0], 0] + near[distances[point, 1], 1]
            for i in range(WIDE):
                summed = embeddings[a, i] + embeddings[b, i] + embeddings[c, i] + embeddings[d, i]
                priority += policy[board, tile, i] * max(summed, np.float32(0))
            odds[point], top = priority, max(top, priority)
        for point in listed:
            odds[point] = np.exp(np.float32(max(odds[point] - top, -30)))
        odds /= odds.sum()
        loss -= np.log(odds[sample["best"]])
        for point in listed:
            odds[point] *= odds[point] >= _NEGLIGIBLE
        # The gradients must sum to zero, or raising all priorities alike would seem to pay, without end.
        odds[sample["best"]] -= odds.sum()
        for point in listed:
            if not odds[point]:
                continue
            gradient, tile = odds[point], tile_of[point]
            d_near[distances[point, 0], 0] += gradient
            d_near[distances[point, 1], 1] += gradient
            a, b, c, d = patterns[point, 0], patterns[point, 1], patterns[point, 2], patterns[point, 3]
            for i in range(WIDE):
                summed = embeddings[a, i] + embeddings[b, i] + embeddings[c, i] + embeddings[d, i]
                d_policy[board, tile, i] += gradient * max(summed, np.float32(0))
    return loss


@fast
def backpropagate(
    batch: Any, embeddings: Floats, tile_of: Tiling, policy: Floats, gradients: tuple[Floats, Floats, Floats]
) -> None:
    """From the gradients of the priorities and the tiles, adds those of the patterns' embeddings."""
    d_priority, d_tiles, d_embedding = gradients
    d_sum = np.zeros(WIDE, np.float32)
    for board in range(len(batch)):
        patterns, kinds = batch[board]["patterns"], batch[board]["kinds"]
        for point in range(len(kinds)):
            if kinds[point] != TAKEN:
                gradient, tile = d_priority[board, point], tile_of[point]
                a, b, c, d = patterns[point, 0], patterns[point, 1], patterns[point, 2], patterns[point, 3]
                for i in range(WIDE):
                    summed = embeddings[a, i] + embeddings[b, i] + embeddings[c, i] + embeddings[d, i]
                    both = d_tiles[board, tile, i] + gradient * policy[board, tile, i]
                    d_sum[i] = both if summed > 0 else np.float32(0)
                for axis in range(4):
                    row = patterns[point, axis]
                    for i in range(WIDE):
                        d_embedding[row, i] += d_sum[i]


@fast
def renumber(batch: Any, opposite: NDArray[np.int64]) -> NDArray[np.int64]:
    """Numbers from zero the patterns that a batch holds, for either side. Returns their old numbers."""
    seen = np.zeros(len(opposite), np.bool_)
    for board in range(len(batch)):
        for pattern in batch[board]["patterns"].ravel():
            seen[pattern] = True
    seen[opposite[seen]] = True
    row_of = np.cumsum(seen) - 1
    for board in range(len(batch)):
        patterns = batch[board]["patterns"]
        for point in range(len(patterns)):
            for axis in range(4):
                patterns[point, axis] = row_of[patterns[point, axis]]
    return np.flatnonzero(seen)
