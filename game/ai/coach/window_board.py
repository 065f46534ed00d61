"""Lines of three, four or six for the prover, in plain Python on the tic-tac-toe search's board."""

from game.ai.coach.board import Attempt
from game.ai.tic_tac_toe.sheet import Sheet
from game.ai.tic_tac_toe.windows import Windows
from game.core.grid import Cell
from game.rules.in_a_row import RowOptions, RowPosition

_NODE_COST = 40
"""A node here takes about as long as this many compiled ones."""
_FEW_FREE = 9
"""With no more free cells than this every move is tried, so the classic game is solved outright."""


class _OutOfNodes(Exception):
    pass


class WindowBoard:
    def __init__(self, options: RowOptions) -> None:
        self._grid = options.grid
        self._board = Windows(Sheet(RowPosition(options)))
        self._side = 0
        self._played: list[tuple[int, int]] = []
        """Each mark's offset and side."""
        self._wins: dict[int, tuple[int, int]] = {}
        """By position: the length of a win, and its first move."""
        self._refuted: dict[int, int] = {}
        """By position: the longest limit within which no win was found."""
        self._nodes_left = 0

    @property
    def _key(self) -> int:
        return self._board.key << 1 | self._side

    @property
    def lead(self) -> float:
        """Whose lines are worth more, from -1 to 1 for the side to move."""
        own, other = self._board.worth[self._side], self._board.worth[1 - self._side]
        return (own - other) / max(1, own + other)

    def set_position(self, position: RowPosition) -> None:
        while self._played:
            self.take_back()
        for cell, colour in position.stones.items():
            self._side = position.options.side_of(colour)
            self.play(cell)
        self._side = position.options.side_of(position.turn)

    def forget(self) -> None:
        self._wins.clear()
        self._refuted.clear()

    def play(self, cell: Cell) -> None:
        self._mark(self._grid.offset(cell))

    def take_back(self) -> None:
        last, self._side = self._played.pop()
        self._board.erase(last, self._side)

    def completes(self) -> Cell | None:
        return next(map(self._cell, self._board.gaps(self._side, 1)), None)

    def attack(self, limit: int, nodes: int, wide: bool) -> Attempt:
        self._nodes_left = allowed = nodes // _NODE_COST
        played, length, finished = len(self._played), 0, True
        try:
            length = self._attack(limit, search=False)
            for within in range(2, limit + 1):
                length = length or self._attack(within)
        except _OutOfNodes:
            finished = False
            while len(self._played) > played:
                self.take_back()
        move = self._cell(self._wins[self._key][1]) if length else None
        return Attempt(length, move, max(1, (allowed - self._nodes_left) * _NODE_COST), finished)

    def keep_win(self, move: Cell, length: int) -> None:
        self._wins[self._key] = length, self._grid.offset(move)

    def answers(self) -> tuple[list[Cell], int]:
        moves, others_lose = self._answers()
        return [self._cell(move) for move in moves] if others_lose else self.legal(), others_lose

    def legal(self) -> list[Cell]:
        return [self._cell(move) for move in self._free()]

    def _cell(self, offset: int) -> Cell:
        return offset % self._grid.width, offset // self._grid.width

    def _mark(self, offset: int) -> None:
        self._board.mark(offset, self._side)
        self._played.append((offset, self._side))
        self._side = 1 - self._side

    def _free(self) -> list[int]:
        board = self._board
        central = sorted(board.free, key=lambda cell: -len(board.through[cell]))
        return list(dict.fromkeys(board.promising(self._side) + central))

    def _answers(self) -> tuple[list[int], int]:
        board, side = self._board, self._side
        if blocks := board.gaps(1 - side, 1):
            return blocks[:1], 1
        if board.forks(1 - side):
            return list(dict.fromkeys(board.gaps(1 - side, 2) + board.gaps(side, 2))), 2
        return [], 0

    def _attacks(self, limit: int) -> list[int]:
        board, side = self._board, self._side
        if blocks := board.gaps(1 - side, 1):
            return blocks[:1]
        if limit == 2 or board.forks(side):
            return board.forks(side)
        if len(board.free) <= _FEW_FREE or board.length == 3:
            return self._free()
        building = board.gaps(side, 2) + board.gaps(side, 3)
        return sorted(set(building), key=lambda cell: (-building.count(cell), cell))

    def _attack(self, limit: int, search: bool = True) -> int:
        """The length of a win for the side to move, or 0."""
        board, key = self._board, self._key
        if last := board.gaps(self._side, 1):
            self._wins[key] = 1, last[0]
        if key in self._wins and self._wins[key][0] <= limit:
            return self._wins[key][0]
        if not search or self._refuted.get(key, 1) >= limit:
            return 0
        for move in self._attacks(limit):
            self._nodes_left -= 1
            if self._nodes_left < 0:
                raise _OutOfNodes
            self._mark(move)
            length = self._defend(limit - 1)
            self.take_back()
            if length:
                self._wins[key] = length + 1, move
                return length + 1
        self._refuted[key] = limit
        return 0

    def _defend(self, limit: int) -> int:
        """The length of the opponent's win against every move, or 0."""
        if self._board.gaps(self._side, 1):
            return 0
        moves, longest = self._answers()
        if longest > limit:
            return 0
        if not longest and len(self._board.free) <= _FEW_FREE:
            moves = self._free()
        for move in moves:
            self._nodes_left -= 1
            self._mark(move)
            length = self._attack(limit)
            self.take_back()
            if not length:
                return 0
            longest = max(longest, length)
        return longest
