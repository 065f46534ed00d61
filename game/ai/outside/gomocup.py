"""The host's side of the Gomocup protocol, for the game and the benchmarks alike."""

import re
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

from game.ai.contract import Control
from game.ai.outside.process import EngineFailure, EngineProcess
from game.core.colour import Colour
from game.core.grid import Cell, Grid
from game.rules.in_a_row import RowPosition

START_SECONDS = 90.0
GRACE_SECONDS = 15.0
"""Beyond its time for a move, before an engine counts as hung."""
OPTIONAL_SECONDS = 4.0
"""For a command that an engine may not know, and may ignore."""

_POINT = r"(-?\d{1,4}) *, *(-?\d{1,4})"
_MOVE = re.compile(_POINT)
_SWAP2 = re.compile(rf"SWAP|({_POINT} *){{1,3}}", re.IGNORECASE)
_OK = re.compile("OK", re.IGNORECASE)
_ABOUT = re.compile(r'.*\bname *= *"([^"]*)".*', re.IGNORECASE)
_POLL_SECONDS = 0.05
_SETTLE_TRIES = 20
_KEPT_MESSAGES = 50


class Stopped(Exception):
    """The answer is no longer wanted."""


class GomocupEngine:
    """One engine. After a failure or a stop its process is ended, and the next question starts another."""

    def __init__(self, command: Sequence[str], info: dict[str, int], folder: Path | None = None) -> None:
        self.info, self.control = info, Control()
        self.name = ""
        """What it calls itself, once it has started."""
        self.messages: deque[str] = deque(maxlen=_KEPT_MESSAGES)
        """What it said before its last reply."""
        self._command, self._folder = command, folder
        self._process: EngineProcess | None = None
        self._grid: Grid | None = None
        self._told: dict[str, int] = {}
        self._known: dict[Cell, Colour] | None = None
        """The stones on its board, when it can go on with TURN."""
        self._used = False

    @property
    def process(self) -> EngineProcess:
        self._process = self._process or EngineProcess(self._command, self._folder)
        return self._process

    def start(self) -> None:
        """Lets it load while nothing is asked of it."""
        self._process = self.process

    def new_game(self, grid: Grid) -> None:
        if self._grid == grid and self._used:
            with suppress(EngineFailure):
                self._ask(["RESTART"], _OK, OPTIONAL_SECONDS)
        elif self._grid not in (None, grid):
            self.close()
        if self._grid is None:
            size = (
                f"START {grid.width}"
                if grid.width == grid.height
                else f"RECTSTART {grid.width},{grid.height}"
            )
            self._ask(["ABOUT", size], _OK, START_SECONDS)
            self.name = next((found[1] for line in self.messages if (found := _ABOUT.fullmatch(line))), "")
        self._grid, self._told, self._known, self._used = grid, {}, None, False

    def move(self, position: RowPosition) -> Cell:
        """It may be illegal."""
        stones, turn = position.stones, position.turn
        last = next(reversed(stones), None)
        goes_on = last and stones[last] != turn and self._known == {c: stones[c] for c in stones if c != last}
        if (
            last
            and goes_on
            and (self._grid, self._told.get("rule")) == (position.options.grid, self.info["rule"])
        ):
            lines = ["TURN {},{}".format(*last)]
        else:
            self.new_game(position.options.grid)
            lines = ["BOARD", *_stone_lines(position), "DONE"] if stones else ["BEGIN"]
        (cell,) = cells_in(self._ask(lines, _MOVE, self._thinking_seconds + GRACE_SECONDS))
        self._known = stones | {cell: turn}
        return cell

    def swap2(self, grid: Grid, stones: Sequence[Cell], grace: float = GRACE_SECONDS) -> list[Cell]:
        """A whole turn after none, three or five stones: the stones to add, or none to take Black."""
        self.new_game(grid)
        lines = ["SWAP2BOARD", *(f"{x},{y}" for x, y in stones), "DONE"]
        return cells_in(self._ask(lines, _SWAP2, self._thinking_seconds + grace))

    def analyse(self, position: RowPosition, count: int, seconds: float) -> Iterator[str]:
        """All that it says, until it moves or is stopped. Within `seconds` it must begin to report."""
        if self._grid != position.options.grid:
            self.new_game(position.options.grid)
        self._known = None
        deadline, is_stopping = time.monotonic() + seconds, False
        try:
            self._send(["YXBOARD", *_stone_lines(position), "DONE", f"YXNBEST {count}"])
            while True:
                line = self._line(deadline) or ""
                if self.control.stop.is_set() and not is_stopping:
                    deadline, is_stopping = time.monotonic() + 1, True
                    self.stop()
                if line.upper().startswith("INFO PV") and not is_stopping:
                    deadline = float("inf")
                if line and not is_stopping:
                    yield line
                if _MOVE.fullmatch(line):
                    return
        except (EngineFailure, GeneratorExit):
            self.close()
            if not is_stopping:
                raise

    def stop(self) -> None:
        """Asks for the move now. Another thread may call this while `move` waits."""
        self.process.send("YXSTOP")

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = self._grid = self._known = None

    @property
    def _thinking_seconds(self) -> float:
        return self.info["timeout_turn"] / 1000

    def _send(self, lines: Sequence[str]) -> None:
        news = {key: value for key, value in self.info.items() if self._grid and self._told.get(key) != value}
        if self._grid and self._used:
            self._settle()
        self._told |= news
        self._used = True
        self.messages.clear()
        self.process.send(*(f"INFO {key} {value}" for key, value in news.items()), *lines)

    def _settle(self) -> None:
        """Some engines print their move before they are ready to read, and drop what comes at once."""
        for _ in range(_SETTLE_TRIES if self.name else 0):
            self.process.send("ABOUT")
            deadline = time.monotonic() + _POLL_SECONDS
            while (left := deadline - time.monotonic()) > 0:
                if _ABOUT.fullmatch(self.process.line(left) or ""):
                    return

    def _ask(self, lines: list[str], reply: re.Pattern[str], seconds: float) -> str:
        try:
            self._send(lines)
            deadline = time.monotonic() + seconds
            while not reply.fullmatch(line := self._line(deadline) or ""):
                if self.control.stop.is_set():
                    raise Stopped
                self.messages.extend(filter(None, [line]))
        except (EngineFailure, Stopped):
            self.close()
            raise
        return line

    def _line(self, deadline: float) -> str | None:
        self.control.heartbeat()
        if time.monotonic() > deadline:
            raise EngineFailure("silent")
        line = self.process.line(_POLL_SECONDS)
        word, _, rest = (line or "").partition(" ")
        if word.upper() == "ERROR" or (word.upper() == "UNKNOWN" and self._grid):
            raise EngineFailure("error", rest or word)
        return line


def cells_in(text: str) -> list[Cell]:
    return [(int(x), int(y)) for x, y in _MOVE.findall(text)]


def _stone_lines(position: RowPosition) -> list[str]:
    """Engines take the first stone for Black's, and may take the last for the opponent's."""
    stones, turn = position.stones, position.turn
    first, second = ([cell for cell in stones if position.options.side_of(stones[cell]) == n] for n in (0, 1))
    order = [cell for pair in zip_longest(first, second) for cell in pair if cell]
    if opponents := [cell for cell in order[1:] if stones[cell] != turn]:
        order.append(order.pop(order.index(opponents[-1])))
    return [f"{x},{y},{1 if stones[x, y] == turn else 2}" for x, y in order]
