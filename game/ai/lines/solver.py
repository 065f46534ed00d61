"""The fewest moves that clear a board to which no new balls come, by iterative deepening.

It cuts a branch only by a bound that never overestimates, so a search that ends is a proof.
"""

from collections.abc import Iterator

from game.ai.lines.bounds import NEVER, bounds_for, each, offset_of, selector
from game.core.grid import Cell
from game.rules.lines import LinesOptions, find_lines, move_text
from game.rules.lines.board import find_damage
from game.rules.lines.pieces import BOMB, FREE, JOKER, MOST_COLOURS, can_move, colour_of, is_bomb

Solution = tuple[str, ...]

_FREE = selector(lambda piece: piece == FREE)
_BALLS = selector(can_move)
_JOKERS = selector(lambda piece: piece == JOKER)
_COLOURS = [selector({colour, BOMB + colour}.__contains__) for colour in range(1, MOST_COLOURS + 1)]
_CLEARING_COST = 5
"""In positions: asking the rules what vanishes takes that much longer."""


class OutOfBudgetError(Exception):
    """The search was given up, and proves nothing."""


def roll(board: bytes, start: Cell, goal: Cell, options: LinesOptions) -> bytes:
    """The board after a legal move, before any new balls."""
    grid, after = options.grid, bytearray(board)
    after[grid.offset(goal)], after[grid.offset(start)] = board[grid.offset(start)], FREE
    if lines := find_lines(after, [goal], options):
        damaged = [ball.cell for ball in find_damage(after, lines)[1]]
        for cell in damaged + [cell for line in lines for cell in line.cells]:
            after[grid.offset(cell)] = FREE
    return bytes(after)


class Solver:
    def __init__(self, options: LinesOptions, budget: float = float("inf")) -> None:
        """`budget` is the number of positions that it may look at, over all its searches."""
        self._options, self._budget = options, budget
        self._cells = list(options.grid.cells())
        self._bounds = bounds_for(options.grid, options.length)
        self._too_few: dict[bytes, int] = {}
        """For a board, the most moves that are known not to clear it."""
        self.positions = 0

    def shortest(self, board: bytes, limit: int) -> Solution | None:
        """None proves that `limit` moves are not enough."""
        for moves in range(self.lower_bound(board), limit + 1):
            for solution in self.solutions(board, moves):
                return solution
        return None

    def solutions(self, board: bytes, moves: int) -> Iterator[Solution]:
        """Every way to clear the board in at most so many moves."""
        self._spend(1)
        if self._too_few.get(board, -1) >= moves:
            return
        if not _BALLS(board):
            yield ()
            return
        is_solved = False
        if self.lower_bound(board) <= moves:
            for start, goal, after in self._children(board, moves):
                for rest in self.solutions(after, moves - 1):
                    is_solved = True
                    yield move_text(start, goal), *rest
        if not is_solved:
            self._too_few[board] = moves

    def is_hopeless(self, board: bytes) -> bool:
        """Whether the counts of the balls alone show that some can never vanish."""
        return self.lower_bound(board) >= NEVER

    def lower_bound(self, board: bytes) -> int:
        if not (balls := _BALLS(board)):
            return 0
        if self._options.shape != "lines":
            return 1 if balls.bit_count() >= self._options.fewest else NEVER
        jokers, bounds = _JOKERS(board), self._bounds
        if balls == jokers or is_bomb(max(board)):
            return max(1, min(bounds.to_first_line(colour(board) | jokers) for colour in _COLOURS))
        count = jokers.bit_count()
        return max(1, sum([bounds.to_clear(colour(board), count) for colour in _COLOURS]))

    def _children(self, board: bytes, moves: int) -> Iterator[tuple[Cell, Cell, bytes]]:
        """Each move that may clear something, then each other one that the bound allows."""
        bounds, cells, is_lines = self._bounds, self._cells, self._options.shape == "lines"
        balls, jokers, has_bomb = _BALLS(board), _JOKERS(board), is_bomb(max(board))
        colours, quiet = [colour(board) for colour in _COLOURS], []
        spare = moves - 1 - sum([bounds.to_clear(like, jokers.bit_count()) for like in colours])
        for region, border in bounds.regions(_FREE(board)):
            for ball in each(border & balls):
                start, allowed, closers = offset_of(ball), region, 0 if is_lines else region
                own = colours if ball & jokers else [colours[colour_of(board[start]) - 1]]
                for like in own:
                    closers |= bounds.closers((like | jokers) ^ ball) & region
                for goal in map(offset_of, each(closers)):
                    self._spend(_CLEARING_COST)
                    yield cells[start], cells[goal], roll(board, cells[start], cells[goal], self._options)
                if is_lines and not has_bomb and not ball & jokers:
                    most = bounds.to_clear(own[0], jokers.bit_count()) + spare
                    allowed &= bounds.goals_within(own[0] ^ ball, jokers.bit_count(), most)
                if moves > 1:
                    quiet.append((start, allowed & ~closers))
        for start, goals in quiet:
            for goal in map(offset_of, each(goals)):
                after = bytearray(board)
                after[start], after[goal] = FREE, board[start]
                yield cells[start], cells[goal], bytes(after)

    def _spend(self, positions: int) -> None:
        self.positions += positions
        if self.positions > self._budget:
            raise OutOfBudgetError
