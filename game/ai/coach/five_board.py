"""Five in a row under any rule, for the prover. Importing this compiles the proof search."""

from game.ai.coach.board import Attempt
from game.ai.gomoku.kernel.proof_moves import list_defences, list_legal, rank_moves
from game.ai.gomoku.kernel.proof_search import keep_win, search
from game.ai.gomoku.kernel.proof_table import INFINITY, MAX_LENGTH, Memory
from game.ai.gomoku.position import Position, cell_of, point_of
from game.ai.jit import IS_COMPILED, allocate, fill
from game.core.grid import Cell
from game.rules.in_a_row import RowPosition

_THREAT_NODES = 20_000
_NODE_COST = 1 if IS_COMPILED else 80
"""Uncompiled, the search looks at less, so that it takes about as long."""


class FiveBoard:
    def __init__(self) -> None:
        self._position = Position()
        self._state, self._memory = self._position.state, allocate(Memory)

    def set_position(self, position: RowPosition) -> None:
        self._position.set_position(position)

    def forget(self) -> None:
        for field in (self._memory.keys, self._state.refuted):
            fill(field, 0)

    def play(self, cell: Cell) -> None:
        self._position.play(cell)

    def take_back(self) -> None:
        self._position.take_back()

    def completes(self) -> Cell | None:
        return self._position.five_cell(self._position.side)

    def attack(self, limit: int, nodes: int, wide: bool) -> Attempt:
        s, m = self._state, self._memory
        m.attacker, m.wide = self._position.side, wide
        s.nodes, s.node_limit, s.halted = 0, nodes // _NODE_COST, False
        search(s, m, self._position.side, 0, min(limit, MAX_LENGTH), INFINITY, INFINITY)
        length = 0 if m.proof else int(m.length)
        return Attempt(length, cell_of(m.move) if length else None, int(s.nodes) * _NODE_COST, not s.halted)

    def keep_win(self, move: Cell, length: int) -> None:
        self._memory.attacker = self._position.side
        keep_win(self._state, self._memory, length, point_of(move))

    def answers(self) -> tuple[list[Cell], int]:
        s, m, position = self._state, self._memory, self._position
        m.attacker = 1 - position.side
        if block := position.five_cell(m.attacker):
            return ([] if position.forbids(block) else [block]), 1
        s.nodes, s.node_limit, s.halted = 0, _THREAT_NODES, False
        listed = list_defences(s, m, 0, MAX_LENGTH)
        return (self.legal(), 0) if listed < 0 else (self._ranked(listed), int(m.length))

    def legal(self) -> list[Cell]:
        return self._ranked(list_legal(self._state, self._memory, 0, self._position.side))

    def _ranked(self, listed: int) -> list[Cell]:
        m = self._memory
        rank_moves(self._state, m, listed, self._position.side)
        ranked = sorted(zip(map(int, m.proofs[0][:listed]), map(int, m.moves[0][:listed]), strict=True))
        return [cell_of(point) for _, point in ranked]
