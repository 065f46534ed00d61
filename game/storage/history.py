"""One player's finished games, as the few figures that outlast their records."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

Verdict = Literal["lost", "ended", "drawn", "won"]
"""From worst to best. A game that nobody can win has ended."""
_RANKS = {"lost": 0, "ended": 1, "drawn": 2, "won": 3}


class Result(Struct, frozen=True, gc=False):
    player: str
    id: str
    """The same for every copy of a game."""
    game: str
    variant: str
    level: str | None
    """The computer's, if it was the opponent."""
    verdict: Verdict
    score: int | None
    helped: bool
    """By undo or a hint."""
    ended: Annotated[float, Meta(ge=0, lt=2**34)]
    """Seconds since the epoch."""
    feats: dict[str, int]
    """What was done in it, by name."""

    def merged(self, other: "Result") -> "Result":
        """Of two endings of one game the better stands, with the best feats of both, in any order."""
        better = max(self, other, key=lambda r: (_RANKS[r.verdict], r.score or 0, not r.helped))
        return replace(better, ended=self.ended, feats=dict(Counter(self.feats) | Counter(other.feats)))


class History:
    def __init__(self) -> None:
        self.results: dict[str, Result] = {}
        self.totals: Counter[str] = Counter()
        self.peaks: Counter[str] = Counter()
        """Of each feat, the most in one game."""
        self.read_to = 0
        """The last of the file's rows that it has taken in."""

    def add(self, result: Result) -> bool:
        """Returns whether that changes anything."""
        if old := self.results.get(result.id):
            if (result := old.merged(result)) == old:
                return False
            self.totals.subtract(old.feats)
        self.results[result.id] = result
        for feat, amount in result.feats.items():
            self.totals[feat] += amount
            if amount > self.peaks[feat]:
                self.peaks[feat] = amount
        return True
