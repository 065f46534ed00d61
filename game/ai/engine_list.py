"""The outside engines that the player has added. A record can name one, but never gives its path."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

LONGEST_NAME = 24
LONGEST_THOUGHT = 30
"""In seconds."""
_LEVEL_PREFIX = "engine:"


class OutsideEngine(Struct, frozen=True):
    name: str
    """No other in the list has it."""
    path: str
    seconds: Annotated[int, Meta(ge=1, le=LONGEST_THOUGHT)] = 3
    """For a move."""
    knows_swap2: bool = False
    analyses: bool = False
    """Whether it reports lines and chances, and not only a move."""

    @property
    def level(self) -> str:
        """What a record calls it."""
        return _LEVEL_PREFIX + self.name

    def decides(self, opening: str) -> bool:
        """Whether it makes the choices of this opening rule. Otherwise our own computer does."""
        return self.knows_swap2 and opening == "swap2"


def engine_name(level: str | None) -> str | None:
    """None for a person, and for a level of our own."""
    return level.removeprefix(_LEVEL_PREFIX) if level and level.startswith(_LEVEL_PREFIX) else None


def find_engine(engines: Iterable[OutsideEngine], level: str | None) -> OutsideEngine | None:
    return next((engine for engine in engines if engine.level == level), None)
