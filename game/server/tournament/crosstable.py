"""Who has played whom, and the standings that follow. A player is a number, given in the order of entry."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from game.net.messages import Mark

LARGEST_ROUND_ROBIN = 8

POINTS: dict[Mark, float] = {"won": 1, "drew": 0.5, "walkover": 1, "bye": 1}
_PLAYED: tuple[Mark, ...] = ("won", "drew", "lost")


class Game(Struct):
    players: tuple[int, ...]
    """By seat. One alone sits the round out."""
    marks: tuple[Mark, ...] = ()
    """Each player's result, once there is one."""
    room: int = 0


class Result(NamedTuple):
    """One player's, in one round."""

    round: int
    seat: int
    opponent: int | None
    mark: Mark


class Rank(NamedTuple):
    player: int
    place: int
    points: float
    tie_break: float


class Crosstable(Struct):
    size: int = 0
    rounds: list[list[Game]] = []

    @property
    def swiss(self) -> bool:
        return self.size > LARGEST_ROUND_ROBIN

    @property
    def swiss_rounds(self) -> int:
        """One more than it takes to leave a single unbeaten player."""
        return math.ceil(math.log2(self.size)) + 1

    def results(self) -> list[list[Result]]:
        """By player."""
        results: list[list[Result]] = [[] for _ in range(self.size)]
        for number, games in enumerate(self.rounds):
            for game in games:
                for seat, player in enumerate(game.players):
                    opponent = game.players[1 - seat] if len(game.players) == 2 else None
                    mark = game.marks[seat] if game.marks else "none"
                    results[player].append(Result(number, seat, opponent, mark))
        return results

    def standings(self) -> list[Rank]:
        """By points, Buchholz (in a Swiss), Sonneborn-Berger, the games among those still level, and wins."""
        results = self.results()
        points = [sum(POINTS.get(result.mark, 0) for result in own) for own in results]

        def opposition(player: int) -> Iterator[tuple[float, float]]:
            """Each opponent's points, and the score against them."""
            for result in results[player]:
                score = POINTS.get(result.mark, 0)
                if result.opponent is not None and (result.mark in _PLAYED or not self.swiss):
                    yield points[result.opponent], score
                elif score:  # In a Swiss, a point without play counts as a win over an equal.
                    yield points[player], score

        def merit(player: int) -> tuple[float, ...]:
            berger = sum(theirs * score for theirs, score in opposition(player))
            buchholz = sum(theirs for theirs, _score in opposition(player))
            return points[player], buchholz if self.swiss else berger, berger

        merits = [merit(player) for player in range(self.size)]

        def full_merit(player: int) -> tuple[float, ...]:
            own = results[player]
            level = [
                one for one in own if one.opponent is not None and merits[one.opponent] == merits[player]
            ]
            direct = sum(POINTS.get(result.mark, 0) - 0.5 for result in level if result.mark in _PLAYED)
            return *merits[player], direct, sum(result.mark == "won" for result in own)

        ranks: list[Rank] = []
        for key, level in groupby(sorted(range(self.size), key=full_merit, reverse=True), full_merit):
            place = len(ranks) + 1
            ranks += [Rank(player, place, float(key[0]), float(key[1])) for player in level]
        return ranks
