"""Who sat where in a stored game."""

from game.ai.cast import rival_named
from game.core.record import Player


def taken_seats(players: tuple[Player, ...]) -> list[int]:
    """A team's record has a player for every seat; those who played have names, but perhaps the first."""
    seats = range(len(players))
    return [seat for seat in seats if len(players) <= 2 or seat == 0 or players[seat].name]


def own_seat(players: tuple[Player, ...]) -> int | None:
    """The seat of the one person who played at this screen."""
    away = {seat for seat, one in enumerate(players) if one.level or one.remote or rival_named(one.name)}
    seats = [seat for seat in taken_seats(players) if seat not in away]
    return seats[0] if len(seats) == 1 else None
