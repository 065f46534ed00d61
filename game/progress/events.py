"""The one event that progress is made of, and its answer."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from game.core.record import Record
from game.rules.catalogue import AnyMatch

MOST_STARS = 3


def identity(record: Record) -> str:
    """The same for every copy of a game, however far each has been played."""
    import hashlib

    start = msgspec.json.encode((record.game, record.options, record.seed), order="sorted")
    return hashlib.sha256(start).hexdigest()[:16]


def result_id(record: Record) -> str:
    """A puzzle that is laid out in its options is the same puzzle at every try, whatever the seed."""
    laid_out = record.game == "fleet-puzzle" or record.options.get("start")
    return identity(replace(record, seed=0) if laid_out else record)


class Finished(NamedTuple):
    """A game is over, or a puzzle is solved. Sending it again is harmless."""

    game: str
    id: str
    helped: bool
    """By undo or a hint."""
    played: tuple[Record, AnyMatch] | None = None
    challenge: str = ""
    """The key under which its stars are kept: `journey/PAGE/STAGE` or `daily/DATE/GAME`."""
    stars: int = 0

    @classmethod
    def of(cls, record: Record, match: AnyMatch, challenge: str = "", stars: int = 0) -> "Finished":
        """A challenge may be met before its match is over."""
        helped = record.used_undo or record.used_hint
        return cls(record.game, result_id(record), helped, (record, match), challenge, stars)

    @classmethod
    def puzzle(cls, game: str, puzzle: str, helped: bool, challenge: str = "", stars: int = 0) -> "Finished":
        """For a puzzle that is solved without a record."""
        return cls(game, f"{game} {puzzle}", helped, None, challenge, stars)


class Earned(NamedTuple):
    """What one event gave one player."""

    player: str
    game: str = ""
    stars: int = 0
    stars_before: int = 0
    """The best at this challenge until now."""
    medals: tuple[str, ...] = ()
    rival: str | None = None
    """The level that was beaten for the first time in this game."""

    @property
    def is_news(self) -> bool:
        return self.stars > self.stars_before or bool(self.medals or self.rival)
