"""Who sat where in a stored game."""

from game.core.record import Player


def taken_seats(players: tuple[Player, ...]) -> list[int]:
    """A team's record has a player for every seat; those who played have names."""
    seats = range(len(players))
    return list(seats) if len(players) <= 2 else [seat for seat in seats if players[seat].name] or [0]


def own_seat(players: tuple[Player, ...]) -> int | None:
    """The seat of the one person who played at this screen."""
    seats = [
        seat for seat in taken_seats(players) if players[seat].level is None and not players[seat].remote
    ]
    return seats[0] if len(seats) == 1 else None
