"""The player's earlier battles, as the Admiral studies them."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.match import RESIGN
from game.core.record import Move, Record
from game.rules.catalogue import replay
from game.rules.sea_battle import SEA_BATTLE
from game.storage.shelf import Shelf


def past_battles(shelf: Shelf) -> Iterator[Record]:
    """The finished ones against a computer, newest first.

    Each is ended right after the placing. Only the fleets matter, and replaying shots would stall the window.
    """
    for game_id in shelf.ids([SEA_BATTLE.game]):
        entry = shelf.entry(game_id)
        if (
            entry
            and entry.outcome
            and any(p.level for p in entry.players)
            and (record := shelf.peek(game_id))
        ):
            fleets = replace(record, moves=(*record.moves[: SEA_BATTLE.seats], Move(0, RESIGN)), undone=())
            with suppress(Refusal):  # Given up before both had placed, or damaged.
                replay(fleets)
                yield fleets
