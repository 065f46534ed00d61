"""What a computer player is given. Light to import: the players themselves load only in the worker.

A game's player is a module with `choose_move(question, control) -> str` and, if the game has hints,
`hint(question, control)` and, if it is slow to load, `warm_up(question, control)`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event
from typing import Generic

from game.core.rules import ViewT


@dataclass(frozen=True)
class Question(Generic[ViewT]):
    view: ViewT
    """All that the player may know of this game."""
    level: str
    seed: int
    """Varies the play; unrelated to the game's own seed."""
    past: tuple[ViewT, ...] = ()
    """The final views of earlier, finished games against this opponent, newest first."""


def _ignore(status: str) -> None:
    pass


@dataclass(frozen=True)
class Control:
    stop: Event = field(default_factory=Event)
    """Set when the answer is no longer wanted."""
    report: Callable[[str], None] = _ignore
    """Tells the player why an answer is late, with a code such as `COMPILING`."""


COMPILING = "compiling"
THINKING = "thinking"
