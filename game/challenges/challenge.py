"""A challenge as data. A stage of the Journey and a challenge of the day are both this."""

from enum import StrEnum, auto

from msgspec import UNSET, Struct
from msgspec.structs import replace

from game.core.record import Move, Player, Record
from game.rules.catalogue import new_record, rules_for


class Goal(StrEnum):
    WIN = auto()
    """By the game's own rules: a line, an empty board, a fleet sunk or found."""
    LINES = auto()
    """Clear `target` lines, squares or blocks."""
    STONES = auto()
    """Break every stone."""
    SINK = auto()
    """Sink `target` more ships."""
    SCORE = auto()
    """Have as many points as possible when the game ends. The limits are points."""
    HOLD = auto()
    """Do not lose. The limits are moves survived, and a draw or a win meets them all."""


class Cost(StrEnum):
    """What the limits count, if the goal does not say."""

    MOVES = auto()
    MISSES = auto()
    SECONDS = auto()


class Challenge(Struct, frozen=True, kw_only=True):
    key: str = ""
    """Under it the stars and the try in progress are kept."""
    title: str
    idea: str = ""
    """One line that teaches. Both texts are marked with `N_`."""
    game: str
    options: Struct
    seed: int = 0
    """Deals the balls and fixes the opponent's play."""
    redeal: bool = False
    """Whether each later try has another seed, because to know the first would spoil it."""
    start: tuple[Move, ...] = ()
    """Moves that are already made, and cannot be taken back."""
    seat: int = 0
    level: str | None = None
    """The opponent's, in a game for two."""
    goal: Goal = Goal.WIN
    target: int = 0
    cost: Cost = Cost.MOVES
    limits: tuple[int | None, int, int]
    """For one, two and three stars. The try ends when the first is out of reach; None never is."""
    guide: tuple[str, ...] = ()
    """The player's first moves, which a pointer shows. It is no hint."""

    @property
    def more_is_better(self) -> bool:
        return self.goal in (Goal.SCORE, Goal.HOLD)

    def stars_for(self, figure: int) -> int:
        sign = -1 if self.more_is_better else 1
        return sum(limit is None or sign * figure <= sign * limit for limit in self.limits)

    def record(self, seed: int | None = None) -> Record:
        """A new try."""
        seats = range(rules_for(self.game).seats)
        players = tuple(Player(level=None if seat == self.seat else self.level) for seat in seats)
        record = new_record(self.game, self.options, self.seed if seed is None else seed, players)
        return replace(record, moves=self.start, given=len(self.start) or UNSET)

    def fits(self, record: Record) -> bool:
        """Whether a stored game is a try at the challenge as it is today, against the same opponent."""
        begun = replace(record, moves=record.moves[: len(self.start)], undone=(), taken_back=0)
        unaided = replace(begun, used_undo=False, used_hint=False, hinted=UNSET)
        return unaided == self.record(record.seed if self.redeal else None)
