"""A tournament as it is stored: its entrants and results. It knows no connection, room or time."""

from itertools import chain
from typing import Annotated

from msgspec import Meta, Struct, field

from game.core.errors import Refusal, need
from game.net import messages as wire
from game.rules.catalogue import is_duel
from game.server.tournament.crosstable import Crosstable, Game
from game.server.tournament.pairing import next_round, rounds_in_all

_ABSENCES = 2
"""In a row. After that many, a player is no longer paired."""


class Entrant(Struct):
    name: wire.Name
    key: str
    """As in `User`; empty for a player whom the host has removed from the server."""
    withdrawn: bool = False
    absences: int = 0


class Event(Struct):
    id: wire.Key
    setup: wire.Setup
    entrants: Annotated[list[Entrant], Meta(max_length=wire.MOST_ENTRANTS)] = []
    table: Crosstable = field(default_factory=Crosstable)
    over: bool = False
    saved: float = 0
    """Seconds since the epoch."""

    @property
    def active(self) -> list[int]:
        return [player for player, entrant in enumerate(self.entrants) if not entrant.withdrawn]

    @property
    def games(self) -> list[Game]:
        """Of the latest round."""
        return self.table.rounds[-1] if self.table.rounds else []

    @property
    def unfinished(self) -> list[Game]:
        return [game for game in self.games if not game.marks]

    @property
    def rounds(self) -> int:
        planned = 0 if self.over else rounds_in_all(self.table, self.active)
        return min(wire.MOST_ROUNDS, max(planned, len(self.table.rounds)))

    @property
    def takes_entries(self) -> bool:
        """A latecomer must be in time for half of the rounds."""
        in_time = 2 * len(self.table.rounds) <= self.rounds
        return in_time and not self.over and len(self.entrants) < wire.MOST_ENTRANTS

    def check(self) -> None:
        """For one that is read from the file. Raises `Refusal`."""
        need(is_duel(self.setup.game) and self.table.size == len(self.entrants), "tournament")
        for game in chain.from_iterable(self.table.rounds):
            need(all(0 <= player < self.table.size for player in game.players), "players")
            need((len(game.players), len(game.marks)) in ((1, 1), (2, 0), (2, 2)), "marks")

    def find(self, name: str) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.name == name), None)

    def enter(self, entrant: Entrant) -> None:
        """One who has withdrawn may come back until the end. Raises `Refusal`."""
        if not self.over and (known := self.find(entrant.name)):
            known.key, known.withdrawn, known.absences = entrant.key, False, 0
            return
        if not self.takes_entries:
            raise Refusal("entries_closed")
        self.entrants.append(entrant)
        self.table.size += 1

    def withdraw(self, entrant: Entrant) -> None:
        if self.table.rounds:
            entrant.withdrawn = True
        else:
            self.entrants.remove(entrant)
            self.table.size -= 1

    def record(self, game: Game, marks: tuple[wire.Mark, ...]) -> None:
        game.marks = marks
        for player, mark in zip(game.players, marks, strict=True):
            entrant = self.entrants[player]
            entrant.absences = entrant.absences + 1 if mark == "absent" else 0
            entrant.withdrawn |= entrant.absences >= _ABSENCES

    def advance(self) -> None:
        """Pair the next round, or end."""
        if len(self.table.rounds) < wire.MOST_ROUNDS and (games := next_round(self.table, self.active)):
            self.table.rounds.append(games)
        else:
            self.over = True
