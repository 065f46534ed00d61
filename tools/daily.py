"""python -m tools.daily make|verify lines|gomoku: the tables of the daily challenges."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from pathlib import Path

import msgspec

from game.ai.coach.puzzles import Puzzle, shipped
from game.ai.lines.planner import best_move
from game.challenges import daily
from game.core.errors import Refusal
from game.core.match import Match
from game.core.record import Move
from game.rules.lines import LINES
from game.storage.files import write_atomically

_DAYS = 735
"""Two years, in whole weeks."""
_LOWEST_SCORE = 100
"""A deal on which the planner makes less is passed over."""
_FIRST_GAME = 1001
"""The ordinary puzzles are cut from earlier ones."""
_LENGTHS = daily.WIN_LENGTHS * (_DAYS // len(daily.WIN_LENGTHS))


def make_deals() -> Iterator[daily.Deal]:
    for seed in count(1):
        match = Match(LINES, daily.LINES_OPTIONS, seed)
        while not match.outcome:
            match.play(Move(0, best_move(match.view(0))))
        if match.state.score >= _LOWEST_SCORE:
            yield daily.Deal(seed, match.state.score, " ".join(move.text for move in match.moves))


def deal_fault(deal: daily.Deal) -> str | None:
    match = Match(LINES, daily.LINES_OPTIONS, deal.seed)
    try:
        for move in deal.proof.split():
            match.play(Move(0, move))
    except Refusal as refusal:
        return f"the proof breaks the rules: {refusal.code}"
    return None if match.outcome and match.state.score == deal.score else "the proof does not make the score"


def make_wins() -> Iterator[Puzzle]:
    from game.ai.coach.five_board import FiveBoard  # Compiles, which --help should not wait for.
    from game.ai.coach.prover import Prover
    from game.ai.gomoku.engine import Engine
    from tools.puzzles.checks import fault
    from tools.puzzles.making import Maker

    prover, seeds = Prover(FiveBoard()), count(_FIRST_GAME)
    maker = Maker(Engine(), prover)
    wanted, seen = Counter(_LENGTHS), {puzzle.id for puzzle in shipped()}
    while +wanted:
        proved = (win for win in maker.wins(next(seeds), +wanted) if not fault(prover, win, shortest=False))
        if (puzzle := next(proved, None)) and puzzle.id not in seen:
            seen.add(puzzle.id)
            wanted[puzzle.length] -= 1
            yield puzzle


def by_weekday(puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    piles = {length: iter([p for p in puzzles if p.length == length]) for length in daily.WIN_LENGTHS}
    return [next(piles[length]) for length in _LENGTHS]


def win_faults(puzzles: Iterable[Puzzle]) -> Iterator[str | None]:
    from game.ai.coach.five_board import FiveBoard
    from game.ai.coach.prover import Prover
    from tools.puzzles.checks import fault

    prover = Prover(FiveBoard())
    return (fault(prover, puzzle, shortest=False) for puzzle in puzzles)


def write(path: Path, key: str, rows: Iterable[object]) -> None:
    """A day a line."""
    body = b",\n".join(map(msgspec.json.encode, rows))
    write_atomically(path, b'{"version":1,"%s":[\n%s\n]}\n' % (key.encode(), body))


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m tools.daily", description="Make or verify a table of the daily challenges."
    )
    parser.add_argument("command", choices=("make", "verify"), help="make overwrites the shipped table")
    parser.add_argument("game", choices=("lines", "gomoku"))
    args = parser.parse_args(arguments)
    if args.command == "make":
        if args.game == "lines":
            write(daily.DEALS, "deals", islice(make_deals(), _DAYS))
        else:
            write(daily.WINS, "puzzles", by_weekday(list(make_wins())))
        return 0
    verdicts = list(map(deal_fault, daily.deals()) if args.game == "lines" else win_faults(daily.wins()))
    faults = [f"Day {place}: {why}" for place, why in enumerate(verdicts) if why]
    print(*faults, f"{len(verdicts)} days, {len(faults)} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
