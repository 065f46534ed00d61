"""A place in a study's tree, and the steps from it."""

from game.core.errors import Refusal
from game.core.grid import Cell
from game.core.tree import Node
from game.rules import renju
from game.rules.in_a_row import GOMOKU, RowPosition, RowView, winning_line
from game.rules.study import Study


def view_of(position: RowPosition) -> RowView:
    """Unlike a game's, the position need not be legal: its stones are set up freely, and its rule changes."""
    options, stones, board = position.options, position.stones, position.board
    line = next(filter(None, (winning_line(options, board, cell) for cell in reversed(stones))), ())
    is_bound = options.has_fouls(position.turn) and not line
    fouls = renju.fouls(options.grid, board, position.turn + 1) if is_bound else {}
    return position.as_view(line, fouls)


def playable(position: RowPosition) -> RowView:
    """For a game to go on from. Moves that the present rule would not have allowed become set-up stones."""
    try:
        GOMOKU.state_of(position)
    except Refusal:
        position = RowPosition(position.options, set_up=position.as_set_up())
    return view_of(position)


class Walk:
    def __init__(self, study: Study, node: Node | None = None) -> None:
        self.study = study
        self.revision = 0
        """Rises whenever the tree changes."""
        self._taken: dict[Node, Node] = {}
        """The way last taken from each fork."""
        self.go(node or study.root)

    def go(self, node: Node) -> None:
        self.node, self.position = node, self.study.position(node)
        self.view = view_of(self.position)
        self.is_over = bool(self.view.line) or not self.view.free
        self._taken.update((step.parent, step) for step in node.path() if step.parent)

    def after(self, node: Node) -> Node | None:
        taken = self._taken.get(node)
        return taken if taken and taken.parent is node else next(iter(node.children), None)

    def step(self, by: int) -> None:
        """Back, or on along the way last taken, as far as there are moves."""
        node = self.node
        for _ in range(abs(by)):
            if (onward := self.after(node) if by > 0 else node.parent) is None:
                break
            node = onward
        self.go(node)

    def switch(self, by: int) -> None:
        """To the variation above or below, at the nearest fork that has one."""
        for depth, node in enumerate(reversed(self.node.path())):
            siblings = node.parent.children if node.parent else [node]
            if 0 <= (index := siblings.index(node) + by) < len(siblings):
                self.go(siblings[index])
                self.step(depth)
                return

    def child_at(self, cell: Cell) -> Node | None:
        return next((child for child in self.node.children if child.stone and child.stone.cell == cell), None)

    def played_at(self, cell: Cell) -> Node | None:
        """The move that put a stone there, if it was not set up."""
        moves = (node for node in reversed(self.node.path()) if node.stone and node.stone.cell == cell)
        return next(moves, None) if cell in self.view.moves else None
