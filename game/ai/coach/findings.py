"""What the coach is asked and what it answers. Light to import: the search loads only in the worker."""

from msgspec import Struct, structs

from game.core.grid import Cell
from game.rules.in_a_row import RowPosition

JOBS = "game.ai.coach.jobs"
"""The worker's module."""


class Finding(Struct, frozen=True):
    """About a position, for the side to move. `win` and `loss` are proved; `chance` is an estimate."""

    chance: float = 0.5
    best: Cell | None = None
    """If neither result is proved, a move against which no forced win was found."""
    win: int = 0
    """It wins within this many of its own moves."""
    loss: int = 0
    """Whatever it plays, the opponent wins within this many."""
    line: tuple[Cell, ...] = ()
    """Both sides' moves from here, if a result is proved."""
    over: bool = False
    """The game has ended by its rules."""
    as_hinted: bool = False
    """Hint gives the move that was played here. Looked into only if that move would be marked."""

    @property
    def lost(self) -> bool:
        return self.chance == 0


class Query(RowPosition, frozen=True):
    played: Cell | None = None
    """The game's next move, if there was one."""
    after: Finding | None = None
    """What is known of the position after it."""
    seat: int = 0
    """Whose missed wins to look for."""

    @classmethod
    def about(
        cls, position: RowPosition, played: Cell | None = None, after: Finding | None = None, seat: int = 0
    ) -> "Query":
        plain = position.before(len(position.moves))
        return cls(**structs.asdict(plain), played=played, after=after, seat=seat)
