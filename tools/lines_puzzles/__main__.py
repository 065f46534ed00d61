"""Makes the puzzles of Color Lines, or proves the shipped ones again."""

import argparse
import sys
from collections import Counter

import msgspec

from game.ai.lines.puzzles import FILE, shipped
from game.ai.lines.solver import Solver
from tools.lines_puzzles.course import COURSE
from tools.lines_puzzles.making import fault, make


def _make() -> int:
    rows = []
    for number, brief in enumerate(COURSE, start=1):
        if not (puzzle := make(brief, seed=number)):
            sys.exit(f"No draft meets puzzle {number}, {brief}. Nothing was written.")
        rows.append(msgspec.json.encode(puzzle))
        print(f"{number} of {len(COURSE)}", file=sys.stderr)
    FILE.write_bytes(b'{"version":1,"puzzles":[\n' + b",\n".join(rows) + b"\n]}\n")
    return 0


def _verify() -> int:
    proved = positions = 0
    for number, puzzle in enumerate(shipped(), start=1):
        if problem := fault(puzzle, solver := Solver(puzzle.options)):
            print(f"Puzzle {number}: {problem}")
        proved += problem is None
        positions += solver.positions
    print(f"{proved} of {len(shipped())} proved, by a search of {positions:,} positions")
    print("By moves:", dict(sorted(Counter(puzzle.minimum for puzzle in shipped()).items())))
    print("By idea:", dict(Counter(puzzle.idea for puzzle in shipped())))
    return int(proved < len(shipped()))


def main() -> int:
    commands = {"make": _make, "verify": _verify}
    parser = argparse.ArgumentParser(prog="python -m tools.lines_puzzles", description=__doc__)
    parser.add_argument("command", choices=commands)
    return commands[parser.parse_args().command]()


if __name__ == "__main__":
    sys.exit(main())
