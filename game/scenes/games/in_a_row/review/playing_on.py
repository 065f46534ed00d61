"""A position as the record of a game that has reached it."""

from msgspec.structs import replace

from game.core.record import Move, Player, Record
from game.rules.catalogue import new_record
from game.rules.in_a_row import RowView


def record_of(game: str, view: RowView, seed: int = 0, players: tuple[Player, ...] = ()) -> Record:
    options = view.options
    moves = tuple(Move(view.seat_of(colour), options.grid.name(cell)) for cell, colour in view.history)
    return replace(new_record(game, options, seed, players), moves=moves)
