"""What a computer player is given. Light to import: the players themselves load only in the worker.

A game's player is a module with `choose_move(question, control) -> str` and, if the game has hints,
`hint(question, control)` and, if it is slow to load, `warm_up(question, control)`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event
from typing import Generic, NamedTuple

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
