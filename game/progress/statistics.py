"""What a player's results in one game add up to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from game.core.rules import DAILY, PUZZLE
from game.progress.feats import HELPED_LINE, LONGEST_LINE
from game.rules.lines.options import CHALLENGE
from game.storage.history import History, Result, Verdict

RECENT = 10
"""How many games a running average takes in."""


class Series(NamedTuple):
    """Figures that can be compared with each other, oldest first."""

    values: list[float]
    times: list[float]

    @property
    def running_average(self) -> list[float]:
        sums = [0, *accumulate(self.values)]
        return [(sums[end] - sums[max(0, end - RECENT)]) / min(end, RECENT) for end in range(1, len(sums))]


class Statistics:
    def __init__(self, history: History, game: str) -> None:
        results = sorted((r for r in history.results.values() if r.game == game), key=lambda r: r.ended)
        self.games = [result for result in results if result.variant not in (PUZZLE, CHALLENGE)]
        self.puzzles = sum(r.verdict == "won" for r in results if r.variant in (PUZZLE, CHALLENGE))
        self.verdicts = Counter(result.verdict for result in self.games)
        self.longest_line = max(
            (r.feats.get(feat, 0) for r in self.games for feat in (LONGEST_LINE, HELPED_LINE)), default=0
        )
        self.against: dict[str | None, Counter[Verdict]] = defaultdict(Counter)
        """By the computer's level; None for people."""
        for result in self.games:
            self.against[result.level][result.verdict] += 1

    @property
    def wins_in_a_row(self) -> int:
        runs = groupby(result.verdict for result in self.games if result.verdict != "ended")
        return max((len(list(run)) for verdict, run in runs if verdict == "won"), default=0)

    def scores(self, only_wins: bool) -> dict[str, Series]:
        """By variant, the most played first. Every day's board counts as `DAILY`."""
        variants: dict[str, list[Result]] = defaultdict(list)
        for result in self.games:
            if result.score is not None and (result.verdict == "won" or not only_wins):
                variants[DAILY if result.variant.startswith(DAILY) else result.variant].append(result)
        ranked = sorted(variants.items(), key=lambda pair: -len(pair[1]))
        return {variant: _series(games, [game.score or 0 for game in games]) for variant, games in ranked}

    def form(self) -> Series:
        """Each game as 100 for a win, 50 for a draw and 0 for a loss."""
        games = [result for result in self.games if result.verdict != "ended"]
        return _series(games, [{"won": 100, "drawn": 50}.get(game.verdict, 0) for game in games])


def _series(games: Sequence[Result], values: list[float]) -> Series:
    return Series(values, [game.ended for game in games])
