"""Where each move of a tree goes: a column for each step, and a row for each variation."""

from itertools import islice
from typing import NamedTuple

from game.core.tree import Node

_MOST_UNFOLDED = 500
"""In a larger tree, only the forks on the way to the present move are unfolded."""


class Branch(NamedTuple):
    nodes: list[Node]
    column: int
    """Of its first node."""
    row: int
    fork_row: int
    """That of the line which it leaves."""
    number: int
    """Of the last move before it."""


class Layout:
    def __init__(self, root: Node, present: Node) -> None:
        is_large = any(islice(root.walk(), _MOST_UNFOLDED, None))
        self._unfolded = set(present.path()) if is_large else None
        self.branches: list[Branch] = []
        self.place = (0, 0)
        """The present move's column and row."""
        free_row: list[int] = []
        waiting = [(root, 0, 0, 0)]
        while waiting:  # The latest fork goes first, so that no two lines cross.
            first, column, fork_row, number = waiting.pop()
            nodes = first.main_line()
            span = slice(max(0, column - 1), column + len(nodes))
            free_row += [0] * (span.stop - len(free_row))
            row = max(free_row[span])
            free_row[span] = [row + 1] * (span.stop - span.start)
            self.branches.append(Branch(nodes, column, row, fork_row, number))
            for at, node in enumerate(nodes, column):
                number = number_after(number, node)
                if node is present:
                    self.place = at, row
                if len(node.children) > 1 and not self.is_folded(node):
                    waiting += ((child, at + 1, row, number) for child in node.children[:0:-1])
        self.columns, self.rows = len(free_row), max(free_row)

    def is_folded(self, node: Node) -> bool:
        return self._unfolded is not None and len(node.children) > 1 and node not in self._unfolded


def number_after(number: int, node: Node) -> int:
    """As on the board, the count starts anew after a set-up."""
    return (0 if node.set_up or node.turn is not None else number) + (node.stone is not None)
