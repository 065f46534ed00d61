"""A Gomocup engine in a benchmark: the game's own host, with a stopwatch."""

import os
import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from game.ai.outside.gomocup import GomocupEngine
from game.ai.outside.process import EngineFailure
from game.core.grid import Cell, Grid
from game.rules.in_a_row import RowPosition

_OWN_REPORT = re.compile(r"MESSAGE depth \d+ score \S+ nodes (\d+)")


class Contestant(GomocupEngine):
    """A fault ends the benchmark."""

    def __init__(self, command: Sequence[str], info: dict[str, int], folder: Path | None = None) -> None:
        super().__init__(command, info, folder)
        self.nodes = 0
        """If it reports them as ours does."""
        self.seconds: list[float] = []
        self.cpu_seconds = 0.0
        """Known only on Linux."""

    def new_game(self, grid: Grid) -> None:
        with self._or_exit():
            super().new_game(grid)

    def move(self, position: RowPosition) -> Cell:
        with self._or_exit():
            spent, started = self.cpu_clock(), time.perf_counter()
            cell = super().move(position)
        self.seconds.append(time.perf_counter() - started)
        self.cpu_seconds += self.cpu_clock() - spent
        self.nodes += sum(int(found[1]) for line in self.messages if (found := _OWN_REPORT.match(line)))
        return cell

    def times(self) -> dict[str, int | None]:
        """For a move, in milliseconds."""
        moves = max(1, len(self.seconds))
        return {
            "mean": round(1000 * sum(self.seconds) / moves),
            "mean_cpu": round(1000 * self.cpu_seconds / moves) if self.cpu_seconds else None,
            "slowest": round(1000 * max(self.seconds, default=0)),
        }

    def cpu_clock(self) -> float:
        """Of the one process: finding its descendants would take as long as a quick move."""
        if sys.platform != "linux":
            return 0
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    @contextmanager
    def _or_exit(self) -> Iterator[None]:
        try:
            yield
        except EngineFailure as failure:
            raise SystemExit(f"{self._command[-1]} failed ({failure})") from None
