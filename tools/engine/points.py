"""The part of fitting that visits every point of every board, compiled.

A row of traits holds the mover's and then the opponent's.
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
def add_up(batch: Any, row_of: NDArray[np.uint32], traits: Floats, points: Floats, totals: Floats) -> None:
    """Fills in the traits of each board's points, and adds them to its totals."""
    for board in range(len(batch)):
        views, kinds = batch[board]["views"], batch[board]["kinds"]
        for point in range(len(kinds)):
            if kinds[point] != TAKEN:
                a, b = row_of[views[point, 0]], row_of[views[point, 1]]
                c, d = row_of[views[point, 2]], row_of[views[point, 3]]
                for i in range(traits.shape[1]):
                    trait = max(traits[a, i] + traits[b, i] + traits[c, i] + traits[d, i], np.float32(0))
                    points[board, point, i] = trait
                    totals[board, i] += trait


@_fast
def judge_moves(
    batch: Any, points: Floats, focus: Floats, closeness: Floats, slopes: tuple[Floats, Floats, Floats]
) -> float:
    """The summed log loss of the best moves. Adds its slopes by priority, focus and closeness."""
    by_priority, by_focus, by_closeness = slopes
    loss = 0.0
    for board in range(len(batch)):
        sample, odds = batch[board], by_priority[board]
        if sample["best"] == NO_CHOICE:
            continue
        listed, distances = np.flatnonzero(sample["kinds"] == LISTED), sample["distances"]
        near, by_near = closeness[sample["threatened"]], by_closeness[sample["threatened"]]
        top = -np.inf
        for point in listed:
            priority = near[distances[point, 0], 0] + near[distances[point, 1], 1]
            for i in range(focus.shape[1]):
                priority += focus[board, i] * points[board, point, i]
            odds[point], top = priority, max(top, priority)
        for point in listed:
            odds[point] = np.exp(np.float32(max(odds[point] - top, -30)))
        odds /= odds.sum()
        loss -= np.log(odds[sample["best"]])
        odds[sample["best"]] -= 1
        for point in listed:
            slope = odds[point]
            by_near[distances[point, 0], 0] += slope
            by_near[distances[point, 1], 1] += slope
            for i in range(focus.shape[1]):
                by_focus[board, i] += slope * points[board, point, i]
    return loss


@_fast
def pass_back(
    batch: Any,
    row_of: NDArray[np.uint32],
    points: Floats,
    focus: Floats,
    slopes: tuple[Floats, Floats, Floats],
) -> None:
    """From the slopes by priority and by total, adds those by the views' traits."""
    by_priority, by_total, by_trait = slopes
    by_sum = np.zeros(focus.shape[1], np.float32)
    for board in range(len(batch)):
        views, kinds = batch[board]["views"], batch[board]["kinds"]
        for point in range(len(kinds)):
            if kinds[point] != TAKEN:
                slope = by_priority[board, point]
                for i in range(len(by_sum)):
                    both = by_total[board, i] + slope * focus[board, i]
                    by_sum[i] = both if points[board, point, i] > 0 else np.float32(0)
                for axis in range(4):
                    row = row_of[views[point, axis]]
                    for i in range(len(by_sum)):
                        by_trait[row, i] += by_sum[i]


@_fast
def mark_views(batch: Any, seen: NDArray[np.bool_]) -> None:
    for board in range(len(batch)):
        views = batch[board]["views"]
        for point in range(len(views)):
            for axis in range(4):
                seen[views[point, axis]] = True
