"""The Gomocup protocol: commands in, replies out."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from random import Random
from threading import Event
from typing import TYPE_CHECKING

from game import __version__
from game.ai.gomoku import host_limits
from game.ai.gomoku.budget import Budget
from game.ai.gomoku.host_limits import INSTANT_NODES, HostLimits
from game.ai.gomoku.judges import SearchJudge
from game.ai.gomoku.opening import swap2_turn
from game.core.errors import Refusal
from game.core.grid import Cell, Grid
from game.rules.in_a_row import LARGEST_SIDE, RowOptions, Rule

if TYPE_CHECKING:
    from game.ai.gomoku.engine import Engine

_EXACT_FIVE, _CONTINUOUS, _RENJU = 1, 2, 4
"""Bits of INFO rule."""
RULES: dict[int, Rule] = {0: "freestyle", _EXACT_FIVE: "standard", _RENJU: "renju"}
STOPS = ("YXSTOP", "STOP")

_SMALLEST_SIDE = 5
_OWN, _OPPONENT = 1, 2
_SWAP2_STONES = (0, 3, 5)
_FULL_DETAIL = 2


class BadCommand(Exception):
    """Its text goes to the host."""


class Brain:
    """One host's conversation. A refused command changes nothing."""

    def __init__(self, load_engine: "Callable[[], Engine]", tell: Callable[[str], None] = print) -> None:
        """`tell` sends a line while an analysis runs."""
        self.ended = False
        self._load_engine, self._tell = load_engine, tell
        self._started: Grid | None = None
        self._stones: dict[Cell, int] = {}
        self._limits = HostLimits()
        self._info = {"rule": 0, "show_detail": 0}
        self._stop: Event | None = None
        self._listing: tuple[str, list[str]] | None = None
        """BOARD, YXBOARD or SWAP2BOARD, and its lines so far."""

    @property
    def is_started(self) -> bool:
        return self._started is not None

    def answer(self, line: str, stop: Event | None = None) -> list[str]:
        """`stop` cuts short any search that the line asks for."""
        self._stop = stop
        try:
            return self._obey(*split_command(line))
        except BadCommand as error:
            return [f"ERROR {error}"]

    def _obey(self, command: str, rest: str) -> list[str]:
        match command:
            case _ if not command or command in STOPS:
                return []
            case "END":
                self.ended = True
                return []
            case _ if self._listing:
                return self._list_stone(*self._listing, command + rest)
            case "ABOUT":
                return [f'name="Quadrille", version="{__version__}"']
            case "INFO":
                self._set_info(*[*rest.lower().split(), "", ""][:2])
                return []
            case "START":
                if len(sides := rest.split()) == 2:  # As Yixin-Board sends it.
                    return self._start(*_numbers(",".join(sides), 2))
                return self._start(*_numbers(rest, 1) * 2)
            case "RECTSTART":
                return self._start(*_numbers(rest, 2))
            case "RESTART":
                return self._start(*self._grid[:2])
            case "BEGIN":
                if self._stones:
                    raise BadCommand("BEGIN needs an empty board")
                return self._move({})
            case "TURN":
                return self._move(
                    {**self._stones, self._free_cell(_numbers(rest, 2), self._stones): _OPPONENT}
                )
            case "TAKEBACK":
                x, y = _numbers(rest, 2)
                if self._stones.pop((x, y), None) is None:
                    raise BadCommand(f"no stone at {x},{y}")
                return ["OK"]
            case "BOARD" | "YXBOARD" | "SWAP2BOARD":
                self._listing = (command, [])
                return []
            case "YXNBEST":
                return self._analyse(*_numbers(rest, 1))
            case "YXSHOWFORBID":
                return [self._forbidden_points()]
        return [f"UNKNOWN command {command[:40]!a}"]

    @property
    def _grid(self) -> Grid:
        if self._started is None:
            raise BadCommand("START must come first")
        return self._started

    @property
    def _options(self) -> RowOptions:
        width, height, mask = self._grid.width, self._grid.height, self._info["rule"]
        if mask == _CONTINUOUS:  # By itself, this is Yixin-Board's number for renju.
            mask = _RENJU
        if mask & ~(_EXACT_FIVE | _RENJU):
            raise BadCommand(f"rule {mask} is not supported: only exactly five (1) and renju (4) are")
        return RowOptions(width, height, rule=RULES[mask & _RENJU or mask])

    def _start(self, width: int, height: int) -> list[str]:
        if not _SMALLEST_SIDE <= min(width, height) <= max(width, height) <= LARGEST_SIDE:
            raise BadCommand(f"a side must be from {_SMALLEST_SIDE} to {LARGEST_SIDE}")
        if self._stones:
            self._limits.reset_clock()
        self._started, self._stones = RowOptions(width, height).grid, {}
        engine = self._load_engine()
        engine.forget()
        # The rule may come later, so every rule's tables are built now, off the clock.
        for rule in RULES.values():
            engine.position.set_game(RowOptions(width, height, rule=rule), ())
        engine.think(Budget(INSTANT_NODES))
        self._prepare()
        return ["OK"]

    def _prepare(self) -> None:
        """Sets up the rule and the threads before the clock runs. A move will report what is wrong."""
        with suppress(BadCommand):
            self._set_up(self._stones).prepare(self._limits.threads)

    def _set_info(self, key: str, text: str) -> None:
        if key in host_limits.KEYS:
            self._limits.set(key, *_numbers(text, 1))
        elif key in self._info:
            (self._info[key],) = _numbers(text, 1)
        if key in ("rule", "thread_num"):
            self._prepare()

    def _list_stone(self, command: str, lines: list[str], line: str) -> list[str]:
        if line != "DONE":
            if len(lines) <= LARGEST_SIDE**2:
                lines.append(line)
            return []
        self._listing = None
        stones: dict[Cell, int] = {}
        for text in lines:
            *cell, owner = (*_numbers(text, 2), _OWN) if command == "SWAP2BOARD" else _numbers(text, 3)
            if owner not in (_OWN, _OPPONENT):
                raise BadCommand(f"a stone's owner must be 1 or 2, not {owner}")
            stones[self._free_cell(cell, stones)] = owner
        if command == "BOARD":
            return self._move(stones)
        if command == "SWAP2BOARD":
            return self._swap2(list(stones))
        if not self.is_started:
            raise BadCommand("START must come first")
        self._stones = stones
        return []

    def _free_cell(self, numbers: list[int], stones: dict[Cell, int]) -> Cell:
        x, y = numbers
        if not self._grid.holds((x, y)):
            raise BadCommand(f"{x},{y} is off the board")
        if (x, y) in stones:
            raise BadCommand(f"{x},{y} is taken")
        return x, y

    def _set_up(self, stones: dict[Cell, int], mover: int = _OWN) -> "Engine":
        """Black is whoever has more stones or, with equal numbers, played first."""
        options, owners = self._options, list(stones.values())
        black = max(owners, key=owners.count, default=_OWN)
        engine = self._load_engine()
        sides = [(cell, int(owner != black)) for cell, owner in stones.items()]
        engine.position.set_stones(options, sides, int(black != mover))
        return engine

    def _move(self, stones: dict[Cell, int]) -> list[str]:
        started = time.perf_counter()
        engine = self._set_up(stones)
        try:
            analysis = engine.think(self._limits.budget(time.perf_counter() - started), stop=self._stop)
        except Refusal:
            raise BadCommand("no legal move is left") from None
        self._stones = {**stones, analysis.move: _OWN}
        seconds = time.perf_counter() - started
        self._limits.spend(seconds)
        report = (
            f"depth {analysis.depth} score {analysis.score} nodes {analysis.nodes} time {seconds * 1000:.0f}"
        )
        return [f"MESSAGE {report}", _point(analysis.move)]

    def _analyse(self, count: int) -> list[str]:
        """For the side that did not place the last stone. The best move is then played."""
        if count < 1:
            raise BadCommand("YXNBEST needs at least one line")
        started = time.perf_counter()
        mover = _OPPONENT if list(self._stones.values())[-1:] == [_OWN] else _OWN
        engine = self._set_up(self._stones, mover)
        from game.ai.gomoku import yixin  # Only once the engine has been loaded, with its messages.

        budget = self._limits.budget(time.perf_counter() - started)
        try:
            with closing(engine.analyse(budget, count, stop=self._stop)) as reports:
                for report in reports:
                    is_detailed = self._info["show_detail"] >= _FULL_DETAIL
                    seconds = time.perf_counter() - started
                    for line in yixin.details(report, seconds) if is_detailed else yixin.messages(report):
                        self._tell(line)
        except Refusal:
            raise BadCommand("no legal move is left") from None
        self._stones[report.lines[0].moves[0]] = mover
        return [_point(report.lines[0].moves[0])]

    def _swap2(self, cells: list[Cell]) -> list[str]:
        if len(cells) not in _SWAP2_STONES:
            raise BadCommand(f"SWAP2BOARD takes 0, 3 or 5 stones, not {len(cells)}")
        options, started, budget = self._options, time.perf_counter(), self._limits.budget(0)
        # A turn may take two searches.
        half = replace(budget, seconds=budget.seconds and budget.seconds / 2)
        added = swap2_turn(options, cells, SearchJudge(self._load_engine(), half, self._stop), Random())
        self._limits.spend(time.perf_counter() - started)
        # If a TURN follows, the last stone was of our colour.
        cells += added
        self._stones = {cell: _OWN if (len(cells) - n) % 2 else _OPPONENT for n, cell in enumerate(cells)}
        return [" ".join(map(_point, added)) or "SWAP"]

    def _forbidden_points(self) -> str:
        position = self._set_up(self._stones).position
        position.side = 0
        return (
            "FORBID "
            + "".join(f"{x:02}{y:02}" for x, y in position.empty_cells() if position.forbids((x, y)))
            + "."
        )


def split_command(line: str) -> tuple[str, str]:
    """The command in capitals, and the rest."""
    command, *rest = line.split(maxsplit=1) or [""]
    return command.upper(), "".join(rest).strip()


def _point(cell: Cell) -> str:
    return "{},{}".format(*cell)


def _numbers(text: str, count: int) -> list[int]:
    try:
        numbers = [int(part) for part in text.split(",")]
    except ValueError:
        numbers = []
    if len(numbers) != count or any(abs(number) >= 1 << 62 for number in numbers):
        wanted = "a whole number" if count == 1 else f"{count} whole numbers with commas between"
        raise BadCommand(f"expected {wanted}, not {text[:40]!a}")
    return numbers
