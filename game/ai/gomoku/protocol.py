"""The Gomocup protocol: commands in, replies out."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from game import __version__
from game.ai.gomoku.budget import Budget
from game.core.errors import Refusal
from game.core.grid import Cell
from game.rules.in_a_row import LARGEST_SIDE, RowOptions, Rule

if TYPE_CHECKING:
    from game.ai.gomoku.engine import Engine

RULES: dict[int, Rule] = {0: "freestyle", 1: "standard", 4: "renju"}

_SMALLEST_SIDE = 5
_OWN, _OPPONENT = 1, 2
_MOVES_TO_PLAN_FOR = 15
_SAFETY_SECONDS = 0.015
_SAFETY_SHARE = 0.03
_INSTANT_NODES = 500


class BadCommand(Exception):
    """Its text goes to the host."""


class Brain:
    """One host's conversation. A refused command changes nothing."""

    def __init__(self, load_engine: "Callable[[], Engine]") -> None:
        self.ended = False
        self._load_engine = load_engine
        self._size: tuple[int, int] | None = None
        self._stones: dict[Cell, int] = {}
        self._info = {"timeout_turn": 5000, "timeout_match": 10**9, "max_node": 0, "rule": 0}
        self._seconds_left: float | None = None
        self._listing: tuple[str, list[str]] | None = None
        """BOARD or YXBOARD and its lines so far."""

    def answer(self, line: str) -> list[str]:
        command, *rest = line.split(maxsplit=1) or [""]
        try:
            return self._obey(command.upper(), "".join(rest).strip())
        except BadCommand as error:
            return [f"ERROR {error}"]

    def _obey(self, command: str, rest: str) -> list[str]:
        match command:
            case "":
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
                return self._start(*_numbers(rest, 1) * 2)
            case "RECTSTART":
                return self._start(*_numbers(rest, 2))
            case "RESTART":
                return self._start(*self._options.grid[:2])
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
            case "BOARD" | "YXBOARD":
                self._listing = (command, [])
                return []
            case "YXSHOWFORBID":
                return [self._forbidden_points()]
        return [f"UNKNOWN command {command[:40]!a}"]

    @property
    def _options(self) -> RowOptions:
        if self._size is None:
            raise BadCommand("START must come first")
        return RowOptions(*self._size, rule=RULES[self._info["rule"]])

    def _start(self, width: int, height: int) -> list[str]:
        if not _SMALLEST_SIDE <= min(width, height) <= max(width, height) <= LARGEST_SIDE:
            raise BadCommand(f"a side must be from {_SMALLEST_SIDE} to {LARGEST_SIDE}")
        if self._stones:
            self._seconds_left = None  # That was the last game's clock.
        self._size, self._stones = (width, height), {}
        engine = self._load_engine()
        engine.forget()
        # The rule may come later, so every rule's tables are built now, off the clock.
        for rule in (*RULES.values(), self._options.rule):
            engine.position.set_game(RowOptions(width, height, rule=rule), ())
        engine.think(Budget(_INSTANT_NODES))
        return ["OK"]

    def _set_info(self, key: str, text: str) -> None:
        if key == "time_left":
            self._seconds_left = _numbers(text, 1)[0] / 1000
        elif key in self._info:
            (value,) = _numbers(text, 1)
            if key == "rule" and value not in RULES:
                raise BadCommand("the rule must be 0, 1 or 4")
            self._info[key] = max(value, 0)

    def _list_stone(self, command: str, lines: list[str], line: str) -> list[str]:
        if line != "DONE":
            if len(lines) <= LARGEST_SIDE**2:
                lines.append(line)
            return []
        self._listing = None
        stones: dict[Cell, int] = {}
        for text in lines:
            *cell, owner = _numbers(text, 3)
            if owner not in (_OWN, _OPPONENT):
                raise BadCommand(f"a stone's owner must be 1 or 2, not {owner}")
            stones[self._free_cell(cell, stones)] = owner
        if command == "BOARD":
            return self._move(stones)
        self._set_up(stones)
        self._stones = stones
        return []

    def _free_cell(self, numbers: list[int], stones: dict[Cell, int]) -> Cell:
        x, y = numbers
        if not self._options.grid.holds((x, y)):
            raise BadCommand(f"{x},{y} is off the board")
        if (x, y) in stones:
            raise BadCommand(f"{x},{y} is taken")
        return x, y

    def _set_up(self, stones: dict[Cell, int]) -> "Engine":
        """Black is whoever has more stones or, with equal numbers, played first."""
        options, owners = self._options, list(stones.values())
        black = max(owners, key=owners.count, default=_OWN)
        engine = self._load_engine()
        sides = [(cell, int(owner != black)) for cell, owner in stones.items()]
        engine.position.set_stones(options, sides, int(black != _OWN))
        return engine

    def _move(self, stones: dict[Cell, int]) -> list[str]:
        started = time.perf_counter()
        engine = self._set_up(stones)
        try:
            analysis = engine.think(self._budget(time.perf_counter() - started))
        except Refusal:
            raise BadCommand("no legal move is left") from None
        self._stones = {**stones, analysis.move: _OWN}
        seconds = time.perf_counter() - started
        if self._seconds_left is not None:
            self._seconds_left -= seconds
        report = (
            f"depth {analysis.depth} score {analysis.score} nodes {analysis.nodes} time {seconds * 1000:.0f}"
        )
        return [f"MESSAGE {report}", "{},{}".format(*analysis.move)]

    def _budget(self, spent: float) -> Budget:
        seconds = self._info["timeout_turn"] / 1000
        if self._info["timeout_match"]:
            if self._seconds_left is None:
                self._seconds_left = self._info["timeout_match"] / 1000
            seconds = min(seconds, self._seconds_left / _MOVES_TO_PLAN_FOR)
        seconds = seconds * (1 - _SAFETY_SHARE) - _SAFETY_SECONDS - spent
        nodes = self._info["max_node"] or Budget().nodes
        return Budget(nodes, seconds) if seconds > 0 else Budget(min(nodes, _INSTANT_NODES))

    def _forbidden_points(self) -> str:
        position = self._set_up(self._stones).position
        position.side = 0
        return (
            "FORBID "
            + "".join(f"{x:02}{y:02}" for x, y in position.empty_cells() if position.forbids((x, y)))
            + "."
        )


def _numbers(text: str, count: int) -> list[int]:
    try:
        numbers = [int(part) for part in text.split(",")]
    except ValueError:
        numbers = []
    if len(numbers) != count or any(abs(number) >= 1 << 62 for number in numbers):
        wanted = "a whole number" if count == 1 else f"{count} whole numbers with commas between"
        raise BadCommand(f"expected {wanted}, not {text[:40]!a}")
    return numbers
