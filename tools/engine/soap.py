"""SOAP (Vyas and others, 2024): Adam, along the principal axes of each table's gradients.

The accumulator's numbers rise and fall together, which makes plain Adam slow.
"""

import numpy as np

from game.ai.gomoku.weights import Floats

_MOMENTUM = 0.1
_MEMORY = 0.01
"""How much of a running mean each step replaces: of the gradients, and of their squares."""
_STEPS_BETWEEN_AXES = 20


class Soap:
    """For one table, taken as a matrix."""

    def __init__(self, table: Floats) -> None:
        self._shape = (table.size // table.shape[-1], table.shape[-1])
        self._steps = 0
        self._mean, self._square = np.zeros((2, *self._shape), np.float32)
        self._covariances = [np.zeros((size, size), np.float32) for size in self._shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in self._shape]

    def direction(self, gradient: Floats) -> Floats:
        """Where the loss rises, with each axis scaled to about one."""
        matrix = gradient.reshape(self._shape)
        for covariance, rows in zip(self._covariances, (matrix, matrix.T), strict=True):
            covariance += _MEMORY * (rows @ rows.T - covariance)
        if self._steps % _STEPS_BETWEEN_AXES == 0:
            self._turn_axes()
        self._steps += 1
        left, right = self._axes
        self._mean += _MOMENTUM * (matrix - self._mean)
        self._square += _MEMORY * ((left.T @ matrix @ right) ** 2 - self._square)
        spread = np.sqrt(self._square / (1 - (1 - _MEMORY) ** self._steps)) + 1e-6
        turned: Floats = left @ (left.T @ self._mean @ right / spread) @ right.T
        return turned.reshape(gradient.shape)

    def _turn_axes(self) -> None:
        new = [np.linalg.eigh(covariance)[1] for covariance in self._covariances]
        left, right = ((axes.T @ old) ** 2 for axes, old in zip(new, self._axes, strict=True))
        self._square, self._axes = left @ self._square @ right.T, new
