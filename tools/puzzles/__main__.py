"""python -m tools.puzzles make|verify"""

import argparse
import sys
from pathlib import Path

import msgspec

from game.ai.coach.puzzles import SHIPPED, Puzzle, PuzzleFile
from game.storage.files import write_atomically


def write(path: Path, puzzles: list[Puzzle]) -> None:
    """A puzzle a line, easiest first."""
    ordered = sorted(puzzles, key=lambda puzzle: (puzzle.length, puzzle.threes, len(puzzle.cells)))
    rows = b",\n".join(map(msgspec.json.encode, ordered))
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, b'{"version":1,"puzzles":[\n' + rows + b"\n]}\n")


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m tools.puzzles", description="Make or verify the puzzles."
    )
    parser.add_argument("command", choices=("make", "verify"))
    parser.add_argument("--file", type=Path, default=SHIPPED, help="by default, the shipped one")
    parser.add_argument("--in-a-grade", type=int, default=40, metavar="N")
    parser.add_argument("--seed", type=int, default=1, help="of the first game")
    args = parser.parse_args(arguments)

    from game.ai.coach.five_board import FiveBoard  # Compiles, which --help should not wait for.
    from game.ai.coach.prover import Prover
    from tools.puzzles.checks import fault, set_faults

    prover = Prover(FiveBoard())
    if args.command == "make":
        from game.ai.gomoku.engine import Engine
        from tools.puzzles.making import Maker

        puzzles = []
        for puzzle in Maker(Engine(), prover).puzzles(args.in_a_grade, args.seed):
            puzzles.append(puzzle)
            print(f"{len(puzzles)}: game {puzzle.source}, win in {puzzle.length}", flush=True)
        write(args.file, puzzles)
        return 0
    try:
        puzzles = msgspec.json.decode(args.file.read_bytes(), type=PuzzleFile).puzzles
    except (OSError, msgspec.DecodeError) as error:
        parser.exit(2, f"Cannot read {args.file}: {error}\n")
    faults = [f"Puzzle {n}: {why}" for n, puzzle in enumerate(puzzles, 1) if (why := fault(prover, puzzle))]
    faults += set_faults(puzzles, args.in_a_grade)
    print(*faults, f"{len(puzzles)} puzzles, {len(faults)} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
