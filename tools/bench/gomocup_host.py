"""Runs a Gomocup engine as a child process."""

import contextlib
import re
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread

from game.core.grid import Cell
from game.rules.in_a_row import RowPosition

_START_SECONDS = 120.0
_GRACE_SECONDS = 30.0
_SETTLE_SECONDS = 0.02
"""Some engines print their move before they are ready to read, and drop a command that comes at once."""
_OWN_REPORT = re.compile(r"MESSAGE depth \d+ score \S+ nodes (\d+) time (\d+)")


class EngineFailure(Exception):
    pass


class Guest:
    def __init__(self, command: Sequence[str], info: dict[str, int], checkout: Path | None = None) -> None:
        """With a checkout, the command is a Quadrille engine that runs there."""
        self.name = command[-1]
        self.slowest = 0.0
        self.nodes = 0
        self.thinking = 0.0
        """Nodes and their seconds, if the engine reports them as ours does."""
        self.messages: list[str] = []
        """Those that came before the last reply."""
        self._info = info
        self._pause = 0.0 if checkout else _SETTLE_SECONDS
        self._in_game = False
        self._moved_at = 0.0
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        try:
            self.process = subprocess.Popen(
                command,
                cwd=checkout,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                errors="replace",
            )
        except OSError as error:
            raise EngineFailure(f"cannot run {self.name}: {error.strerror}") from None
        Thread(target=self._listen, daemon=True).start()

    def new_game(self, size: int) -> None:
        self._settle()
        self._send(f"START {size}")
        if (reply := self._reply(_START_SECONDS)) != "OK":
            raise EngineFailure(f"{self.name} answered START with {reply!r}")
        self._send(*(f"INFO {key} {value}" for key, value in self._info.items()))
        self._in_game = False

    def move(self, position: RowPosition) -> Cell:
        self._settle()
        started = time.perf_counter()
        if self._in_game:
            self._send("TURN {},{}".format(*position.moves[-1]))
        else:
            stones = (
                f"{x},{y},{1 if colour == position.turn else 2}" for (x, y), colour in position.stones.items()
            )
            self._send("BOARD", *stones, "DONE")
        self._in_game = True
        reply = self._reply(self._info["timeout_turn"] / 1000 + _GRACE_SECONDS)
        self._moved_at = time.perf_counter()
        self.slowest = max(self.slowest, self._moved_at - started)
        if not (found := re.fullmatch(r"(\d+), ?(\d+)", reply)):
            raise EngineFailure(f"{self.name} answered {reply!r} instead of a move")
        return int(found[1]), int(found[2])

    def stop(self) -> None:
        """Asks for the move now. Another thread may call this while `move` waits."""
        self._send("YXSTOP")

    def close(self) -> None:
        with contextlib.suppress(EngineFailure, subprocess.TimeoutExpired):
            self._send("END")
            self.process.wait(2)
        self.process.kill()
        self.process.wait()

    def _settle(self) -> None:
        time.sleep(max(0, self._moved_at + self._pause - time.perf_counter()))

    def _send(self, *lines: str) -> None:
        try:
            print(*lines, sep="\n", file=self.process.stdin, flush=True)
        except OSError:
            raise EngineFailure(f"{self.name} has exited") from None

    def _listen(self) -> None:
        for line in self.process.stdout or ():
            self._lines.put(line.strip())
        self._lines.put(None)

    def _reply(self, seconds: float) -> str:
        deadline, self.messages = time.monotonic() + seconds, []
        while True:
            try:
                line = self._lines.get(timeout=max(deadline - time.monotonic(), 0))
            except Empty:
                raise EngineFailure(f"{self.name} gave no answer in {seconds:.0f} s") from None
            if line is None:
                raise EngineFailure(f"{self.name} has exited")
            if report := _OWN_REPORT.fullmatch(line):
                self.nodes += int(report[1])
                self.thinking += int(report[2]) / 1000
            if line and not line.startswith(("MESSAGE", "DEBUG")):
                return line
            self.messages.append(line)
