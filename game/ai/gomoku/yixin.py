"""A report as the lines that Yixin-Board and its like read. Importing this loads the engine."""

from collections.abc import Iterator

from game.ai.gomoku.kernel.state import DECIDED, WIN
from game.ai.gomoku.report import Line, Report


def messages(report: Report) -> Iterator[str]:
    """For a person to read."""
    for number, line in enumerate(report.lines, 1):
        yield f"MESSAGE depth {report.depth} line {number} eval {_score(line)} moves {_points(line)}"


def details(report: Report, seconds: float) -> Iterator[str]:
    """For a host that has asked with INFO SHOW_DETAIL 2."""
    for index, line in enumerate(report.lines):
        fields = {
            "PV": index,
            "NUMPV": len(report.lines),
            "DEPTH": report.depth,
            "SELDEPTH": len(line.moves),
            "NODES": report.nodes,
            "TOTALNODES": report.nodes,
            "TOTALTIME": round(1000 * seconds),
            "SPEED": round(report.nodes / max(seconds, 0.001)),
            "EVAL": _score(line),
            "WINRATE": f"{line.chance:.4f}",
            "BESTLINE": _points(line),
        }
        yield from (f"INFO {key} {value}" for key, value in fields.items())
        yield "INFO PV DONE"


def _score(line: Line) -> str:
    if abs(line.score) < DECIDED:
        return str(line.score)
    return f"{'+' if line.score > 0 else '-'}M{WIN - abs(line.score)}"


def _points(line: Line) -> str:
    return " ".join(f"{x},{y}" for x, y in line.moves)
