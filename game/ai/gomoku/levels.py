"""What each level sees."""

from typing import NamedTuple

from game.ai.gomoku.budget import Budget, spare_cores


class Attention(NamedTuple):
    """A player that looks no moves ahead. Each number is its chance of noticing a line of that kind."""

    four: float
    three: float
    two: float
    own_three: float
    forks: float
    """How much it makes of a point's second line: 0 if it sees one line at a time."""


LEVELS: dict[str, Attention | Budget] = {
    "1": Attention(four=0.75, three=0.25, two=0.3, own_three=0.45, forks=0.0),
    "2": Attention(four=0.95, three=0.65, two=0.5, own_three=0.8, forks=0.1),
    "3": Attention(four=1.0, three=0.95, two=0.8, own_three=1.0, forks=0.6),
    "4": Budget(nodes=300, depth=1, fours=0, whim=1_400),
    "5": Budget(nodes=500, depth=2, fours=2, whim=660),
    "6": Budget(nodes=700, fours=6, whim=300),
    "7": Budget(nodes=20_000, seconds=2.9, whim=35),
    "8": Budget(nodes=2_000_000, seconds=2.9, whim=12, threads=spare_cores()),
}
HINT = Budget(nodes=400_000, seconds=1.0)
