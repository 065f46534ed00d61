"""Lines Duel against the computer."""

from collections.abc import Iterator
from types import SimpleNamespace
from unittest.mock import patch

from msgspec.structs import replace

from game.core.record import Move, Player, Record, Timing
from game.core.rules import TIME_UP
from game.rules.catalogue import new_record
from game.rules.lines_duel import LINES_DUEL, DuelOptions
from tools.driver import Driver

_MOVES = """
1:d2-f8 0:d7-i9 1:a8-d4 0:d2-f8 1:h5-f2 1:f5-c5 0:g1-a4 1:h7-h6 1:c7-d1 0:e3-a5 1:e6-e1 0:c1-a9 1:g2-b1
0:c2-e5 1:d3-g7 1:a2-h9 0:b1-b8 1:c3-h6 0:d9-d4 1:i4-h7 0:g5-a2 1:h2-e8 1:c6-b4 0:f5-a3 1:i7-g6 0:c3-f4
1:d9-d3 0:f7-g7 1:a8-a4 1:i8-f3 0:a7-h6 1:f7-g7 0:e1-f4 1:a1-h8 1:h5-d3 0:b7-i4 1:g3-i4 0:a5-i5 1:d6-i6
1:i2-i3 0:g2-i6 1:h1-f6 0:i2-b6 1:c6-f4 1:g6-c6
"""


def under_way() -> Record:
    """The player has stones on the board, stones announced and stones in the queue."""
    moves = tuple(Move(int(move[0]), move[2:]) for move in _MOVES.split())
    record = new_record(LINES_DUEL.game, DuelOptions(), 4, (Player(), Player(level="5")))
    return replace(record, moves=moves, clock=Timing(300, 0, (222_000, 222_000)))


def tour(game: Driver) -> Iterator[str]:
    """Time stands still, so that nothing moves between two pictures of one stop."""
    still = SimpleNamespace(monotonic=lambda: 0.0)
    with patch("game.table.local_race.time", still), patch("game.table.table.time", still):
        yield from _stops(game)


def _stops(game: Driver) -> Iterator[str]:
    kind, record = game.kind(LINES_DUEL.game), under_way()
    kind.set_up()
    game.wait(0.5)
    yield "duel-set-up"
    kind.start(record)
    game.wait(0.6)
    yield "duel"
    game.key("f1")
    game.wait(0.3)
    yield "duel-help"
    game.key("escape")
    kind.start(replace(record, moves=(*record.moves, Move(0, TIME_UP))))
    game.wait(0.6)
    yield "duel-result"
    game.open("#review")
    game.key("end")
    game.key("left")
    yield "duel-replay"
