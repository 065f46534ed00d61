"""What a computer player is given. Light to import: the players themselves load only in the worker.

A game's player is a module with `choose_move(question, control) -> str` and, if the game has hints,
`hint(question, control)` and, if it is slow to load, `warm_up(question, control)`. In a game for two it
answers an offer with `accepts_draw(question, control) -> bool`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event
from typing import Generic, NamedTuple

from game.ai.engine_list import OutsideEngine
from game.core.rules import ViewT

REMEMBERED_GAMES = 50
"""The most that `Question.past` holds."""


@dataclass(frozen=True)
class Question(Generic[ViewT]):
    view: ViewT
    """All that the player may know of this game."""
    level: str
    seed: int
    """Varies the play; unrelated to the game's own seed."""
    past: tuple[ViewT, ...] = ()
    """The final views of earlier, finished games against this opponent, newest first."""
    seat: int = 0
    """The player's own, which after an offer need not be the one to move."""
    seconds: float | None = None
    """The most that its clock can spare for this answer."""
    engine: OutsideEngine | None = None
    """If the level names an outside engine that is in the player's list."""
    threads: int | None = None
    """The most to search with, where other games share the machine."""

    def within(self, seconds: float | None) -> float | None:
        """A level's own limit, or the clock's if that is shorter."""
        return min((limit for limit in (seconds, self.seconds) if limit is not None), default=None)


def settles_for_draw(chance: float, is_late: bool) -> bool:
    """When it is losing, or it has no lead and the opening is over."""
    return chance <= (0.55 if is_late else 0.25)


class Handicap(NamedTuple):
    """The kernels run uncompiled, and so look far less deep."""

    is_missing: bool
    """Whether numba is not installed, as opposed to failing to load."""
    error: str


def _ignore(*news: object) -> None:
    pass


@dataclass(frozen=True)
class Control:
    stop: Event = field(default_factory=Event)
    """Set when the answer is no longer wanted."""
    report: Callable[[str], None] = _ignore
    """Tells the player why an answer is late, with a code such as `COMPILING`."""
    progress: Callable[[float], None] = _ignore
    """Tells how much of a compilation is done, from 0 to 1."""
    heartbeat: Callable[[], None] = _ignore
    """A job that may take long calls this as it goes: after half a minute of silence it counts as hung."""
    warn: Callable[[Handicap], None] = _ignore
    tell: Callable[[object], None] = _ignore
    """Passes on what a long job has found so far."""


COMPILING = "compiling"
THINKING = "thinking"
