"""python -m tools.puzzles make|verify"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import msgspec

from game.ai.coach.prover import Prover
from game.ai.coach.puzzles import SHIPPED, Puzzle, PuzzleFile, PuzzleSet
from game.rules.in_a_row import RowOptions
from game.storage.files import write_atomically
from tools.puzzles.checks import IN_A_GRADE, IN_A_SET, fault, fouls_matter, repeats, set_faults


def write(path: Path, puzzles: list[Puzzle]) -> None:
    """A puzzle a line, easiest first."""
    ordered = sorted(puzzles, key=lambda puzzle: (puzzle.length, puzzle.threes, len(puzzle.cells)))
    rows = b",\n".join(map(msgspec.json.encode, ordered))
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, b'{"version":1,"puzzles":[\n' + rows + b"\n]}\n")


def _make(prover: Prover, name: PuzzleSet, count: int, seed: int) -> Iterator[Puzzle]:
    from game.ai.gomoku.engine import Engine
    from tools.puzzles.defences import DefenceMaker
    from tools.puzzles.making import Maker

    if name == "defence":
        return DefenceMaker(Engine(), prover).puzzles(count, seed)
    if name == "renju":
        return Maker(Engine(), prover, RowOptions(rule="renju")).renju_puzzles(count, seed)
    return Maker(Engine(), prover).puzzles(count, seed)


def _faults(prover: Prover, name: PuzzleSet, count: int, puzzles: list[Puzzle]) -> Iterator[str]:
    for number, puzzle in enumerate(puzzles, 1):
        if why := fault(prover, puzzle):
            yield f"Puzzle {number}: {why}"
        elif name == "renju" and not fouls_matter(puzzle):
            yield f"Puzzle {number}: no forbidden point matters"
    yield from set_faults(puzzles, count) if name == "attack" else repeats(puzzles)
    if name != "attack" and len(puzzles) < count:
        yield f"there are only {len(puzzles)} puzzles"


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m tools.puzzles", description="Make or verify the puzzles."
    )
    parser.add_argument("command", choices=("make", "verify"))
    parser.add_argument("--set", choices=SHIPPED, help="by default, make takes attack and verify takes all")
    parser.add_argument("--file", type=Path, help="of one set; by default, the shipped one")
    parser.add_argument("--in-a-grade", type=int, default=IN_A_GRADE, metavar="N", help="for attack")
    parser.add_argument("--count", type=int, default=IN_A_SET, metavar="N", help="for defence and renju")
    parser.add_argument("--seed", type=int, default=1, help="of the first game")
    args = parser.parse_args(arguments)

    from game.ai.coach.five_board import FiveBoard  # Compiles, which --help should not wait for.

    prover, failed = Prover(FiveBoard()), False
    one_set = args.set or args.file or args.command == "make"
    names: list[PuzzleSet] = [args.set or "attack"] if one_set else list(SHIPPED)
    for name in names:
        path, count = args.file or SHIPPED[name], args.in_a_grade if name == "attack" else args.count
        puzzles: list[Puzzle] = []
        if args.command == "make":
            for puzzle in _make(prover, name, count, args.seed):
                puzzles.append(puzzle)
                print(f"{len(puzzles)}: game {puzzle.source}, win in {puzzle.length}", flush=True)
            write(path, puzzles)
            continue
        try:
            puzzles = msgspec.json.decode(path.read_bytes(), type=PuzzleFile).puzzles
        except (OSError, msgspec.DecodeError) as error:
            parser.exit(2, f"Cannot read {path}: {error}\n")
        faults = list(_faults(prover, name, count, puzzles))
        print(*faults, f"{name}: {len(puzzles)} puzzles, {len(faults)} faults", sep="\n")
        failed |= bool(faults)
    return failed


if __name__ == "__main__":
    sys.exit(main())
