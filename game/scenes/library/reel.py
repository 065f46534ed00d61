"""Every position of a recorded game, as far as this screen's player may see it."""

import math
import time
from typing import Any

from msgspec.structs import replace

from game.core.record import Player, Record
from game.core.rules import Outcome
from game.rules.catalogue import replay


def own_seat(players: tuple[Player, ...]) -> int | None:
    """The seat of the one person who played at this screen."""
    seats = [seat for seat, player in enumerate(players) if player.level is None and not player.remote]
    return seats[0] if len(seats) == 1 else None


def viewer(record: Record) -> int | None:
    """Whose secrets a replay may show before the end: only those that are kept from a computer."""
    people = [player for player in record.players if player.level is None]
    return own_seat(record.players) if len(people) == 1 else None


class Reel:
    """Position N is the one after N moves. Making one and `wind` raise `Refusal` on a wrong record."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._match = replay(replace(record, moves=(), undone=()))
        self.rules, self.options = self._match.rules, self._match.options
        self._states = [self._match.state]

    def wind(self, seconds: float = math.inf) -> bool:
        """Apply moves for about this long. Returns whether the end is reached, which all the rest needs."""
        deadline = time.perf_counter() + seconds
        for move in self.record.moves[len(self._states) - 1 :]:
            self._match.play(move)
            self._states.append(self._match.state)
            if time.perf_counter() > deadline:
                break
        return len(self._states) > self.last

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
        return self.rules.view(self._states[position], seat, over)

    def view_at_the_time(self, position: int, seat: int) -> Any:
        """What a seat knew then. Not for drawing: it holds that seat's secrets."""
        return self.rules.view(self._states[position], seat, False)

    def score(self, position: int) -> int | None:
        return self.rules.score(self._states[position])
