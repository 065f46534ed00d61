"""What the prover needs of a board."""

from typing import NamedTuple, Protocol

from game.core.grid import Cell
from game.rules.in_a_row import RowPosition


class Attempt(NamedTuple):
    length: int
    """The attacker's moves, the last one included; 0 if no win was proved."""
    move: Cell | None
    nodes: int
    finished: bool
    """False if the nodes ran out."""


class Board(Protocol):
    def set_position(self, position: RowPosition) -> None: ...

    def forget(self) -> None:
        """Drops what earlier searches learnt."""

    def play(self, cell: Cell) -> None: ...

    def take_back(self) -> None: ...

    def completes(self) -> Cell | None:
        """Where the side to move wins at once."""

    def attack(self, limit: int, nodes: int, wide: bool) -> Attempt:
        """Looks for a win in at most `limit` moves. A wide search also tries some quiet moves."""

    def keep_win(self, move: Cell, length: int) -> None:
        """A win for the side to move that was proved some other way."""

    def answers(self) -> tuple[list[Cell], int]:
        """The moves that may answer the opponent's threat, likeliest first, and how soon any other loses.

        With no threat to answer, every legal move and 0.
        """

    def legal(self) -> list[Cell]:
        """Likeliest first."""
