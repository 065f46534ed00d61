"""Reads an analysis as Rapfi tells it: a block of INFO lines for each move at each depth."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from game.ai.gomoku.report import Line, Report
from game.ai.outside.gomocup import cells_in
from game.core.errors import Refusal
from game.core.grid import Cell
from game.rules.in_a_row import GOMOKU, RowPosition

_WIN = re.compile(r"([+-])M(\d{1,3})")
"""In so many plies."""


def read_reports(position: RowPosition, said: Iterable[str]) -> Iterator[Report]:
    """One for each depth whose lines are all in. A line is cut short before a move that is illegal."""
    block: dict[str, str] = {}
    lines: dict[int, Line] = {}
    for text in said:
        word, key, value, *_ = (*text.upper().split(maxsplit=2), "", "")
        if word != "INFO":
            continue
        if (key, value) != ("PV", "DONE"):
            block[key] = value
            continue
        with suppress(KeyError, ValueError):
            index, count = int(block["PV"]), int(block["NUMPV"])
            lines = (lines if index else {}) | {index: _line(position, block)}
            distinct = {line.moves[0]: line for line in lines.values() if line.moves}
            if index == count - 1 and distinct:
                best_first = sorted(distinct.values(), key=lambda line: (-line.chance, line.win_in))
                yield Report(int(block["DEPTH"]), int(block.get("TOTALNODES", 0)), tuple(best_first))
        block = {}


def legal_start(position: RowPosition, cells: Iterable[Cell]) -> tuple[Cell, ...]:
    state, grid = GOMOKU.state_of(position), position.options.grid
    with suppress(Refusal):
        for cell in cells:
            if not grid.holds(cell):
                break
            state = GOMOKU.apply(state, state.to_move, grid.name(cell))
    return state.moves[len(position.moves) :]


def _line(position: RowPosition, block: dict[str, str]) -> Line:
    moves, chance = legal_start(position, cells_in(block["BESTLINE"])), float(block["WINRATE"])
    if not 0 <= chance <= 1:
        raise ValueError(chance)
    if win := _WIN.fullmatch(block.get("EVAL", "")):
        length = (int(win[2]) + 1) // 2
        return Line(moves, float(win[1] == "+"), win_in=length if win[1] == "+" else -length)
    return Line(moves, chance)
