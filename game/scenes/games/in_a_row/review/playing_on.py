"""A position as the record of a game that has reached it."""

from msgspec.structs import replace

from game.core.record import Move, Player, Record
from game.rules.catalogue import new_record
from game.rules.in_a_row import RowPosition


def record_of(game: str, position: RowPosition, seed: int = 0, players: tuple[Player, ...] = ()) -> Record:
    """A game with no opening rule. `players` are by the position's seats, and keep their colours."""
    set_up, history = position.set_up, position.history
    if position.passes:  # Such a game has none, so the stones are simply set up.
        set_up, history = position.as_set_up(), []
    options = replace(position.options.plain, set_up=set_up)
    moves = tuple(Move(int(colour), options.grid.name(cell)) for cell, colour in history)
    record = new_record(game, options, seed, players[::-1] if position.swapped else players)
    return replace(record, moves=moves)
