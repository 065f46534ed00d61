"""Every position of a recorded game, as far as this screen's player may see it."""

import math
from typing import Any

from msgspec.structs import replace

from game.core.record import Record
from game.core.rules import Outcome
from game.rules.catalogue import Replay
from game.table.seats import own_seat


def viewer(record: Record) -> int | None:
    """Whose secrets a replay may show before the end: only those of a game's one person."""
    return None if any(player.remote for player in record.players) else own_seat(record.players)


class Reel:
    """Position N is the one after N moves. Making one and `advance` raise `Refusal` on a wrong record."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._replay = Replay(replace(record, undone=()))
        self._match = self._replay.match
        self.rules, self.options = self._match.rules, self._match.options

    def advance(self, seconds: float = math.inf) -> bool:
        """Apply moves for about this long. Returns whether the end is reached, which all the rest needs."""
        return self._replay.advance(seconds)

    @property
    def progress(self) -> float:
        return self._replay.progress

    @property
    def last(self) -> int:
        return len(self.record.moves)

    @property
    def outcome(self) -> Outcome | None:
        return self._match.outcome

    def view(self, position: int) -> Any:
        """A finished game has no secrets left, at any position."""
        over = self.outcome is not None and (self.rules.secret or position == self.last)
        seat = own_seat(self.record.players) if self.outcome else viewer(self.record)
        return self.rules.view(self._match.state_at(position), seat, over)

    def view_at_the_time(self, position: int, seat: int) -> Any:
        """What a seat knew then. Not for drawing: it holds that seat's secrets."""
        return self.rules.view(self._match.state_at(position), seat, False)

    def score(self, position: int) -> int | None:
        return self.rules.score(self._match.state_at(position))
