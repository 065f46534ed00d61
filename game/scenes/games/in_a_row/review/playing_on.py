"""A position as the record of a game that has reached it."""

from msgspec.structs import replace

from game.core.record import Move, Player, Record
from game.rules.catalogue import new_record
from game.rules.in_a_row import RowView


def record_of(game: str, view: RowView, seed: int = 0, players: tuple[Player, ...] = ()) -> Record:
    options = view.options
    moves = tuple(Move(options.seat_of_move(n), options.grid.name(cell)) for n, cell in enumerate(view.moves))
    return replace(new_record(game, options, seed, players), moves=moves)
