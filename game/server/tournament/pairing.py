"""The games of the next round. Nobody meets the same opponent twice."""

from collections.abc import Iterator, Sequence
from functools import cache

from game.server.tournament.crosstable import POINTS, Crosstable, Game, Result

Pairs = tuple[tuple[int, int], ...]


def next_round(table: Crosstable, active: Sequence[int]) -> list[Game]:
    """Empty when the tournament is over."""
    results = table.results()
    unmet = _unmet(results, active)
    if not table.swiss:
        pairs = _round_robin(table, unmet)
    elif len(table.rounds) < table.swiss_rounds:
        pairs = _swiss(results, unmet)
    else:
        return []
    if not pairs:
        return []
    games = [Game(_seated(pair, results, len(table.rounds))) for pair in pairs]
    paired = {player for pair in pairs for player in pair}
    idle = [player for player in active if player not in paired]
    return games + [Game((player,), ("bye" if table.swiss else "rest",)) for player in idle]


def rounds_in_all(table: Crosstable, active: Sequence[int]) -> int:
    """As far as can be told now: a latecomer makes a round robin longer."""
    if table.swiss:
        return max(table.swiss_rounds, len(table.rounds))
    games_left = [len(opponents) for opponents in _unmet(table.results(), active).values()]
    at_once = max(1, len(active) // 2)
    return len(table.rounds) + max([-(-sum(games_left) // (2 * at_once)), *games_left])


def _unmet(results: list[list[Result]], active: Sequence[int]) -> dict[int, set[int]]:
    return {player: {*active} - {player, *(one.opponent for one in results[player])} for player in active}


def _round_robin(table: Crosstable, unmet: dict[int, set[int]]) -> Pairs:
    """As many games as can be, for those with most left. With nobody late or gone, the circle method."""
    circle = table.size - 1 + table.size % 2
    turn = len(table.rounds) % circle

    def on_schedule(low: int, high: int) -> bool:
        return (low + (low if high == circle else high)) % circle == turn

    def matchings(players: tuple[int, ...]) -> Iterator[Pairs]:
        if len(players) < 2:
            yield ()
            return
        first, *others = players
        for other in others:
            if other in unmet[first]:
                for rest in matchings(tuple(player for player in others if player != other)):
                    yield (first, other), *rest
        yield from matchings(tuple(others))

    def merit(pairs: Pairs) -> tuple[int, int, int]:
        backlog = sum(len(unmet[player]) for pair in pairs for player in pair)
        return len(pairs), backlog, sum(on_schedule(*pair) for pair in pairs)

    return max(matchings(tuple(sorted(unmet))), key=merit)


def _swiss(results: list[list[Result]], unmet: dict[int, set[int]]) -> Pairs:
    """From the top down, each meets the nearest in points. The bye goes to the lowest who has had none."""
    points = {player: sum(POINTS.get(result.mark, 0) for result in results[player]) for player in unmet}
    ranked = tuple(sorted(unmet, key=lambda player: (-points[player], player)))

    @cache
    def paired(players: tuple[int, ...]) -> Pairs | None:
        if not players:
            return ()
        first, *others = players
        due = _first_moves(results[first])
        # Among equals in points, one who is due the other seat.
        for other in sorted(others, key=lambda p: (-points[p], abs(due + _first_moves(results[p])))):
            if other in unmet[first]:
                rest = paired(tuple(player for player in others if player != other))
                if rest is not None:
                    return (first, other), *rest
        return None

    def turn_for_bye(player: int) -> tuple[int, int]:
        free_points = sum(result.mark in ("bye", "walkover") for result in results[player])
        return free_points, -ranked.index(player)

    for idle in sorted(ranked, key=turn_for_bye) if len(ranked) % 2 else (None,):
        if pairs := paired(tuple(player for player in ranked if player != idle)):
            return pairs
    return ()


def _first_moves(own: list[Result]) -> int:
    """How many more games a player has begun than not."""
    return sum(1 - 2 * result.seat for result in own if result.opponent is not None)


def _seated(pair: tuple[int, int], results: list[list[Result]], number: int) -> tuple[int, int]:
    """The first seat goes to the one who has had it less, and then less lately."""

    def claim(player: int) -> tuple[int, list[int]]:
        games = [result for result in results[player] if result.opponent is not None]
        return -_first_moves(games), [result.seat for result in reversed(games)]

    first, second = sorted(pair if (sum(pair) + number) % 2 else pair[::-1], key=claim, reverse=True)
    return first, second
