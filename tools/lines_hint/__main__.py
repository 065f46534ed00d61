"""Fit the weights of the Color Lines hint from nothing, by its own play."""

import argparse
import sys
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.ai.jit import IS_COMPILED, allocate, fill
from game.ai.lines.adviser import WEIGHTS, new_mind, set_up
from game.ai.lines.kernel.board import deal
from game.ai.lines.kernel.features import LINE, OUTPUT
from game.ai.lines.kernel.state import ARRIVALS, CELLS, PREVIEWS, ROWS, WIDTH, Position
from tools.lines_hint.learning import BATCH, CAPACITY, Lessons, add_gradient, play_game

_MOVES_A_ROUND = 5000
_BATCHES_A_ROUND = 100
_MOVES_A_GAME = 120
_FIRST_RATE, _LAST_RATE = 3e-3, 1e-4


class Fit:
    def __init__(self, seed: int) -> None:
        self._chance = np.random.default_rng(seed)
        self.rows = np.zeros((ROWS, WIDTH), np.float32)
        self.rows[:LINE] = self._chance.normal(0, 0.08, (LINE, WIDTH))
        self.rows[OUTPUT] *= 0.01  # The first games follow the rule of thumb.
        self._mind = new_mind(self.rows)
        self._mind.random = int(self._chance.integers(1, 1 << 30))
        self._position, self._after, self._lessons = allocate(Position), allocate(Position), allocate(Lessons)
        self._mean, self._square, self._steps = np.zeros_like(self.rows), np.zeros_like(self.rows), 0

    def play(self, moves: int) -> float:
        """Short games from any fullness, since good play seldom meets a crowd. Returns the share lost."""
        enough, losses = self._lessons.count + moves, []
        while self._lessons.count < enough:
            position = self._position
            set_up(position, bytes(CELLS), PREVIEWS[self._chance.choice(3, p=(0.35, 0.5, 0.15))])
            for _ in range(self._chance.integers(1, 16)):
                position.due, position.spent = ARRIVALS, True
                deal(self._mind, position)
            losses.append(play_game(self._mind, position, self._after, self._lessons, _MOVES_A_GAME))
        return float(np.mean(losses))

    def learn(self, batches: int, rate: float) -> float:
        """Adam over the newest third of the lessons. Returns the mean squared error."""
        lessons, loss = self._lessons, 0.0
        recent = min(CAPACITY, lessons.count, max(2 * _MOVES_A_ROUND, lessons.count // 3))
        for _ in range(batches):
            fill(lessons.batch, (lessons.count - 1 - self._chance.integers(recent, size=BATCH)) % CAPACITY)
            fill(lessons.gradient, 0)
            loss += add_gradient(self._mind, self._position, lessons)
            self._step(np.asarray(lessons.gradient), rate)
        return loss / batches

    def _step(self, gradient: NDArray[np.float32], rate: float) -> None:
        self._steps += 1
        # The small term keeps an unused row's mean from decaying into denormals, which are slow.
        self._mean += 0.1 * (gradient - self._mean) + 1e-20
        self._square += 0.002 * (gradient * gradient - self._square)
        self.rows -= rate * self._mean / (np.sqrt(self._square / (1 - 0.998**self._steps)) + 1e-2)
        fill(self._mind.rows, self.rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.lines_hint", description=__doc__)
    parser.add_argument("--rounds", type=int, default=200, help=f"of {_MOVES_A_ROUND} moves each")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    if not IS_COMPILED:
        parser.error("the fit needs numba")
    if args.rounds < 1 or args.seed < 0:
        parser.error("--rounds must be at least 1, and --seed at least 0")
    if not args.out.parent.is_dir():
        parser.error(f"there is no folder {args.out.parent}")
    fit = Fit(args.seed)
    for done in range(args.rounds):
        lost = fit.play(_MOVES_A_ROUND)
        error = fit.learn(
            _BATCHES_A_ROUND, _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 - done / args.rounds)
        )
        seconds = time.process_time()
        print(
            f"round {done + 1}: {lost:.0%} of games lost, error {error:.4f}, {seconds:.0f} s", file=sys.stderr
        )
    with args.out.open("wb") as file:
        np.savez_compressed(file, rows=fit.rows.astype(np.float16))


if __name__ == "__main__":
    main()
