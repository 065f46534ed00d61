"""The limits that a Gomocup host sets with INFO, and the budget that they leave for a move."""

from game.ai.gomoku.budget import Budget

INSTANT_NODES = 500
_MOVES_TO_PLAN_FOR = 15
_SAFETY_SECONDS = 0.015
_SAFETY_SHARE = 0.03
_DEFAULTS = {"timeout_turn": 5000, "timeout_match": 10**9, "max_node": 0, "max_depth": 0, "thread_num": 1}
KEYS = (*_DEFAULTS, "time_left")


class HostLimits:
    def __init__(self) -> None:
        self._values = dict(_DEFAULTS)
        self._seconds_left: float | None = None

    @property
    def threads(self) -> int:
        return self._values["thread_num"] or 1

    def set(self, key: str, value: int) -> None:
        if key == "time_left":
            self._seconds_left = value / 1000
        else:
            self._values[key] = max(value, 0)

    def reset_clock(self) -> None:
        self._seconds_left = None

    def spend(self, seconds: float) -> None:
        if self._seconds_left is not None:
            self._seconds_left -= seconds

    def budget(self, spent: float) -> Budget:
        """For a move that has already taken so many seconds."""
        values, unlimited = self._values, Budget()
        seconds = values["timeout_turn"] / 1000
        if values["timeout_match"]:
            if self._seconds_left is None:
                self._seconds_left = values["timeout_match"] / 1000
            seconds = min(seconds, self._seconds_left / _MOVES_TO_PLAN_FOR)
        seconds = seconds * (1 - _SAFETY_SHARE) - _SAFETY_SECONDS - spent
        nodes = values["max_node"] or unlimited.nodes
        depth = min(values["max_depth"] or unlimited.depth, unlimited.depth)
        if seconds <= 0:
            return Budget(min(nodes, INSTANT_NODES), depth=depth)
        return Budget(nodes, seconds, depth, threads=self.threads)
