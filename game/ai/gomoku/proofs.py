"""The engine's proofs: wins by continuous fours (VCF), and by threats (VCT)."""

from typing import NamedTuple

from game.ai.gomoku.kernel.fours import win_by_fours
from game.ai.gomoku.kernel.proof_search import search
from game.ai.gomoku.kernel.proof_table import INFINITY, Memory
from game.ai.gomoku.kernel.state import NOWHERE, WIN
from game.ai.gomoku.meter import Meter
from game.ai.gomoku.position import Position, cell_of
from game.ai.jit import allocate, fill
from game.core.grid import Cell

_MAX_LENGTH = 24
"""Left without a limit, the search strays into endless chains of threats."""
_REREAD_NODES = 2_000
"""To find a step of a proof again. Nearly always it is still in the table."""


class _Way(NamedTuple):
    guided: bool
    wide: bool
    limit: int
    share: float
    """Of the nodes that the ways before it have left."""


_WAYS = (
    _Way(guided=True, wide=True, limit=7, share=0.35),
    _Way(guided=False, wide=True, limit=8, share=0.3),
    _Way(guided=False, wide=False, limit=_MAX_LENGTH, share=0.2),
    _Way(guided=True, wide=True, limit=_MAX_LENGTH, share=1.0),
)
"""The last finds most wins soonest, but is blind to the same few as the search is. Shapes find some of those.
The short ways soon run out of moves, so they leave no unlikely one untried, and after that cost nothing."""


class Proof(NamedTuple):
    moves: tuple[Cell, ...]
    """Both sides' moves up to the five, against a long defence."""
    win_in: int
    """The winner's moves at most; negative if the side that moves first loses."""

    @property
    def score(self) -> int:
        return WIN + 1 - 2 * self.win_in if self.win_in > 0 else -WIN - 2 * self.win_in


class Proofs:
    """A search for threats takes up where the last left off, so it can be given its nodes bit by bit."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._memory = allocate(Memory)

    def forget(self) -> None:
        fill(self._memory.keys, 0)

    def by_fours(self, fours: int) -> Proof | None:
        """Finds any win by fours, then the shortest that the nodes allow."""
        s, side = self._position.state, self._position.side
        if not (plies := win_by_fours(s, side, 0, fours, NOWHERE, True)):
            return None
        line = self._line_of_fours(plies)
        for fewer in range(len(line) // 2):
            if 0 < (plies := win_by_fours(s, side, 0, fewer, NOWHERE, True)) < len(line):
                line = self._line_of_fours(plies)
                break
        return Proof(line, len(line) // 2 + 1) if line else None

    def win(self, meter: Meter, nodes: int, shortening: int) -> Proof | None:
        """For the side to move. Once it has a win, it looks for a shorter one with `shortening` nodes."""
        return self._by_threats(self._position.side, meter, nodes, shortening)

    def result_of(self, move: Cell, wins: bool, meter: Meter, nodes: int, shortening: int) -> Proof | None:
        """Tries to prove that a move wins, or that it loses."""
        side = self._position.side
        with self._position.after(move):
            rest = self._by_threats(side if wins else 1 - side, meter, nodes, shortening)
        return rest and Proof((move, *rest.moves), rest.win_in + 1 if wins else -rest.win_in)

    def _by_threats(self, attacker: int, meter: Meter, nodes: int, shortening: int) -> Proof | None:
        m, end = self._memory, meter.nodes + nodes
        for number, way in enumerate(_WAYS):
            m.attacker, m.guided, m.wide, m.way = attacker, way.guided, way.wide, number
            meter.allow(int((end - meter.nodes) * way.share))
            if length := self._search(way.limit):
                break
        else:
            return None
        first = int(m.move)
        meter.allow(shortening)
        while length > 1 and (shorter := self._search(length - 1)):
            length, first = shorter, int(m.move)
        return Proof(self._line_of_threats(first, length, meter), length)

    def _search(self, limit: int) -> int:
        """The attacker's moves in a win, or 0."""
        m = self._memory
        search(self._position.state, m, self._position.side, 0, limit, INFINITY, INFINITY)
        return 0 if m.proof else int(m.length)

    def _line_of_threats(self, first: int, length: int, meter: Meter) -> tuple[Cell, ...]:
        m, position, start = self._memory, self._position, len(self._position.stones)

        def next_move() -> Cell | None:
            nonlocal length
            point, attacking = first, position.side == m.attacker
            if len(position.stones) > start:
                meter.grant(_REREAD_NODES)
                if not (length := self._search(length)):
                    return None
                point = int(m.move)
            return cell_of(point) if attacking or point != NOWHERE else self._last_reply()

        return position.line(next_move)

    def _line_of_fours(self, plies: int) -> tuple[Cell, ...]:
        """Empty if the defender is left with only fouls, which the rules call a draw."""
        s, position, side = self._position.state, self._position, self._position.side
        line = position.line(
            lambda: cell_of(s.fours_line[s.placed]) if position.side == side else self._last_reply()
        )
        return line if len(line) == plies else ()

    def _last_reply(self) -> Cell | None:
        """For a defender with no choice: the block of a four if that is legal, or else any move."""
        position = self._position
        block = position.five_cell(1 - position.side)
        return block if block and not position.forbids(block) else next(position.legal_cells(), None)
