"""A long game's moves in little memory: 400,000 take about 1 MB here, and over 50 MB as objects."""

import zlib
from collections.abc import Iterable, Sequence

import msgspec

from game.core.errors import Refusal
from game.core.record import Move

PIECE_MOVES = 1000
"""Part of the server's file format."""


class MoveLog:
    """Each full piece is compressed once, and then saved, copied and shared as it is."""

    def __init__(self, pieces: Iterable[bytes] = (), tail: Sequence[Move] = ()) -> None:
        self.pieces = list(pieces)
        self.tail: list[Move] = []
        self.extend(tail)

    def __len__(self) -> int:
        return self.packed + len(self.tail)

    @property
    def packed(self) -> int:
        """How many moves are in the pieces."""
        return len(self.pieces) * PIECE_MOVES

    def extend(self, moves: Sequence[Move]) -> None:
        self.tail += moves
        while len(self.tail) >= PIECE_MOVES:
            self.pieces.append(zlib.compress(msgspec.json.encode(self.tail[:PIECE_MOVES])))
            del self.tail[:PIECE_MOVES]

    def read(self, start: int, count: int) -> list[Move]:
        """Raises `Refusal` for a damaged piece."""
        first, skipped = divmod(start, PIECE_MOVES)
        moves: list[Move] = []
        for piece in self.pieces[first:]:
            if len(moves) >= skipped + count:
                break
            try:
                moves += msgspec.json.decode(zlib.decompress(piece), type=list[Move])
            except (zlib.error, msgspec.DecodeError) as error:
                raise Refusal("moves_missing") from error
        return (moves + self.tail)[skipped : skipped + count]
